"""Positions in which several pieces of one kind can go to one square, so that SAN must tell them apart."""

from enum import Enum, auto
from random import Random

import chess

from fuzz.search.set_up import board_with, is_plausible
from fuzz.situations.geometry import AROUND, reach
from fuzz.situations.script import (
    NoRoom,
    Placement,
    black,
    clear_between,
    line_through,
    minor_piece,
    pick,
    together,
    white,
)
from fuzz.situations.values import KING, Piece

_TRIES = 200


class Twins(Enum):
    """How the other pieces stand to the one that moves."""

    APART = auto()
    """One stands on another file and another rank."""
    SAME_RANK = auto()
    SAME_FILE = auto()
    SAME_FILE_AND_RANK = auto()
    """One stands on its file, and another on its rank."""
    SAME_RANK_AND_APART = auto()
    PINNED = auto()


_SHARED = {
    Twins.APART: [(False, False)],
    Twins.SAME_RANK: [(False, True)],
    Twins.SAME_FILE: [(True, False)],
    Twins.SAME_FILE_AND_RANK: [(True, False), (False, True)],
    Twins.SAME_RANK_AND_APART: [(False, True), (False, False)],
    Twins.PINNED: [(False, False)],
}
"""For each of the other pieces, this says whether it shares the mover's file and its rank."""


def position_with_twins(piece: Piece, twins: Twins, rng: Random) -> chess.Board | None:
    """Return such a position, or None if pieces of that kind cannot stand so."""
    for _ in range(_TRIES):
        try:
            board = board_with(_placement(piece, twins, rng), chess.WHITE, rng, bystanders=rng.randint(0, 2))
        except NoRoom:
            continue
        if is_plausible(board) and not board.is_check():
            return board.mirror() if rng.getrandbits(1) else board
    return None


def _placement(piece: Piece, twins: Twins, rng: Random) -> Placement:
    target = rng.choice(chess.SQUARES)
    origins = list(chess.scan_forward(reach(piece, target)))
    squares = [rng.choice(origins)]
    file, rank = chess.square_file(squares[0]), chess.square_rank(squares[0])
    for shared in _SHARED[twins]:
        fitting = [
            at for at in origins if (chess.square_file(at) == file, chess.square_rank(at) == rank) == shared
        ]
        squares.append(pick(rng, fitting))

    paths = [clear_between(square, target) | {square: white(piece)} for square in squares]
    placement = together({target: black(minor_piece(rng)) if rng.getrandbits(1) else None}, *paths)
    if twins == Twins.PINNED:
        return line_through(rng, squares[-1], rng.choice(AROUND), white(KING), placement)
    return placement
