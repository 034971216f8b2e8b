"""Judging one move by the statement's eight messages. The numbers in comments are theirs."""

from . import faults
from .castling import CANNOT_CASTLE, castle, castling_faults
from .checks import find_checks
from .geometry import ON_LAST_RANK
from .moves import make_move, why_impossible
from .notation import Record
from .pieces import PAWN
from .position import Position


def play(position: Position, record: Record) -> int:
    """Make the move and return its faults, 0 for none.

    The position changes in place, because a copy would cost as much as judging the move. A move that
    cannot be carried out leaves it as it was; any other is made, whatever its faults.
    """
    # 1 and 3 are judged before the move: it is possible or, if it is castling, allowed.
    if record.castling is None:
        found = why_impossible(position, record)
        if found != 0:
            return found
        captured = make_move(position, record)
    else:
        found = castling_faults(position, record.castling)
        if found & CANNOT_CASTLE:
            return found
        castle(position, record.castling)
        captured = None
    exposed, check = find_checks(position, record, captured)

    if exposed:  # 2
        found |= faults.KING_ATTACKED
    if record.kind is PAWN and ON_LAST_RANK[record.target] and record.promotion is None:  # 4
        found |= faults.PROMOTION_MISSING
    if captured is not None and not record.says_capture:  # 5
        found |= faults.CAPTURE_UNMARKED
    if check and not record.says_check:  # 6
        found |= faults.CHECK_UNMARKED
    if record.says_capture and captured is None:  # 7
        found |= faults.FALSE_CAPTURE
    if record.says_check and not check:  # 8
        found |= faults.FALSE_CHECK

    position.mover, position.enemy = position.enemy, position.mover
    position.own_king, position.enemy_king = position.enemy_king, position.own_king
    position.in_check = check
    return found
