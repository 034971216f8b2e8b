"""Each condition of castling as the only one that fails, pairs of them, and what merely looks like one."""

from itertools import combinations

import chess

from fuzz.generation.directions import PIECES
from fuzz.generation.scenes import castling as scenes
from fuzz.generation.scenes.castling import LONG, SHORT, Wing
from fuzz.situations.family import (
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
    sentence="Castling needs the king on its home square.",
    once=[(LONG, "castled")],
    scene=scenes.king_away,
)
ROOK_AWAY = Family(
    Illegal.CASTLING_PLACES,
    "{} castling with the rook gone and {} in its corner",
    WINGS,
    ["nothing", "an own piece", "an enemy piece"],
    sentence="Castling needs the player's rook in its corner.",
    scene=scenes.rook_away,
)
# A judge that only remembers who has moved gives message 3 all the same, unless the king lands in check.
AWAY_INTO_CHECK = Family(
    Illegal.CASTLING_PLACES,
    "{} castling into check, with {}",
    WINGS,
    ["the rook gone", "an enemy rook in the corner", "the king away and in check"],
    sentence="If the king or the rook is away, castling breaks its own rules, even into check.",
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
    sentence="No piece may stand between the king and the rook that castle.",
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
    sentence="There is no castling on a wing whose rook has been captured.",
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
    sentence="A king or a rook that has moved may not castle, even after it comes back.",
    each=lambda wing, piece, how: how == ("steps up and back" if piece == "king" else "steps along the rank"),
    once=[(SHORT, "king", "captures"), (LONG, "rook", "captures"), (SHORT, "rook", "steps up and back")],
    scene=scenes.returns,
)
CASTLED_BEFORE = Family(
    Illegal.CASTLING_HISTORY,
    "{} castling after the king castled and came back",
    WINGS,
    sentence="A king may castle only once.",
    once=[LONG],
    scene=scenes.returns_after_castling,
)
SWAPPED = Family(
    Illegal.CASTLING_HISTORY,
    "{} castling with the other rook, since the first left",
    WINGS,
    sentence="The other rook cannot castle in place of the one that left.",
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
    sentence="A king may not castle out of, through or into check.",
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
    sentence="This castling breaks two conditions at once.",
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
    sentence="A player castles after the opponent has castled.",
    once=lambda wing, other: wing == other,
    scene=scenes.enemy_castled,
)
ENEMY_MOVED = Family(
    _of_wing,
    "{} castling after the enemy's {} left home",
    WINGS,
    ["king", "rooks"],
    sentence="A player castles after the opponent's king or rooks have moved.",
    each=True,
    scene=scenes.enemy_moved,
)
TOOK_ROOK = Family(
    _of_wing,
    "{} castling after taking the enemy's rook on that wing",
    WINGS,
    sentence="A player castles after taking the opponent's rook on that wing.",
    each=True,
    scene=scenes.took_enemy_rook,
)
CHECKED_EARLIER = Family(
    _of_wing,
    "{} castling after an earlier check",
    WINGS,
    sentence="A king that was in check earlier castles.",
    once=True,
    scene=scenes.checked_earlier,
)
PAWNS_MOVED = Family(
    _of_wing,
    "{} castling after every pawn left home",
    WINGS,
    sentence="A player castles after all their pawns have left home.",
    each=True,
    scene=scenes.pawns_moved,
)
OTHER_ROOK_MOVED = Family(
    _of_wing,
    "{} castling after the other rook moved",
    WINGS,
    sentence="A player castles after the other rook has moved.",
    each=True,
    scene=lambda rng, wing: scenes.other_rook_visits(rng, wing, wing.other.rook + 8),
)
OTHER_ROOK_PASSED = Family(
    _of_wing,
    "{} castling after the other rook left this one's file",
    WINGS,
    sentence="A player castles after the other rook has left this rook's file.",
    each=True,
    scene=lambda rng, wing: scenes.other_rook_visits(rng, wing, wing.rook + rng.choice([8, 16])),
)
OTHER_ROOK_TAKEN = Family(
    _of_wing,
    "{} castling after a capture on the other corner",
    WINGS,
    sentence="A player castles after a capture in the other corner.",
    each=True,
    scene=scenes.other_rook_taken,
)
GIVES_CHECK = Family(
    _of_wing,
    "{} castling checks along the {}",
    WINGS,
    ["file", "rank"],
    sentence="Castling gives check.",
    each=lambda wing, line: line == "file",
    scene=scenes.gives_check,
)
ROOK_ATTACKED = Family(
    _of_wing,
    "{} castling with an attack on the {}-file's square",
    WINGS,
    "abh",
    sentence="A player castles while only the rook, or a square that only it crosses, is attacked.",
    possible=lambda wing, file: (file == "h") == (wing == SHORT),
    each=True,
    scene=lambda rng, wing, file: scenes.attacked(rng, wing, "abcdefgh".index(file), "bishop"),
)
AFTER_CAPTURE = Family(
    _of_wing,
    "{} castling just after a capture",
    WINGS,
    sentence="A player castles just after a capture.",
    each=True,
    scene=scenes.after_capture,
)
CHECKS_CASTLED = Family(
    _of_wing,
    "check to a king that has not moved since {} castling",
    WINGS,
    sentence="The move checks a king that has not moved since it castled.",
    each=True,
    scene=scenes.checks_castled_king,
)


ENTERS = Family(
    _of_wing,
    "after {} castling, a piece uses the square that the {} left",
    WINGS,
    ["king", "rook"],
    sentence="A piece uses a square that castling has emptied.",
    each=True,
    scene=scenes.enters_square_of,
)
