"""Every move but castling: whether it is possible (message 1), and what it does to the board."""

from . import faults
from .geometry import NOWHERE, ON_LAST_RANK
from .notation import Record
from .pieces import KING, PAWN, PIECES
from .position import Position


def why_impossible(position: Position, record: Record) -> int:
    """Return the first fault that keeps the named piece from going to the target, or 0."""
    board, source, target = position.board, record.source, record.target
    piece, occupant = board[source], board[target]
    if piece is None or piece.kind is not record.kind or piece.colour is not position.mover:
        return faults.NO_SUCH_PIECE
    if occupant is not None and occupant.colour is position.mover:
        return faults.OWN_PIECE_ON_TARGET
    path = piece.moves[source][target]
    if path is None:
        return faults.WRONG_SHAPE
    if path:
        for square in path:
            if board[square] is not None:
                return faults.PATH_BLOCKED
    if record.promotion is not None and (
        piece.kind is not PAWN or not ON_LAST_RANK[target] or record.promotion is KING
    ):
        return faults.FALSE_PROMOTION
    if piece.kind is PAWN:
        if source % 8 == target % 8:  # Straight ahead, on one file.
            return 0 if occupant is None else faults.PAWN_BLOCKED
        if occupant is None and target != position.en_passant:
            return faults.PAWN_CAPTURES_NOTHING
    return 0


def make_move(position: Position, record: Record) -> int | None:
    """Carry out a possible move. Return the square of the piece that it captured, if any."""
    board, source, target = position.board, record.source, record.target
    captured = None if board[target] is None else target
    board[target] = board[source]
    board[source] = None
    position.moved[target] = True
    jumped = NOWHERE
    if record.kind is PAWN:
        if target == position.en_passant:
            # The captured pawn stands on the source's rank and the target's file.
            captured = source - source % 8 + target % 8
            board[captured] = None
        elif target - source in (16, -16):
            jumped = (source + target) // 2
        elif record.promotion is not None:
            board[target] = PIECES[position.mover, record.promotion]
    elif record.kind is KING:
        position.own_king = target
    position.en_passant = jumped
    return captured
