"""The rules of castling: message 3."""

from typing import Final

from . import faults
from .attacks import ALL_LINES, find_attacker
from .geometry import BETWEEN, NOWHERE, SQUARES
from .notation import LONG_CASTLING, SHORT_CASTLING
from .pieces import BLACK, KING, PIECES, ROOK, WHITE
from .position import Position

# Where the king and the rook start, the square that the king crosses and the rook takes, and the king's goal.
CASTLING_SQUARES: Final = {
    (WHITE, SHORT_CASTLING): [SQUARES[name] for name in ("e1", "h1", "f1", "g1")],
    (WHITE, LONG_CASTLING): [SQUARES[name] for name in ("e1", "a1", "d1", "c1")],
    (BLACK, SHORT_CASTLING): [SQUARES[name] for name in ("e8", "h8", "f8", "g8")],
    (BLACK, LONG_CASTLING): [SQUARES[name] for name in ("e8", "a8", "d8", "c8")],
}


def castle(position: Position, wing: str) -> tuple[int, int]:
    """Move the king and the rook. Return the faults and the king's new square, NOWHERE if nothing moved."""
    board, mover = position.board, position.mover
    king, rook, crossed, goal = CASTLING_SQUARES[mover, wing]

    if board[king] is not PIECES[mover, KING]:
        return faults.KING_AWAY, NOWHERE
    if board[rook] is not PIECES[mover, ROOK]:
        return faults.ROOK_AWAY, NOWHERE
    for square in BETWEEN[king][rook]:
        if board[square] is not None:
            return faults.CASTLING_BLOCKED, NOWHERE

    # The move is made in spite of these faults, since a king that lands in check outranks them.
    found = 0
    if position.entered[king]:
        found |= faults.KING_HAS_MOVED
    if position.entered[rook]:
        found |= faults.ROOK_HAS_MOVED
    if position.in_check:
        found |= faults.OUT_OF_CHECK
    if find_attacker(board, ALL_LINES[crossed], position.enemy) != NOWHERE:
        found |= faults.THROUGH_CHECK

    board[king], board[goal] = None, board[king]
    board[rook], board[crossed] = None, board[rook]
    return found, goal
