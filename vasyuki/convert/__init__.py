"""Converting PGN and short notation to the statement's notation, and back.

`chess.pgn.read_game` is not used for reading: it skips text that it does not know and ends a game at any
blank line, so it gives a shorter or a different game without an error.
The referee's rules resolve each move, and the tests compare them with python-chess.
"""

from vasyuki.convert.conversion import write_pgn
from vasyuki.convert.to_contest import translate

__all__ = ["translate", "write_pgn"]
