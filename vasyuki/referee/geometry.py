"""How pieces move on an empty board, worked out once. Squares are numbers: a1 is 0, b1 is 1, h8 is 63."""

from typing import Final

from .pieces import BISHOP, BLACK, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE

Line = tuple[int, ...]
"""Squares in order, going away from some square."""

NOWHERE: Final = -1
NAMES: Final = [file + rank for rank in "12345678" for file in "abcdefgh"]
SQUARES: Final = {name: square for square, name in enumerate(NAMES)}

STRAIGHT: Final = [(0, 1), (0, -1), (1, 0), (-1, 0)]
DIAGONAL: Final = [(1, 1), (-1, 1), (1, -1), (-1, -1)]
JUMPS: Final = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]

# The pieces, their steps as (files, ranks), and how many steps they may take.
ATTACK_PATTERNS: Final = [
    (ROOK | QUEEN, STRAIGHT, 7),
    (BISHOP | QUEEN, DIAGONAL, 7),
    (KNIGHT, JUMPS, 1),
    (KING, STRAIGHT + DIAGONAL, 1),
    (PAWN & WHITE, [(1, 1), (-1, 1)], 1),
    (PAWN & BLACK, [(1, -1), (-1, -1)], 1),
]


def on_last_rank(square: int) -> bool:
    """Either colour's last rank: a pawn cannot go back to its first."""
    return square < 8 or square >= 56


def _line(start: int, step: tuple[int, int], length: int) -> Line:
    rank, file = divmod(start, 8)
    squares = []
    for _ in range(length):
        file, rank = file + step[0], rank + step[1]
        if not (0 <= file < 8 and 0 <= rank < 8):
            break
        squares.append(rank * 8 + file)
    return tuple(squares)


ATTACKERS: Final = [[0] * 64 for _ in range(64)]
"""ATTACKERS[target][source]: the pieces that attack `target` from `source` if nothing is in the way."""

PUSHERS: Final = [[0] * 64 for _ in range(64)]
"""PUSHERS[target][source]: the pawn, if any, that can go straight ahead from `source` to `target`."""

BETWEEN: Final[list[list[Line]]] = [[()] * 64 for _ in range(64)]
"""BETWEEN[source][target]: the squares that a piece passes over."""

ALL_LINES: Final[list[tuple[Line, ...]]] = []
"""ALL_LINES[square]: every line along which it can be attacked. A knight's jump is a line of one square."""

LINES_THROUGH: Final[list[list[tuple[Line, ...]]]] = [[()] * 64 for _ in range(64)]
"""LINES_THROUGH[square][other]: those of ALL_LINES[square] that hold `other`, which is one or none."""


def _fill_tables(start: int) -> None:
    for pieces, steps, length in ATTACK_PATTERNS:
        for step in steps:
            for target in _line(start, step, length):
                ATTACKERS[target][start] |= pieces

    for colour, forward, home_rank in [(WHITE, 1, 1), (BLACK, -1, 6)]:
        for target in _line(start, (0, forward), 2 if start // 8 == home_rank else 1):
            PUSHERS[target][start] = PAWN & colour

    lines = [_line(start, step, 7) for step in STRAIGHT + DIAGONAL]
    lines += [_line(start, step, 1) for step in JUMPS]
    ALL_LINES.append(tuple([line for line in lines if line]))
    for line in lines:
        for distance, other in enumerate(line):
            BETWEEN[start][other] = line[:distance]
            LINES_THROUGH[start][other] = (line,)


for _square in range(64):
    _fill_tables(_square)


def find_attacker(board: list[int], square: int, lines: tuple[Line, ...], enemy: int) -> int:
    """Where a piece of the colour `enemy` attacks `square` along one of `lines`, or NOWHERE."""
    for line in lines:
        for other in line:
            if board[other]:
                if board[other] & enemy and board[other] & ATTACKERS[square][other]:
                    return other
                break
    return NOWHERE
