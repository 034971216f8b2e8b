"""Whether a square is attacked: look outward from it, and see if the first piece on a line attacks it."""

from typing import Final

from .geometry import ATTACKERS, DIAGONAL, JUMPS, NOWHERE, STRAIGHT, Line, line_from
from .pieces import Board, Colour, Piece


class Look:
    """One square to look at, and where to look next. A chain of these needs no iterators."""

    __slots__ = ("attackers", "if_empty", "if_taken", "square")

    def __init__(
        self, square: int, attackers: frozenset[Piece], if_empty: "Look | None", if_taken: "Look | None"
    ) -> None:
        self.square: Final[int] = square
        self.attackers: Final[frozenset[Piece]] = attackers
        self.if_empty: Final[Look | None] = if_empty
        self.if_taken: Final[Look | None] = if_taken


def find_attacker(board: Board, look: Look | None, colour: Colour) -> int:
    """The square of an attacker of that colour on the lines that `look` begins, or NOWHERE."""
    while look is not None:
        piece = board[look.square]
        if piece is None:
            look = look.if_empty
        elif piece.colour is colour and piece in look.attackers:
            return look.square
        else:
            look = look.if_taken
    return NOWHERE


def _chain(target: int, line: Line, next_line: Look | None) -> Look | None:
    """Go along the line while it is empty; at a piece or at its end, turn to the next line."""
    look = next_line
    for square in reversed(line):
        look = Look(square, ATTACKERS[target][square], if_empty=look, if_taken=next_line)
    return look


ALL_LINES: Final[list[Look | None]] = [None] * 64
"""ALL_LINES[square]: every line along which it can be attacked. A knight's jump is a line of one square."""

LINE_THROUGH: Final[list[list[Look | None]]] = [[None for _ in range(64)] for _ in range(64)]
"""LINE_THROUGH[square][other]: the one line from `square` that holds `other`, if there is one."""


def _fill_tables(square: int) -> None:
    lines = [line_from(square, step, 7) for step in STRAIGHT + DIAGONAL]
    for line in lines + [line_from(square, jump, 1) for jump in JUMPS]:
        ALL_LINES[square] = _chain(square, line, ALL_LINES[square])
        alone = _chain(square, line, None)
        for other in line:
            LINE_THROUGH[square][other] = alone


for _square in range(64):
    _fill_tables(_square)
