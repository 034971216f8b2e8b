"""The twelve pieces and how they move. Each exists once, so the rules compare with `is`, which is quick."""

from enum import StrEnum
from functools import cache
from typing import Final

from .geometry import DIAGONAL, JUMPS, STRAIGHT, Line, lines_from


class Colour(StrEnum):
    WHITE = "Б"
    BLACK = "Ч"


class Kind(StrEnum):
    """The kinds of piece have the notation's letters as their values."""

    PAWN = ""
    KNIGHT = "К"
    BISHOP = "С"
    ROOK = "Л"
    QUEEN = "Ф"
    KING = "Кр"


WHITE, BLACK = Colour
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = Kind

Paths = list[Line | None]
"""Paths give the squares that a piece passes over to reach each target, or None if it does not move so."""


def _paths(lines: list[Line]) -> Paths:
    paths = {target: line[:passed] for line in lines for passed, target in enumerate(line)}
    return list(map(paths.get, range(64)))


@cache
def _piece_paths(kind: Kind) -> list[Paths]:
    steps = {KNIGHT: JUMPS, BISHOP: DIAGONAL, ROOK: STRAIGHT}.get(kind, DIAGONAL + STRAIGHT)
    return [_paths(lines_from(source, steps, 1 if kind in (KNIGHT, KING) else 7)) for source in range(64)]


def _pawn_paths(colour: Colour) -> tuple[list[Paths], list[Paths]]:
    """A pawn attacks diagonally. It moves that way, or straight ahead: two squares from its home rank."""
    ahead, home = (1, 1) if colour is WHITE else (-1, 6)
    attacks = [lines_from(source, [(-1, ahead), (1, ahead)], 1) for source in range(64)]
    pushes = [lines_from(source, [(0, ahead)], 2 if source // 8 == home else 1) for source in range(64)]
    return list(map(_paths, attacks)), [_paths(attacks[source] + pushes[source]) for source in range(64)]


class Piece:
    """A piece's `attacks` and `moves` are indexed by its square. `cell` is how the board prints it."""

    __slots__ = ("attacks", "cell", "colour", "kind", "moves")

    def __init__(self, colour: Colour, kind: Kind) -> None:
        self.colour, self.kind = colour, kind
        self.attacks, self.moves = _pawn_paths(colour) if kind is PAWN else (_piece_paths(kind),) * 2
        self.cell = (colour + (kind or "п")).ljust(3, ".")


PIECES: Final = {(colour, kind): Piece(colour, kind) for colour in Colour for kind in Kind}

Board = list[Piece | None]
"""A board gives the piece on each square, or None where the square is empty."""
