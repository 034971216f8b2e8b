"""PGN and short notation to the statement's notation, and back.

`chess.pgn.read_game` is not used for reading: it skips text that it does not know and ends a game at any
blank line, so it gives a shorter or a different game without an error. python-chess still decides every move.
"""

from oracle.pgn.games import Remark, WrittenGame, split_games
from oracle.pgn.replay import Translation, translate
from oracle.pgn.writing import write_pgn

__all__ = ["Remark", "Translation", "WrittenGame", "split_games", "translate", "write_pgn"]
