"""Each condition of castling as the only one that fails, pairs of them, and what merely looks like one."""

from itertools import combinations

import chess

from fuzz.generation.directions import PIECES
from fuzz.generation.scenes import castling as scenes
from fuzz.generation.scenes.castling import LONG, SHORT, Wing
from fuzz.search.situations.family import (
    SIDES,
    Family,
    Illegal,
    Legal,
    Theme,
)

WINGS = [SHORT, LONG]
_CAPTORS = [*PIECES, "corner rook"]

KING_AWAY = Family(
    Illegal.CASTLING_PLACES,
    "{} castling with the king {}",
    WINGS,
    ["one step off", "further off", "replaced", "castled"],
    once=[(LONG, "castled")],
    scene=scenes.king_away,
)
ROOK_AWAY = Family(
    Illegal.CASTLING_PLACES,
    "{} castling with the rook gone and {} in its corner",
    WINGS,
    ["nothing", "an own piece", "an enemy piece"],
    scene=scenes.rook_away,
)
# A judge that only remembers who has moved gives message 3 all the same, unless the king lands in check.
AWAY_INTO_CHECK = Family(
    Illegal.CASTLING_PLACES,
    "{} castling into check, with {}",
    WINGS,
    ["the rook gone", "an enemy rook in the corner", "the king away and in check"],
    each=lambda wing, what: (
        what == "the rook gone" or (wing == SHORT) == (what == "an enemy rook in the corner")
    ),
    scene=scenes.away_into_check,
)
BLOCKED = Family(
    Illegal.CASTLING_PLACES,
    "{} castling blocked only on the {}-file by an {} piece",
    WINGS,
    "bcdfg",
    SIDES,
    possible=lambda wing, file, side: (file in "fg") == (wing == SHORT),
    each=lambda wing, file, side: side == "own",
    once=lambda wing, file, side: file in "bg",
    scene=scenes.blocked,
)
REPLACEMENTS = ["the rook that took back", "a rook that came later"]
ROOK_TAKEN = Family(
    lambda wing, captor, corner: (
        Illegal.CASTLING_HISTORY if corner in REPLACEMENTS else Illegal.CASTLING_PLACES
    ),
    "{} castling after a {} took the rook, with {} in the corner",
    WINGS,
    _CAPTORS,
    ["the captor", "nothing", "an own piece", *REPLACEMENTS],
    # These would attack the way.
    possible=lambda wing, captor, corner: corner != "the captor" or captor in ("pawn", "knight", "bishop"),
    each=lambda wing, captor, corner: (
        (captor, corner) in [("bishop", "the captor"), ("knight", REPLACEMENTS[0])]
    ),
    once=[
        (SHORT, "bishop", REPLACEMENTS[1]),
        (LONG, "pawn", REPLACEMENTS[1]),
        (SHORT, "corner rook", REPLACEMENTS[1]),
        (LONG, "king", REPLACEMENTS[1]),
        (LONG, "bishop", "nothing"),
        (SHORT, "bishop", "an own piece"),
    ],
    scene=scenes.rook_taken,
)
RETURNED = Family(
    Illegal.CASTLING_HISTORY,
    "{} castling after the {} left and came back by {}",
    WINGS,
    ["king", "rook"],
    ["steps along the rank", "steps up and back", "captures"],
    each=lambda wing, piece, how: how == ("steps up and back" if piece == "king" else "steps along the rank"),
    once=[(SHORT, "king", "captures"), (LONG, "rook", "captures"), (SHORT, "rook", "steps up and back")],
    scene=scenes.returns,
)
CASTLED_BEFORE = Family(
    Illegal.CASTLING_HISTORY,
    "{} castling after the king castled and came back",
    WINGS,
    once=[LONG],
    scene=scenes.returns_after_castling,
)
SWAPPED = Family(
    Illegal.CASTLING_HISTORY,
    "{} castling with the other rook, since the first left",
    WINGS,
    once=[SHORT],
    scene=scenes.rooks_swapped,
)
ATTACKS = ["out of check by", "through the attack of", "into check by"]
ATTACKED = Family(
    Illegal.CASTLING_ATTACKS,
    "{} castling {} a {}",
    WINGS,
    ATTACKS,
    PIECES,
    # A king gives no check, and cannot attack the crossed square without attacking the goal too.
    possible=lambda wing, where, piece: piece != "king" or where == ATTACKS[2],
    each=lambda wing, where, piece: piece == "bishop",
    once=lambda wing, where, piece: where == ATTACKS[1] and piece == "pawn",
    scene=lambda rng, wing, where, piece: scenes.attacked(
        rng, wing, (chess.E1, wing.crossed, wing.goal)[ATTACKS.index(where)], piece
    ),
)
CONDITIONS = [
    "a piece away",
    "a blocked way",
    "a past move",
    "a check",
    "an attacked way",
    "an attacked goal",
]
TWO_FAULTS = Family(
    Illegal.PRIORITY,
    "{} castling with {} and {}",
    WINGS,
    CONDITIONS,
    CONDITIONS,
    possible=lambda wing, *two: (
        two in combinations(CONDITIONS, 2)
        and two not in [("a piece away", "a past move"), ("a piece away", "an attacked goal")]
    ),
    once=[
        (SHORT, "a check", "an attacked goal"),
        (LONG, "a blocked way", "an attacked goal"),
    ],
    scene=scenes.two_faults,
)


def _of_wing(wing: Wing, *_: object) -> Theme:
    return Legal.SHORT_CASTLING if wing == SHORT else Legal.LONG_CASTLING


# The legal twins. One castling can be in many, so they stand in the order in which their scenes can follow
# each other: the past first, and the position last.
ENEMY_CASTLED = Family(
    _of_wing,
    "{} castling after the enemy's {} castling",
    WINGS,
    WINGS,
    once=lambda wing, other: wing == other,
    scene=scenes.enemy_castled,
)
ENEMY_MOVED = Family(
    _of_wing,
    "{} castling after the enemy's {} left home",
    WINGS,
    ["king", "rooks"],
    each=True,
    scene=scenes.enemy_moved,
)
TOOK_ROOK = Family(
    _of_wing,
    "{} castling after taking the enemy's rook on that wing",
    WINGS,
    each=True,
    scene=scenes.took_enemy_rook,
)
CHECKED_EARLIER = Family(
    _of_wing, "{} castling after an earlier check", WINGS, once=True, scene=scenes.checked_earlier
)
PAWNS_MOVED = Family(
    _of_wing, "{} castling after every pawn left home", WINGS, each=True, scene=scenes.pawns_moved
)
OTHER_ROOK_MOVED = Family(
    _of_wing,
    "{} castling after the other rook moved",
    WINGS,
    each=True,
    scene=lambda rng, wing: scenes.other_rook_visits(rng, wing, wing.other.rook + 8),
)
OTHER_ROOK_PASSED = Family(
    _of_wing,
    "{} castling after the other rook left this one's file",
    WINGS,
    each=True,
    scene=lambda rng, wing: scenes.other_rook_visits(rng, wing, wing.rook + rng.choice([8, 16])),
)
OTHER_ROOK_TAKEN = Family(
    _of_wing,
    "{} castling after a capture on the other corner",
    WINGS,
    each=True,
    scene=scenes.other_rook_taken,
)
GIVES_CHECK = Family(
    _of_wing,
    "{} castling checks along the {}",
    WINGS,
    ["file", "rank"],
    each=lambda wing, line: line == "file",
    scene=scenes.gives_check,
)
ROOK_ATTACKED = Family(
    _of_wing,
    "{} castling with an attack on the {}-file's square",
    WINGS,
    "abh",
    possible=lambda wing, file: (file == "h") == (wing == SHORT),
    each=True,
    scene=lambda rng, wing, file: scenes.attacked(rng, wing, "abcdefgh".index(file), "bishop"),
)
AFTER_CAPTURE = Family(
    _of_wing, "{} castling just after a capture", WINGS, each=True, scene=scenes.after_capture
)
CHECKS_CASTLED = Family(
    _of_wing,
    "check to a king that has not moved since {} castling",
    WINGS,
    each=True,
    scene=scenes.checks_castled_king,
)


ENTERS = Family(
    _of_wing,
    "after {} castling, a piece uses the square that the {} left",
    WINGS,
    ["king", "rook"],
    each=True,
    scene=scenes.enters_square_of,
)
