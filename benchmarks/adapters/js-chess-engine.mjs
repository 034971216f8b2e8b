import library from "js-chess-engine";

const newGame = (fen) => new library.Game(fen);
const play = (game, move) => {
  const isWhite = game.exportJson().turn === "white";
  game.move(move.slice(0, 2), move.slice(2, 4));
  // It always promotes to a queen.
  if (move[4]) game.setPiece(move.slice(2, 4), isWhite ? move[4].toUpperCase() : move[4]);
};
const legalMoves = (game) =>
  Object.entries(game.moves()).flatMap(([from, targets]) =>
    targets.flatMap((to) => {
      const promotes = /p/i.test(game.board.configuration.pieces[from]) && /[18]/.test(to);
      return (promotes ? [..."qrbn"] : [""]).map((piece) => (from + to).toLowerCase() + piece);
    }),
  );
const describe = (game) => ({ fen: game.exportFEN() });
