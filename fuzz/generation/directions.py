"""The pieces by name, and their directions and lines on the board, with White at the south."""

from functools import cache
from itertools import product
from typing import NamedTuple

import chess

PIECES = [chess.piece_name(piece) for piece in chess.PIECE_TYPES]
OFFICERS = ["knight", "bishop", "rook", "queen"]
SLIDERS = ["bishop", "rook", "queen"]
INNER_RANKS = chess.BB_ALL & ~chess.BB_BACKRANKS


class Offset(NamedTuple):
    east: int
    north: int

    def after(self, square: chess.Square) -> chess.Square | None:
        """Where it leads from the square, if that is on the board."""
        file, rank = (square & 7) + self.east, (square >> 3) + self.north
        return chess.square(file, rank) if 0 <= file < 8 and 0 <= rank < 8 else None

    def times(self, count: int) -> "Offset":
        return Offset(self.east * count, self.north * count)

    def mirrored(self) -> "Offset":
        return Offset(self.east, -self.north)

    def __str__(self) -> str:
        parts = self._parts("north", "south")
        if max(map(abs, self)) == 1:
            return "-".join(name for _, name in parts)
        return " and ".join(f"{count} {name}" for count, name in parts)

    def _parts(self, up: str, down: str) -> list[tuple[int, str]]:
        axes = (self.north, up, down), (self.east, "east", "west")
        return [(abs(count), more if count > 0 else less) for count, more, less in axes if count]


class PawnOffset(Offset):
    """As the pawn's own side sees it: its north is forward."""

    def mirrored(self) -> "PawnOffset":
        return self

    def __str__(self) -> str:
        return " and ".join(f"{count} {name}" for count, name in self._parts("forward", "back"))


NORTH, SOUTH, EAST, WEST = STRAIGHT = [Offset(0, 1), Offset(0, -1), Offset(1, 0), Offset(-1, 0)]
DIAGONAL = [Offset(1, 1), Offset(-1, 1), Offset(1, -1), Offset(-1, -1)]
FORWARD_DIAGONALS, BACK_DIAGONALS = DIAGONAL[:2], DIAGONAL[2:]
AROUND = STRAIGHT + DIAGONAL
JUMPS = [Offset(east, north) for east, north in product([1, -1, 2, -2], repeat=2) if abs(east * north) == 2]
NEARBY = [Offset(east, north) for east, north in product(range(-3, 4), repeat=2) if east or north]

DIRECTIONS_OF = {"knight": JUMPS, "bishop": DIAGONAL, "rook": STRAIGHT, "queen": AROUND, "king": AROUND}
LINES = {"file": STRAIGHT[:2], "rank": STRAIGHT[2:], "diagonal": DIAGONAL, "jump": JUMPS}
LINE = {way: line for line, ways in LINES.items() for way in ways}


@cache
def ray(start: chess.Square, direction: Offset) -> tuple[chess.Square, ...]:
    """The squares from `start` to the edge, nearest first; for a jump, the one square."""
    ends = (direction.times(count).after(start) for count in range(1, 2 if direction in JUMPS else 8))
    return tuple(end for end in ends if end is not None)


OFFSET = [[Offset((to & 7) - (at & 7), (to >> 3) - (at >> 3)) for to in range(64)] for at in range(64)]
"""OFFSET[start][end]."""

DIRECTION = [{end: way for way in LINE for end in ray(start, way)} for start in chess.SQUARES]
"""DIRECTION[start][end], where a queen or a knight could go from one to the other."""

RIM = {way: sum(1 << at for at in range(64) if not ray(at, way)) for way in STRAIGHT}
"""The edge in each straight direction, and the corner in each diagonal one."""
RIM |= {way: RIM[Offset(way.east, 0)] & RIM[Offset(0, way.north)] for way in DIAGONAL}

RIMS_AT = [[way for way in RIM if RIM[way] >> at & 1] for at in chess.SQUARES]


def reach(piece: chess.PieceType, square: chess.Square, occupied: chess.Bitboard = 0) -> int:
    """Where a piece other than a pawn could go from the square, if only `occupied` stood in its way."""
    if piece == chess.KNIGHT:
        return chess.BB_KNIGHT_ATTACKS[square]
    if piece == chess.KING:
        return chess.BB_KING_ATTACKS[square]
    squares = 0
    if piece != chess.ROOK:
        squares |= chess.BB_DIAG_ATTACKS[square][occupied & chess.BB_DIAG_MASKS[square]]
    if piece != chess.BISHOP:
        squares |= chess.BB_RANK_ATTACKS[square][occupied & chess.BB_RANK_MASKS[square]]
        squares |= chess.BB_FILE_ATTACKS[square][occupied & chess.BB_FILE_MASKS[square]]
    return squares


def attacks(piece: chess.Piece, square: chess.Square, occupied: chess.Bitboard = 0) -> chess.Bitboard:
    if piece.piece_type == chess.PAWN:
        return chess.BB_PAWN_ATTACKS[piece.color][square]
    return reach(piece.piece_type, square, occupied)


@cache
def rectangle(one: chess.Square, other: chess.Square) -> chess.Bitboard:
    """The squares that a careless path check could visit: the line, or with none the whole rectangle."""
    if chess.ray(one, other):
        return chess.between(one, other)
    files, ranks = sorted([one & 7, other & 7]), sorted([one >> 3, other >> 3])
    inside = sum(chess.BB_FILES[files[0] : files[1] + 1]) & sum(chess.BB_RANKS[ranks[0] : ranks[1] + 1])
    return inside & ~(1 << one | 1 << other)
