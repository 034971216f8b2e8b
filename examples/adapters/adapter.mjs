// An adapter for a JavaScript chess library: vasyuki movegen --adapter adapter.mjs
// As written it is for chess.js (npm install chess.js). Only the first three functions are required.

import { Chess } from "chess.js";

// `fen` is undefined for the initial position. If the library reads no FEN, throw for one.
export const newGame = (fen) => new Chess(fen);

// Moves are in UCI: e2e4, e7e8q, and e1g1 for castling.
export const play = (game, move) => game.move({ from: move.slice(0, 2), to: move.slice(2, 4), promotion: move[4] });

// A promotion is four moves, one for each piece.
export const legalMoves = (game) => game.moves({ verbose: true }).map((move) => move.lan);

export const describe = (game) => ({ fen: game.fen(), isCheck: game.inCheck() });

export const status = (game) => ({
  checkmate: game.isCheckmate(),
  stalemate: game.isStalemate(),
  insufficientMaterial: game.isInsufficientMaterial(),
  fiftyMoves: game.isDrawByFiftyMoves(),
  threefold: game.isThreefoldRepetition(),
});

export const writeSan = (game, move) =>
  game.moves({ verbose: true, square: move.slice(0, 2) }).find((listed) => listed.lan === move).san;

export const playSan = (game, san) => game.move(san, { strict: true });
export const undo = (game) => game.undo();
export const key = (game) => game.hash();

// `play` throws for an illegal move, and changes nothing.
export const PLAY_REFUSES_ILLEGAL = true;
