"""Situations come in families: one sentence with gaps, and the values that can fill them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product

import chess

PIECES = [chess.piece_name(piece) for piece in chess.PIECE_TYPES]
OFFICERS = ["knight", "bishop", "rook", "queen"]
SLIDERS = ["bishop", "rook", "queen"]
FILES = list(chess.FILE_NAMES)

FAMILIES: list["Family"] = []


@dataclass(frozen=True, eq=False, slots=True)
class Situation:
    """Each exists once in a process, so it is compared and hashed by identity, which is quickest."""

    family: "Family"
    values: tuple[object, ...]
    colour: chess.Color

    def __str__(self) -> str:
        return f"{chess.COLOR_NAMES[self.colour]}: {self.family.template.format(*self.values)}"

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (FAMILIES.index(self.family), self.values, self.colour)


Trait = tuple[Situation, Situation]
"""A situation for either side, indexed by colour."""


class Family:
    """The product of the gaps' values, less those that chess rules out. Call it to name a member."""

    def __init__(
        self, template: str, *gaps: Iterable[object], possible: Callable[..., bool] = lambda *values: True
    ) -> None:
        self.template = template
        self._traits: dict[tuple[object, ...], Trait] = {}
        self.members = [self(*values) for values in product(*gaps) if possible(*values)]
        FAMILIES.append(self)

    def __call__(self, *values: object) -> Trait:
        if values not in self._traits:
            self._traits[values] = Situation(self, values, chess.BLACK), Situation(self, values, chess.WHITE)
        return self._traits[values]


def _unpickled(family: int, values: tuple[object, ...], colour: chess.Color) -> Situation:
    return FAMILIES[family](*values)[colour]


def piece_on(board: chess.Board, square: chess.Square) -> str:
    return PIECES[(board.piece_type_at(square) or chess.PAWN) - 1]


def file_of(square: chess.Square) -> str:
    return FILES[square & 7]


def whose(board: chess.Board, square: chess.Square) -> str:
    return "own" if board.color_at(square) == board.turn else "enemy"
