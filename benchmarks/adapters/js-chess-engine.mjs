import library from "js-chess-engine";

export const newGame = (fen) => new library.Game(fen);
export const play = (game, move) => {
  game.move(move.slice(0, 2), move.slice(2, 4));
  // It always promotes to a queen; setPiece is the way to another piece.
  if (move[4] && move[4] !== "q") game.setPiece(move.slice(2, 4), move[3] === "8" ? move[4].toUpperCase() : move[4]);
};
export const legalMoves = (game) => {
  const { pieces } = game.exportJson();
  return Object.entries(game.moves()).flatMap(([from, targets]) =>
    targets.flatMap((to) => {
      const promotes = /p/i.test(pieces[from]) && /[18]/.test(to);
      return (promotes ? [..."qrbn"] : [""]).map((piece) => (from + to).toLowerCase() + piece);
    }),
  );
};
export const describe = (game) => ({ fen: game.exportFEN(), isCheck: game.exportJson().check });
export const status = (game) => {
  const state = game.exportJson();
  return { checkmate: state.checkMate, stalemate: state.isFinished && !state.checkMate };
};
