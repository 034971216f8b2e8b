import library from "kokopu";

export const PLAY_REFUSES_ILLEGAL = true;
export const newGame = (fen) => (fen ? new library.Position(fen) : new library.Position());
export const newChess960 = (fen) => new library.Position("chess960", fen);
export const play = (game, move) => void game.play(game.uci(move));
export const legalMoves = (game) => game.moves().map((move) => game.uci(move));
// A Position has no clocks: fen() prints its caller's, or "0 1".
export const describe = (game) => ({ fen: game.fen().split(" ").slice(0, 4).join(" "), isCheck: game.isCheck() });
export const status = (game) => ({
  checkmate: game.isCheckmate(),
  stalemate: game.isStalemate(),
  insufficient_material: game.isDead(),
});
export const writeSan = (game, move) => game.notation(game.uci(move));
export const playSan = (game, san) => {
  if (!game.play(san)) throw new Error(`refused: ${san}`);
};
