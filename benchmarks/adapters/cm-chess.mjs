import { Chess, GAME_VARIANT } from "cm-chess/src/Chess.js";

const parts = (move) => ({ from: move.slice(0, 2), to: move.slice(2, 4), promotion: move[4] });
const accepted = (result, what) => {
  if (!result) throw new Error(`refused: ${what}`);
  return result;
};

export const PLAY_REFUSES_ILLEGAL = true;
export const newGame = (fen) => new Chess({ fen, sloppy: false });
export const newChess960 = (fen) => new Chess({ fen, sloppy: false, gameVariant: GAME_VARIANT.chess960 });
export const play = (game, move) => void accepted(game.move(parts(move)), move);
export const legalMoves = (game) => game.moves({ verbose: true }).map((m) => m.from + m.to + (m.promotion ?? ""));
export const describe = (game) => ({ fen: game.fen(), isCheck: game.inCheck() });
export const status = (game) => ({
  checkmate: game.inCheckmate(),
  stalemate: game.inStalemate(),
  insufficient_material: game.insufficientMaterial(),
  threefold: Boolean(game.inThreefoldRepetition()), // null before the first move
});
export const writeSan = (game, move) => accepted(game.validateMove(parts(move)), move).san;
export const playSan = (game, san) => void accepted(game.move(san), san);
export const undo = (game) => game.undo();
