"""How pieces move on an empty board, worked out once. Squares are numbers: a1 is 0, b1 is 1, h8 is 63."""

from typing import Final

from .pieces import BISHOP, BLACK, KING, KNIGHT, PAWN, PIECES, QUEEN, ROOK, WHITE, Colour, Piece

Line = tuple[int, ...]
"""Squares in order, going away from some square."""

NOWHERE: Final = -1
NAMES: Final = [file + rank for rank in "12345678" for file in "abcdefgh"]
SQUARES: Final = {name: square for square, name in enumerate(NAMES)}
# Either colour's last rank will do, since a pawn cannot go back to its first.
ON_LAST_RANK: Final = [name[1] in "18" for name in NAMES]

STRAIGHT: Final = [(0, 1), (0, -1), (1, 0), (-1, 0)]
DIAGONAL: Final = [(1, 1), (-1, 1), (1, -1), (-1, -1)]
JUMPS: Final = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]

# The pieces, their steps as (files, ranks), and how many steps they may take.
_ATTACKS: Final = [
    ([PIECES[colour, kind] for colour in Colour for kind in (ROOK, QUEEN)], STRAIGHT, 7),
    ([PIECES[colour, kind] for colour in Colour for kind in (BISHOP, QUEEN)], DIAGONAL, 7),
    ([PIECES[colour, KNIGHT] for colour in Colour], JUMPS, 1),
    ([PIECES[colour, KING] for colour in Colour], STRAIGHT + DIAGONAL, 1),
    ([PIECES[WHITE, PAWN]], [(1, 1), (-1, 1)], 1),
    ([PIECES[BLACK, PAWN]], [(1, -1), (-1, -1)], 1),
]
# The pawn, its step, and the rank (from 0) on which it may take two.
_PUSHES: Final = [(PIECES[WHITE, PAWN], (0, 1), 1), (PIECES[BLACK, PAWN], (0, -1), 6)]


def line_from(start: int, step: tuple[int, int], length: int) -> Line:
    """Up to `length` steps from `start`, as far as the edge of the board."""
    rank, file = divmod(start, 8)
    squares = []
    for _ in range(length):
        file, rank = file + step[0], rank + step[1]
        if not (0 <= file < 8 and 0 <= rank < 8):
            break
        squares.append(rank * 8 + file)
    return tuple(squares)


_NOBODY: Final[frozenset[Piece]] = frozenset()

ATTACKERS: Final = [[_NOBODY] * 64 for _ in range(64)]
"""ATTACKERS[target][source]: the pieces that attack `target` from `source` if nothing is in the way."""

PUSHER: Final[list[list[Piece | None]]] = [[None] * 64 for _ in range(64)]
"""PUSHER[target][source]: the pawn, if any, that can go straight ahead from `source` to `target`."""

BETWEEN: Final[list[list[Line]]] = [[()] * 64 for _ in range(64)]
"""BETWEEN[source][target]: the squares that a piece passes over."""


def _fill_tables() -> None:
    # Equal sets are kept once, so that the few there are stay in the processor's cache.
    known: dict[frozenset[Piece], frozenset[Piece]] = {}
    for source in range(64):
        for pieces, steps, length in _ATTACKS:
            for step in steps:
                line = line_from(source, step, length)
                for distance, target in enumerate(line):
                    attackers = ATTACKERS[target][source].union(pieces)
                    ATTACKERS[target][source] = known.setdefault(attackers, attackers)
                    BETWEEN[source][target] = line[:distance]
        for pawn, step, home_rank in _PUSHES:
            for target in line_from(source, step, 2 if source // 8 == home_rank else 1):
                PUSHER[target][source] = pawn


_fill_tables()
