import library from "chess";

const newGame = (fen) => (fen ? library.fromFEN(fen) : library.createUCI());
const play = (game, move) => game.move(move);
const name = (square) => square.file + square.rank;
const legalMoves = (game) =>
  game.validMoves.flatMap(({ src, squares }) =>
    squares.flatMap((to) => {
      const promotes = src.piece.type === "pawn" && (to.rank === 1 || to.rank === 8);
      return (promotes ? [..."qrbn"] : [""]).map((piece) => name(src) + name(to) + piece);
    }),
  );
const describe = (game) => ({});
