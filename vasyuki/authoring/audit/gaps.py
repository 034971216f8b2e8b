"""What a test set would let through, by rule, with the tests that close each gap."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum

from fuzz.referee.classifier import REQUIRED
from fuzz.referee.suite import Suite
from fuzz.situations.family import Illegal, Legal, Situation, Theme
from oracle.game import Game
from oracle.variants.mistakes import castling, castling_rights, check, en_passant, game, marks, pawns, pieces
from oracle.variants.variant import Variant
from vasyuki.authoring.generate.selection import TESTABLE_MISTAKES, uncaught


class Area(Enum):
    """A part of the rules: its planted mistakes, and the themes of its situations."""

    PIECES = (
        pieces.MISTAKES,
        [
            Illegal.NAMED_PIECE,
            Illegal.OWN_PIECE_ON_TARGET,
            Illegal.SHAPE,
            Illegal.PATH,
            Legal.KNIGHTS,
            Legal.BISHOPS,
            Legal.ROOKS,
            Legal.QUEENS,
            Legal.CAPTURES,
        ],
    )
    PAWNS = (
        pawns.MISTAKES,
        [Illegal.PAWN_MOVE, Illegal.PROMOTION, Legal.PAWNS, Legal.PROMOTION, Legal.PROMOTION_AND_CHECK],
    )
    EN_PASSANT = en_passant.MISTAKES, [Illegal.EN_PASSANT, Legal.EN_PASSANT, Legal.EN_PASSANT_AND_CHECK]
    CHECK = (
        check.MISTAKES,
        [
            Illegal.KING_IN_CHECK,
            Legal.KINGS,
            Legal.CHECKS,
            Legal.DISCOVERED_CHECKS,
            Legal.REPLIES_TO_CHECK,
            Legal.PINS,
        ],
    )
    CASTLING = (
        castling.MISTAKES + castling_rights.MISTAKES,
        [
            Illegal.CASTLING_PLACES,
            Illegal.CASTLING_HISTORY,
            Illegal.CASTLING_ATTACKS,
            Legal.SHORT_CASTLING,
            Legal.LONG_CASTLING,
        ],
    )
    MARKS = marks.MISTAKES, [Illegal.CAPTURE_MARK, Illegal.CHECK_MARK, Illegal.PRIORITY, Legal.MATES]
    WHOLE_GAME = game.MISTAKES, [Illegal.MOVE_NUMBER, Legal.OPENINGS, Legal.LONG_GAMES]

    def __init__(self, mistakes: list[Variant], themes: list[Theme]) -> None:
        self.mistakes = mistakes
        self.themes = themes


@dataclass(frozen=True)
class Gap:
    area: Area
    situations: list[Situation]
    mistakes: list[Variant]
    tests: list[Game]


def gaps(held: Collection[Situation], caught: Collection[Variant]) -> list[Gap]:
    """A gap that only a ruled-out game could fill is none, since no test may hold one."""
    offered = list(Suite(0, held).required())
    missed = [mistake for mistake in TESTABLE_MISTAKES if mistake not in caught]
    still_missed = uncaught([each.game for each in offered], missed)
    found = []
    for area in Area:
        situations = [each for each in REQUIRED if each.theme in area.themes and not each.is_met_by(held)]
        mistakes = [each for each in missed if each in area.mistakes]
        tests = [each.game for each in offered if each.theme in area.themes]
        tests += [each.witness for each in mistakes if each in still_missed or not tests]
        if tests:
            found.append(Gap(area, situations, mistakes, list(dict.fromkeys(tests))))
    return found
