// Makes a JavaScript chess library speak to `vasyuki movegen`: vasyuki movegen -- node adapter.mjs
// As written it is for chess.js (npm install chess.js). For your library, change the marked part.

import { createInterface } from "node:readline";

// --- Change from here ---
import { Chess } from "chess.js";

// `fen` is undefined for the initial position. If the library reads no FEN, throw for one.
const newGame = (fen) => new Chess(fen);

// Moves are in UCI: e2e4, e7e8q, and e1g1 for castling.
const play = (game, move) => game.move({ from: move.slice(0, 2), to: move.slice(2, 4), promotion: move[4] });

// A promotion is four moves, one for each piece.
const legalMoves = (game) => game.moves({ verbose: true }).map((move) => move.lan);

// Leave out either if the library cannot say.
const describe = (game) => ({ fen: game.fen(), isCheck: game.inCheck() });
// --- to here ---

let game;
for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...words] = line.trim().split(/\s+/);
  if (command === "uci") {
    console.log("uciok");
  } else if (command === "position") {
    const [start, moves] = words.join(" ").split(" moves ");
    game = newGame(start === "startpos" ? undefined : start.slice("fen ".length));
    for (const move of moves?.split(" ") ?? []) play(game, move);
  } else if (command === "d") {
    const { fen, isCheck } = describe(game);
    if (fen !== undefined) console.log(`Fen: ${fen}`);
    if (isCheck !== undefined) console.log(`Checkers: ${isCheck ? "yes" : ""}`);
  } else if (command === "go") {
    const moves = legalMoves(game);
    console.log([...moves.map((move) => `${move}: 1`), `Nodes searched: ${moves.length}`].join("\n"));
  }
}
