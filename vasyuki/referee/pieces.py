"""The twelve pieces. Each exists once, so the rules compare with `is`, Python's quickest test."""

from enum import Enum
from typing import Final


class Colour(Enum):
    WHITE = "Б"
    BLACK = "Ч"


class Kind(Enum):
    """The values are the letters of the notation."""

    PAWN = ""
    KNIGHT = "К"
    BISHOP = "С"
    ROOK = "Л"
    QUEEN = "Ф"
    KING = "Кр"


WHITE: Final = Colour.WHITE
BLACK: Final = Colour.BLACK
PAWN: Final = Kind.PAWN
KNIGHT: Final = Kind.KNIGHT
BISHOP: Final = Kind.BISHOP
ROOK: Final = Kind.ROOK
QUEEN: Final = Kind.QUEEN
KING: Final = Kind.KING


class Piece:
    """`cell` is how the statement's board shows it."""

    __slots__ = ("cell", "colour", "kind")

    def __init__(self, colour: Colour, kind: Kind) -> None:
        self.colour: Final[Colour] = colour
        self.kind: Final[Kind] = kind
        self.cell: Final[str] = (colour.value + (kind.value or "п")).ljust(3, ".")


PIECES: Final = {(colour, kind): Piece(colour, kind) for colour in Colour for kind in Kind}

Board = list[Piece | None]
"""Indexed by square; None where it is empty."""
