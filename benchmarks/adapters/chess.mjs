import library from "chess";

// The algebraic client is the only one that loads a FEN or reads SAN. Its notatedMoves translates to and from UCI.
const name = (square) => square.file + square.rank;
const notated = (game) =>
  Object.entries(game.client.getStatus().notatedMoves).map(([san, { src, dest }]) => ({
    san,
    uci: name(src) + name(dest) + (san.match(/[QRBN]$/)?.[0].toLowerCase() ?? ""),
  }));

export const newGame = (fen) => ({
  client: fen ? library.fromFEN(fen, { PGN: true }) : library.create({ PGN: true }),
  played: [],
});
export const writeSan = (game, move) => {
  const found = notated(game).find((listed) => listed.uci === move);
  if (!found) throw new Error(`not in notatedMoves: ${move}`);
  return found.san;
};
export const playSan = (game, san) => void game.played.push(game.client.move(san));
export const play = (game, move) => playSan(game, writeSan(game, move));
export const legalMoves = (game) => notated(game).map((listed) => listed.uci);
// getFen gives the first field only.
export const describe = (game) => ({ fen: game.client.getFen(), isCheck: game.client.getStatus().isCheck });
export const status = (game) => {
  const state = game.client.getStatus();
  return { checkmate: state.isCheckmate, stalemate: state.isStalemate, threefold: state.isRepetition };
};
export const undo = (game) => void game.played.pop().undo();
