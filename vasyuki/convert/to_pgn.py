"""A game to PGN."""

import chess
import chess.pgn

from oracle.game import Game


def write_pgn(game: Game) -> str:
    """The game must be legal."""
    board = chess.Board()
    pgn = chess.pgn.Game()
    node: chess.pgn.GameNode = pgn
    for record in game:
        move = record.move(board.turn)
        node = node.add_variation(move)
        board.push(move)
    # A contest file records no result, and the problem ignores draws, so only a mate settles one.
    if board.is_checkmate():
        pgn.headers["Result"] = board.result()
    return f"{pgn.accept(chess.pgn.StringExporter())}\n\n"
