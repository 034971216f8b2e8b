"""The statement's notation to PGN."""

from collections.abc import Iterable

import chess
import chess.pgn

from oracle.notation import read_record, to_move


def write_pgn(words: Iterable[str]) -> str:
    """The PGN of a game whose moves, in exact notation, are known to be legal."""
    board = chess.Board()
    game = chess.pgn.Game()
    node: chess.pgn.GameNode = game
    for word in words:
        move = to_move(board, read_record(word))
        node = node.add_variation(move)
        board.push(move)
    # A contest file records no result, and the problem ignores draws, so only a mate settles one.
    if board.is_checkmate():
        game.headers["Result"] = board.result()
    return f"{game.accept(chess.pgn.StringExporter())}\n\n"
