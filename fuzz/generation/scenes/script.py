"""A scene is a script for reaching rare geometry, written for White and mirrored for Black."""

from collections.abc import Callable, Sequence
from random import Random

import chess

from fuzz.generation.directions import DIAGONAL, DIRECTIONS_OF, JUMPS, LINE, ray

Placement = dict[chess.Square, chess.Piece | None]
"""Squares that must hold a given piece, or be empty. The rest of the board is left to chance."""

Step = Placement | chess.Move
Script = list[Step]
Scene = Callable[[Random], Script]


def white(piece: str) -> chess.Piece:
    return chess.Piece(chess.PIECE_NAMES.index(piece), chess.WHITE)


def black(piece: str) -> chess.Piece:
    return chess.Piece(chess.PIECE_NAMES.index(piece), chess.BLACK)


def empty(*squares: chess.Square) -> Placement:
    return dict.fromkeys(squares)


def clear_between(one: chess.Square, other: chess.Square) -> Placement:
    return empty(*chess.scan_forward(chess.between(one, other)))


def ways_along(line: str) -> list[str]:
    return [way for way in LINE if LINE[way] == line]


def attack_on(
    target: chess.Square, attacker: chess.Piece, rng: Random, ways: Sequence[str] = (), nearest: int = 1
) -> Placement:
    """The attacker on some square from which it attacks the target, with the way clear."""
    name = chess.piece_name(attacker.piece_type)
    pawn_ways = DIAGONAL[2:] if attacker.color else DIAGONAL[:2]
    origins = [
        origin
        for way in ways or DIRECTIONS_OF.get(name, pawn_ways)
        for origin in ray(target, way)[
            0 if way in JUMPS else nearest - 1 : 1 if name in ("pawn", "king") else 7
        ]
    ]
    if not origins:
        raise NoRoom
    origin = rng.choice(origins)
    return clear_between(origin, target) | {origin: attacker}


def line_through(
    pivot: chess.Square, way: str, king: chess.Piece, rng: Random, taken: Placement
) -> Placement:
    """A king, and beyond the pivot in the direction `way` an enemy piece that only `taken` keeps off it."""
    far_side = [square for square in ray(pivot, way) if square not in taken]
    back = next(other for other in LINE if ray(chess.D4, other)[0] + ray(chess.D4, way)[0] == 2 * chess.D4)
    # A king does not get far into the enemy's camp.
    camp = chess.BB_RANK_7 | chess.BB_RANK_8 if king.color else chess.BB_RANK_1 | chess.BB_RANK_2
    near_side = [square for square in ray(pivot, back) if square not in taken]
    near_side = [square for square in near_side if not camp >> square & 1] or near_side
    if not far_side or not near_side:
        raise NoRoom
    slider = rng.choice([chess.QUEEN, chess.BISHOP if way in DIAGONAL else chess.ROOK])
    start, end = rng.choice(near_side), rng.choice(far_side)
    return clear_between(start, end) | {start: king, end: chess.Piece(slider, not king.color)} | taken


class NoRoom(Exception):
    """The random choices of a scene ran off the board."""


def mirrored(script: Script) -> Script:
    """The same script with the colours changed."""
    return [mirrored_move(step) if isinstance(step, chess.Move) else _mirrored(step) for step in script]


def mirrored_move(move: chess.Move) -> chess.Move:
    return chess.Move(move.from_square ^ 56, move.to_square ^ 56, move.promotion)


def _mirrored(placement: Placement) -> Placement:
    return {at ^ 56: each and chess.Piece(each.piece_type, not each.color) for at, each in placement.items()}
