"""Directions and lines on the board, with White at the south."""

from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

import chess

from fuzz.situations.values import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Line

INNER_RANKS = chess.BB_ALL & ~chess.BB_BACKRANKS


class Offset(NamedTuple):
    """The distance from one square to another, in files and ranks."""

    east: int
    north: int

    def after(self, square: chess.Square) -> chess.Square | None:
        """Return the square that it leads to, or None if that is off the board."""
        file, rank = chess.square_file(square) + self.east, chess.square_rank(square) + self.north
        return chess.square(file, rank) if 0 <= file < 8 and 0 <= rank < 8 else None

    def times(self, count: int) -> "Offset":
        return Offset(self.east * count, self.north * count)

    def mirrored(self) -> "Offset":
        return Offset(self.east, -self.north)

    @property
    def length(self) -> int:
        return max(abs(self.east), abs(self.north))

    def __str__(self) -> str:
        parts = self._parts("north", "south")
        if self.length == 1:
            return "-".join(name for _, name in parts)
        return " and ".join(f"{count} {name}" for count, name in parts)

    def _parts(self, up: str, down: str) -> list[tuple[int, str]]:
        axes = (self.north, up, down), (self.east, "east", "west")
        return [(abs(count), more if count > 0 else less) for count, more, less in axes if count]


class PawnOffset(Offset):
    """An offset as the pawn's own side sees it, so that its north is forward."""

    def mirrored(self) -> "PawnOffset":
        return self

    def __str__(self) -> str:
        return " and ".join(f"{count} {name}" for count, name in self._parts("forward", "back"))


NORTH, SOUTH, EAST, WEST = STRAIGHT = [Offset(0, 1), Offset(0, -1), Offset(1, 0), Offset(-1, 0)]
NORTH_EAST, NORTH_WEST = FORWARD_DIAGONALS = [Offset(1, 1), Offset(-1, 1)]
SOUTH_EAST, SOUTH_WEST = BACK_DIAGONALS = [Offset(1, -1), Offset(-1, -1)]
DIAGONAL = FORWARD_DIAGONALS + BACK_DIAGONALS
AROUND = STRAIGHT + DIAGONAL
JUMPS = [Offset(east, north) for east, north in product([1, -1, 2, -2], repeat=2) if abs(east * north) == 2]
NEARBY = [Offset(east, north) for east, north in product(range(-3, 4), repeat=2) if east or north]

STEP, DOUBLE_STEP = PawnOffset(0, 1), PawnOffset(0, 2)
PAWN_CAPTURES = [PawnOffset(1, 1), PawnOffset(-1, 1)]
PAWN_MOVES = [DOUBLE_STEP, STEP, *PAWN_CAPTURES]
PAWN_STRAYS = [
    PawnOffset(east, north)
    for east, north in product(range(-2, 3), range(-2, 4))
    if (east, north) not in [(0, 0), *PAWN_MOVES]
]
"""These are the offsets near a pawn that are none of its moves."""

DIRECTIONS_OF = {KNIGHT: JUMPS, BISHOP: DIAGONAL, ROOK: STRAIGHT, QUEEN: AROUND, KING: AROUND}
DIRECTIONS_ALONG = {
    Line.FILE: [NORTH, SOUTH],
    Line.RANK: [EAST, WEST],
    Line.DIAGONAL: DIAGONAL,
    Line.JUMP: JUMPS,
}
LINE_OF = {direction: line for line, directions in DIRECTIONS_ALONG.items() for direction in directions}

# A pawn attacks from the east or the west. Whether that is also north or south goes with its colour.
ATTACK_DIRECTIONS = {PAWN: [EAST, WEST]} | DIRECTIONS_OF


def mask_of(squares: Iterable[chess.Square]) -> chess.Bitboard:
    mask = 0
    for square in squares:
        mask |= chess.BB_SQUARES[square]
    return mask


def contains(mask: chess.Bitboard, square: chess.Square) -> bool:
    return bool(mask & chess.BB_SQUARES[square])


@cache
def ray(start: chess.Square, direction: Offset) -> tuple[chess.Square, ...]:
    """Return the squares from `start` to the edge, nearest first. A knight's jump has only one."""
    longest = 1 if direction in JUMPS else 7
    ends = (direction.times(count).after(start) for count in range(1, longest + 1))
    return tuple(end for end in ends if end is not None)


def _offset(start: chess.Square, end: chess.Square) -> Offset:
    east = chess.square_file(end) - chess.square_file(start)
    return Offset(east, chess.square_rank(end) - chess.square_rank(start))


OFFSET = [[_offset(start, end) for end in chess.SQUARES] for start in chess.SQUARES]
"""OFFSET[start][end] leads from the one square to the other."""

DIRECTION = [{end: way for way in LINE_OF for end in ray(start, way)} for start in chess.SQUARES]
"""DIRECTION[start][end] exists where a queen or a knight could go from the one square to the other."""

RIM = {way: mask_of(square for square in chess.SQUARES if not ray(square, way)) for way in STRAIGHT}
"""RIM gives the edge in each straight direction, and the corner in each diagonal one."""
RIM |= {way: RIM[Offset(way.east, 0)] & RIM[Offset(0, way.north)] for way in DIAGONAL}

RIMS_AT = [[way for way in RIM if contains(RIM[way], square)] for square in chess.SQUARES]


def attack_direction(king: chess.Square, square: chess.Square, piece: chess.PieceType) -> Offset:
    """Return the one of ATTACK_DIRECTIONS in which the king sees the piece that attacks it."""
    direction = DIRECTION[king][square]
    return Offset(direction.east, 0) if piece == PAWN else direction


def reach(piece: chess.PieceType, square: chess.Square, occupied: chess.Bitboard = 0) -> chess.Bitboard:
    """Return where a piece other than a pawn could go, if only `occupied` stood in its way."""
    if piece == KNIGHT:
        return chess.BB_KNIGHT_ATTACKS[square]
    if piece == KING:
        return chess.BB_KING_ATTACKS[square]
    squares = 0
    if piece != ROOK:
        squares |= chess.BB_DIAG_ATTACKS[square][occupied & chess.BB_DIAG_MASKS[square]]
    if piece != BISHOP:
        squares |= chess.BB_RANK_ATTACKS[square][occupied & chess.BB_RANK_MASKS[square]]
        squares |= chess.BB_FILE_ATTACKS[square][occupied & chess.BB_FILE_MASKS[square]]
    return squares


def is_move_of(piece: chess.PieceType, offset: Offset) -> bool:
    """Say whether a piece other than a pawn moves by this offset, which is at most three squares long."""
    target = offset.after(chess.D4)
    return target is not None and contains(reach(piece, chess.D4), target)


def attacks(piece: chess.Piece, square: chess.Square, occupied: chess.Bitboard = 0) -> chess.Bitboard:
    if piece.piece_type == PAWN:
        return chess.BB_PAWN_ATTACKS[piece.color][square]
    return reach(piece.piece_type, square, occupied)


def king_square(board: chess.Board, colour: chess.Color) -> chess.Square:
    return chess.msb(board.kings & board.occupied_co[colour])


@cache
def rectangle(one: chess.Square, other: chess.Square) -> chess.Bitboard:
    """Return the squares that a careless test of the path could visit.

    Those are the squares between the two if they share a line, and otherwise the rectangle that they span.
    """
    if chess.ray(one, other):
        return chess.between(one, other)
    west, east = sorted([chess.square_file(one), chess.square_file(other)])
    south, north = sorted([chess.square_rank(one), chess.square_rank(other)])
    inside = sum(chess.BB_FILES[west : east + 1]) & sum(chess.BB_RANKS[south : north + 1])
    return inside & ~mask_of([one, other])
