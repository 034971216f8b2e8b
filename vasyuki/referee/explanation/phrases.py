"""The sentences that explain a verdict."""

from typing import Final

from ...translation import mark
from .. import faults
from ..pieces import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

PIECE_NAMES: Final = {
    PAWN: mark("pawn"),
    KNIGHT: mark("knight"),
    BISHOP: mark("bishop"),
    ROOK: mark("rook"),
    QUEEN: mark("queen"),
    KING: mark("king"),
}

# {piece} is the one that the record names, and {other} the one on the square {at} that decides the matter.
# A translation must keep both in the nominative, since a piece's name has only one form.
REASONS: Final = {
    faults.NO_SUCH_PIECE: mark("{at} holds a {other}, not a {piece}"),
    faults.OWN_PIECE_ON_TARGET: mark("{at} holds the player's own {other}"),
    faults.WRONG_SHAPE: mark("a {piece} cannot go from {source} to {target}"),
    faults.PATH_BLOCKED: mark("the {other} on {at} is in the way"),
    faults.PAWN_BLOCKED: mark("the {other} on {at} blocks the pawn, which does not capture straight ahead"),
    faults.PAWN_CAPTURES_NOTHING: mark(
        "a pawn goes diagonally only to capture, but {target} is empty and no pawn has just jumped over it"
    ),
    faults.FALSE_PROMOTION: mark("only a pawn on its last rank is promoted, and never to a king"),
    faults.KING_ATTACKED: mark("the {other} on {at} attacks the king on {king}"),
    faults.KING_AWAY: mark("the king is not on {at}"),
    faults.ROOK_AWAY: mark("the player has no rook on {at}"),
    faults.CASTLING_BLOCKED: mark("the {other} on {at} stands between the king and the rook"),
    faults.KING_HAS_MOVED: mark("the king has already moved"),
    faults.ROOK_HAS_MOVED: mark("the rook on {at} has already moved"),
    faults.OUT_OF_CHECK: mark("the king is in check from the {other} on {at}"),
    faults.THROUGH_CHECK: mark("the {other} on {at} attacks {crossed}, which the king crosses"),
    faults.PROMOTION_MISSING: mark("the pawn reaches {target}, and the record names no piece for it"),
    faults.CAPTURE_UNMARKED: mark("the {other} on {at} is captured, but the record has a dash, not a colon"),
    faults.CHECK_UNMARKED: mark(
        "the {other} on {at} attacks the king on {enemy_king}, but the record has no + or X"
    ),
    faults.FALSE_CAPTURE: mark("the record has a colon, but there is nothing to capture on {target}"),
    faults.FALSE_CHECK: mark("the record marks a check, but nothing attacks the king on {enemy_king}"),
}

EMPTY_SOURCE: Final = mark("{at} is empty")
ENEMY_SOURCE: Final = mark("{at} holds the opponent's {other}")
SAME_SQUARE: Final = mark("the move starts and ends on {at}")

ALSO: Final = mark("The move also breaks «{message}»: {reason}.")
BEFORE: Final = mark("The board before the move:")
LEGAL: Final = mark("Every move follows the rules.")
