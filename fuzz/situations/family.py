"""A family is one row of the table of situations: a template with gaps, their values, and a scene."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from itertools import product
from typing import Any

import chess

from fuzz.generation.directions import PIECES
from fuzz.generation.scenes.script import Scene

FILES = list(chess.FILE_NAMES)
SIDES = ["own", "enemy"]


class Legal(Enum):
    """The themes of legal moves. Each is one point of a generated set."""

    OPENINGS = auto()
    PAWNS = auto()
    KNIGHTS = auto()
    BISHOPS = auto()
    ROOKS = auto()
    QUEENS = auto()
    KINGS = auto()
    CAPTURES = auto()
    CHECKS = auto()
    DISCOVERED_CHECKS = auto()
    REPLIES_TO_CHECK = auto()
    PINS = auto()
    MATES = auto()
    SHORT_CASTLING = auto()
    LONG_CASTLING = auto()
    EN_PASSANT = auto()
    EN_PASSANT_AND_CHECK = auto()
    PROMOTION = auto()
    PROMOTION_AND_CHECK = auto()
    LONG_GAMES = auto()


class Illegal(Enum):
    """The themes of violations: the condition that fails."""

    NAMED_PIECE = auto()
    OWN_PIECE_ON_TARGET = auto()
    SHAPE = auto()
    PATH = auto()
    PAWN_MOVE = auto()
    EN_PASSANT = auto()
    KING_IN_CHECK = auto()
    CASTLING_PLACES = auto()
    CASTLING_HISTORY = auto()
    CASTLING_ATTACKS = auto()
    PROMOTION = auto()
    CAPTURE_MARK = auto()
    CHECK_MARK = auto()
    PRIORITY = auto()
    MOVE_NUMBER = auto()


Theme = Legal | Illegal

SPECIAL_MOVES: set[Theme] = {
    *(
        Legal.SHORT_CASTLING,
        Legal.LONG_CASTLING,
        Illegal.CASTLING_PLACES,
        Illegal.CASTLING_HISTORY,
        Illegal.CASTLING_ATTACKS,
    ),
    *(Legal.EN_PASSANT, Legal.EN_PASSANT_AND_CHECK, Illegal.EN_PASSANT),
    *(Legal.PROMOTION, Legal.PROMOTION_AND_CHECK, Illegal.PROMOTION),
}


class Need(IntEnum):
    """What a good test set holds. One test can try only one illegal move, so it cannot hold everything."""

    EACH_COLOUR = 0
    ONE_COLOUR = 1
    OPTIONAL = 2
    RULED_OUT = 3
    """The jury promises that no test does."""


@dataclass(frozen=True, eq=False, slots=True)
class Situation:
    """Each exists once in a process, so it is compared and hashed by identity, which is quickest."""

    family: "Family"
    values: tuple[Any, ...]
    colour: chess.Color
    theme: Theme
    need: Need

    @property
    def twin(self) -> "Situation":
        """The same for the other side."""
        return self.family(*self.values)[not self.colour]

    def is_met_by(self, held: Container["Situation"]) -> bool:
        return self in held or (self.need != Need.EACH_COLOUR and self.twin in held)

    @property
    def label(self) -> str:
        """Its family's template with the gaps filled. It is in English, and is for developers."""
        return self.family.template.format(*self.values)

    def __str__(self) -> str:
        return f"{chess.COLOR_NAMES[self.colour]}: {self.label}"

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (self.family, self.values, self.colour)


Trait = tuple[Situation, Situation]
"""A situation for either side, indexed by colour."""

Condition = Callable[..., object] | Container[object] | bool
"""On a member's values: a function of them, a list of those that meet it, or the same answer for all."""

FAMILIES: list["Family"] = []


class Family:
    """The product of the gaps' values, less those that chess rules out. Call it to name a member.

    `each` and `once` say which members a test set needs for each colour, and which for either.

    `sentence` is what a pupil or a test author is told of any member: the rule that it breaks, or what its
    legal move does. A general family holds so many moves that its sentence explains no failure.
    """

    def __init__(
        self,
        theme: Theme | Callable[..., Theme],
        template: str,
        *gaps: Iterable[object],
        sentence: str,
        is_general: bool = False,
        scene: Scene | None = None,
        possible: Condition = True,
        each: Condition = False,
        once: Condition = False,
        ruled_out: bool = False,
    ) -> None:
        self.template, self.scene = template, scene
        self.sentence, self.is_general = sentence, is_general
        self._theme = theme
        self._needs = {
            Need.RULED_OUT: ruled_out,
            Need.EACH_COLOUR: each,
            Need.ONE_COLOUR: once,
            Need.OPTIONAL: True,
        }
        self._traits: dict[tuple[object, ...], Trait] = {}
        self.members = [self(*values) for values in product(*gaps) if _holds(possible, values)]
        FAMILIES.append(self)

    def __call__(self, *values: object) -> Trait:
        try:
            return self._traits[values]
        except KeyError:
            theme = self._theme if isinstance(self._theme, Theme) else self._theme(*values)
            need = next(need for need, condition in self._needs.items() if _holds(condition, values))
            black, white = (Situation(self, values, side, theme, need) for side in (chess.BLACK, chess.WHITE))
            return self._traits.setdefault(values, (black, white))

    def __reduce__(self) -> tuple[object, ...]:
        return _family, (FAMILIES.index(self),)


def _holds(condition: Condition, values: tuple[object, ...]) -> bool:
    if isinstance(condition, bool):
        return condition
    return (
        bool(condition(*values))
        if callable(condition)
        else (values[0] if len(values) == 1 else values) in condition
    )


def _family(index: int) -> Family:
    return FAMILIES[index]


def _unpickled(family: Family, values: tuple[object, ...], colour: chess.Color) -> Situation:
    return family(*values)[colour]


def piece_on(board: chess.Board, square: chess.Square) -> str:
    return PIECES[(board.piece_type_at(square) or chess.PAWN) - 1]


def file_of(square: chess.Square) -> str:
    return FILES[square & 7]


def rank_of(board: chess.Board, square: chess.Square) -> int:
    """From 1 to 8, counted from the side to move."""
    return (square >> 3) + 1 if board.turn else 8 - (square >> 3)


def whose(board: chess.Board, square: chess.Square) -> str:
    return "own" if board.color_at(square) == board.turn else "enemy"
