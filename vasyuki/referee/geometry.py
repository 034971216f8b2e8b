"""The squares and the lines between them. Squares are numbers: a1 is 0, b1 is 1, h8 is 63."""

from typing import Final

Line = tuple[int, ...]
"""A line is some squares in order, going away from another square."""

NOWHERE: Final = -1
NAMES: Final = [file + rank for rank in "12345678" for file in "abcdefgh"]
SQUARES: Final = {name: square for square, name in enumerate(NAMES)}
# Either colour's last rank will do, since a pawn cannot go back to its first.
ON_LAST_RANK: Final = [name[1] in "18" for name in NAMES]

# Steps, as (files, ranks).
STRAIGHT: Final = [(-1, 0), (1, 0), (0, -1), (0, 1)]
DIAGONAL: Final = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
JUMPS: Final = [(-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1), (2, 1), (1, 2)]


def lines_from(start: int, steps: list[tuple[int, int]], length: int = 7) -> list[Line]:
    """Return a line for each step, repeated up to `length` times or to the edge of the board."""
    lines = []
    for files, ranks in steps:
        line: Line = ()
        file, rank = start % 8 + files, start // 8 + ranks
        while 0 <= file < 8 and 0 <= rank < 8 and len(line) < length:
            line += (rank * 8 + file,)
            file, rank = file + files, rank + ranks
        lines.append(line)
    return [line for line in lines if line]


class Ray:
    """A line as its first square and the rest. Following such links is quicker than a loop over a tuple."""

    __slots__ = ("rest", "square")

    def __init__(self, line: Line) -> None:
        self.square = line[0]
        self.rest: Ray | None = Ray(line[1:]) if len(line) > 1 else None


RAYS: Final[list[list[Ray]]] = [[] for _ in range(64)]
"""RAYS[start] lists the diagonals, the rank and the file that meet there, each way."""

RAY_THROUGH: Final[list[list[Ray | None]]] = [[None for _ in range(64)] for _ in range(64)]
"""RAY_THROUGH[start][square] is the ray from `start` that passes through `square`, if any does."""

for _start in range(64):
    for _line in lines_from(_start, DIAGONAL + STRAIGHT):
        RAYS[_start].append(Ray(_line))
        for _square in _line:
            RAY_THROUGH[_start][_square] = RAYS[_start][-1]
