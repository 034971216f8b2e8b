"""The board, and what the rules need to remember about the game so far."""

from typing import Final

from .geometry import NOWHERE, SQUARES
from .pieces import BISHOP, BLACK, KING, KNIGHT, PAWN, PIECES, QUEEN, ROOK, WHITE, Board

_BACK_RANK: Final = [ROOK, KNIGHT, BISHOP, QUEEN, KING, BISHOP, KNIGHT, ROOK]
_INITIAL_BOARD: Final[Board] = [
    *[PIECES[WHITE, kind] for kind in _BACK_RANK + [PAWN] * 8],
    *[None] * 32,
    *[PIECES[BLACK, kind] for kind in [PAWN] * 8 + _BACK_RANK],
]
# Where each rank's 24 characters stand among all the cells, the eighth first.
_RANKS: Final = [slice(24 * rank, 24 * rank + 24) for rank in reversed(range(8))]


class Position:
    """The initial position, until moves are played on it. `str` gives the statement's picture."""

    __slots__ = ("board", "enemy", "enemy_king", "entered", "in_check", "mover", "own_king", "skipped")

    def __init__(self) -> None:
        self.board = _INITIAL_BOARD.copy()
        self.mover = WHITE
        self.enemy = BLACK
        self.own_king = SQUARES["e1"]
        self.enemy_king = SQUARES["e8"]
        self.in_check = False
        # The square that a pawn jumped over on the last move.
        self.skipped = NOWHERE
        # The squares that a move has ended on. A piece on any other has stood there from the start.
        self.entered = [False] * 64

    def copy(self) -> "Position":
        twin = Position()
        twin.board, twin.entered = self.board.copy(), self.entered.copy()
        twin.mover, twin.enemy = self.mover, self.enemy
        twin.own_king, twin.enemy_king = self.own_king, self.enemy_king
        twin.in_check, twin.skipped = self.in_check, self.skipped
        return twin

    def __str__(self) -> str:
        cells = "".join(["..." if piece is None else piece.cell for piece in self.board])
        return "\n".join([cells[rank] for rank in _RANKS]) + "\n"
