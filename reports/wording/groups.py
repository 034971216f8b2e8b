"""The names by which a reader knows the statement's rows of points, and the fifty groups under them."""

from oracle.verdict import MESSAGES
from reports.language import tr
from vasyuki.authoring.scoring import LEGAL, MESSAGE_ROWS, ROW_OF_GROUP, SEVERAL
from vasyuki.contest.testsets.groups import SAMPLES
from vasyuki.translation import mark

_ROWS = {LEGAL: mark("No violation"), SEVERAL: mark("Several violations"), SAMPLES: mark("Samples")}
_ROWS |= {MESSAGE_ROWS[rule]: f"{rule}. {message}" for rule, message in MESSAGES.items()}

_THEMES = {
    "openings": mark("First moves"),
    "pawns": mark("Pawn moves"),
    "knights": mark("Knight moves"),
    "bishops": mark("Bishop moves"),
    "rooks": mark("Rook moves"),
    "queens": mark("Queen moves"),
    "kings": mark("King moves"),
    "captures": mark("Captures"),
    "checks": mark("Checks"),
    "discovered_checks": mark("Discovered checks"),
    "replies_to_check": mark("Replies to a check"),
    "pins": mark("Pins"),
    "mates": mark("Mates"),
    "short_castling": mark("Short castling"),
    "long_castling": mark("Long castling"),
    "en_passant": mark("En passant"),
    "en_passant_and_check": mark("En passant and check"),
    "promotion": mark("Promotion"),
    "promotion_and_check": mark("Promotion and check"),
    "long_games": mark("Long games"),
    "pieces": mark("Moves of pieces"),
    "king": mark("King moves"),
    "others": mark("Moves of other pieces"),
    "special_moves": mark("Special moves"),
    "places": mark("Where the pieces stand"),
    "history": mark("Earlier moves of king and rook"),
    "attacks": mark("Attacked squares"),
    "white": mark("White's pawns"),
    "black": mark("Black's pawns"),
    "king_in_check": mark("King left in check"),
    "castling_into_check": mark("Castling into check"),
    "castling": mark("Castling"),
    "marks": mark("Marks of capture and check"),
    "later_move": mark("Violations on different moves"),
}


def row_title(row: str) -> str:
    """Return the title of a row of points. A row that is not the statement's is known by its own name."""
    return tr(_ROWS[row]) if row in _ROWS else row


def group_title(group: str) -> str:
    """Return the theme of one of the fifty groups. Any other group is a row by itself, and has no title."""
    if group not in ROW_OF_GROUP:
        return ""
    return tr(_THEMES[group[len(ROW_OF_GROUP[group]) + 1 :]])
