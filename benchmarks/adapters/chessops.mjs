import { Chess } from "chessops/chess";
import { makeFen, parseFen } from "chessops/fen";
import { makeSan, parseSan } from "chessops/san";
import { makeUci, parseUci, squareRank } from "chessops/util";

const accepted = (result, what) => {
  if (!result) throw new Error(`refused: ${what}`);
  return result;
};

export const newGame = (fen) => (fen ? Chess.fromSetup(parseFen(fen).unwrap()).unwrap() : Chess.default());
export const newChess960 = newGame;
// Position.play does not validate.
export const play = (game, move) => game.play(accepted(parseUci(move), move));
// The library lists squares; promotions are spelt out as in its own perft. Castling is the king taking its rook.
export const legalMoves = (game) =>
  [...game.allDests()].flatMap(([from, targets]) =>
    [...targets].flatMap((to) => {
      const promotes = game.board.pawn.has(from) && [0, 7].includes(squareRank(to));
      const roles = promotes ? ["queen", "rook", "bishop", "knight"] : [undefined];
      return roles.map((promotion) => makeUci({ from, to, promotion }));
    }),
  );
export const describe = (game) => ({ fen: makeFen(game.toSetup()), isCheck: game.isCheck() });
export const status = (game) => ({
  checkmate: game.isCheckmate(),
  stalemate: game.isStalemate(),
  insufficient_material: game.isInsufficientMaterial(),
});
export const writeSan = (game, move) => makeSan(game, accepted(parseUci(move), move));
export const playSan = (game, san) => game.play(accepted(parseSan(game, san), san));
