"""Castling: whether it is allowed (message 3), and what it does to the board."""

from typing import Final

from . import faults
from .geometry import NOWHERE, SQUARES
from .pieces import BLACK, KING, PIECES, ROOK, WHITE
from .position import Position

# Where the king and the rook start, the square that the king crosses and the rook takes, and the king's goal.
CASTLING_SQUARES: Final = {
    (WHITE, "0-0"): [SQUARES[name] for name in ("e1", "h1", "f1", "g1")],
    (WHITE, "0-0-0"): [SQUARES[name] for name in ("e1", "a1", "d1", "c1")],
    (BLACK, "0-0"): [SQUARES[name] for name in ("e8", "h8", "f8", "g8")],
    (BLACK, "0-0-0"): [SQUARES[name] for name in ("e8", "a8", "d8", "c8")],
}
CANNOT_CASTLE: Final = faults.KING_AWAY | faults.ROOK_AWAY | faults.CASTLING_BLOCKED
"""These faults stop the move. With any other it is still made, since landing in check outranks that."""


def castling_faults(position: Position, wing: str) -> int:
    board, mover = position.board, position.mover
    king, rook, crossed, _ = CASTLING_SQUARES[mover, wing]
    if board[king] is not PIECES[mover, KING]:
        return faults.KING_AWAY
    if board[rook] is not PIECES[mover, ROOK]:
        return faults.ROOK_AWAY
    if any(board[king + 1 : rook] if king < rook else board[rook + 1 : king]):
        return faults.CASTLING_BLOCKED
    return (
        (faults.KING_HAS_MOVED if position.moved[king] else 0)
        | (faults.ROOK_HAS_MOVED if position.moved[rook] else 0)
        | (faults.OUT_OF_CHECK if position.in_check else 0)
        | (faults.THROUGH_CHECK if position.attacker(crossed, position.enemy) is not None else 0)
    )


def castle(position: Position, wing: str) -> None:
    board = position.board
    king, rook, crossed, goal = CASTLING_SQUARES[position.mover, wing]
    board[king], board[goal] = None, board[king]
    board[rook], board[crossed] = None, board[rook]
    position.own_king, position.en_passant = goal, NOWHERE
