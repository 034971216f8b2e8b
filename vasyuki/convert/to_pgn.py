"""A game to PGN."""

from collections.abc import Iterable


def write_pgn(game: Iterable[object]) -> str:
    """Of a legal game's records, or of anything whose `str` is one."""
    # Imported here, since the other direction has no use for python-chess.
    import chess.pgn

    from oracle.game import Game

    board = chess.Board()
    pgn = chess.pgn.Game()
    node: chess.pgn.GameNode = pgn
    for record in Game.of_words(game):
        move = record.move(board.turn)
        node = node.add_variation(move)
        board.push(move)
    # A contest file records no result, and the problem ignores draws, so only a mate settles one.
    if board.is_checkmate():
        pgn.headers["Result"] = board.result()
    return f"{pgn.accept(chess.pgn.StringExporter())}\n\n"
