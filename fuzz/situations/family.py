"""A family of situations: one sentence with gaps, and what can fill them."""

from collections.abc import Callable, Iterable
from itertools import product

import chess

PIECES = [chess.piece_name(piece) for piece in chess.PIECE_TYPES]
OFFICERS = ["knight", "bishop", "rook", "queen"]
SLIDERS = ["bishop", "rook", "queen"]
FILES = list(chess.FILE_NAMES)

TRAITS: list[str] = []
"""Every sentence of every family. A trait with a colour before it is a situation."""


def family(
    template: str, *gaps: Iterable[object], possible: Callable[..., bool] = lambda *values: True
) -> Callable[..., str]:
    """List the family's members that chess allows, and return the function that names one."""
    TRAITS.extend(template.format(*values) for values in product(*gaps) if possible(*values))
    return template.format


def trait(sentence: str) -> str:
    """A family of one."""
    return family(sentence)()


def piece_on(board: chess.Board, square: chess.Square) -> str:
    return PIECES[(board.piece_type_at(square) or chess.PAWN) - 1]


def file_of(square: chess.Square) -> str:
    return FILES[square & 7]


def whose(board: chess.Board, square: chess.Square) -> str:
    return "own" if board.color_at(square) == board.turn else "enemy"
