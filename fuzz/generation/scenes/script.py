"""A scene draws a script for one situation. It is written for White, and mirrored for Black."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple, TypeVar

import chess

from fuzz.generation.directions import DIAGONAL, DIRECTIONS_OF, Offset, attacks, ray
from oracle.notation import Record

Placement = dict[chess.Square, chess.Piece | None]
"""Squares that must hold a given piece, or be empty. The rest of the board is left to the planner."""


class WaitFor(NamedTuple):
    """Both sides make quiet moves until this move's number comes up."""

    move_number: int


Step = Placement | chess.Move | WaitFor


class Script(NamedTuple):
    steps: Sequence[Step]
    last: Record
    """The move on trial, legal or not. Its marks are settled once the position is known."""

    @property
    def placement(self) -> Placement:
        """The last among the steps."""
        return next(step for step in reversed(self.steps) if isinstance(step, dict))

    def placing(self, squares: Placement) -> "Script":
        """With these squares changed in the last placement."""
        last = self.placement
        return Script([last | squares if step is last else step for step in self.steps], self.last)

    def adding(self, squares: Placement) -> "Script":
        """The same, but the squares must agree with what is there."""
        return self.placing(together(self.placement, squares))

    def mirrored(self) -> "Script":
        """With the colours changed."""
        return Script(list(map(_mirrored, self.steps)), self.last.mirrored())

    def after(self, *steps: Step) -> "Script":
        return Script([*steps, *self.steps], self.last)

    def as_steps(self, colour: chess.Color = chess.WHITE) -> list[Step]:
        """For that side, with the last move simply played, so that another script can follow."""
        script = self if colour else self.mirrored()
        return [*script.steps, script.last.move(colour)]


Scene = Callable[..., Script]
"""Takes a `Random` and the situation's values."""


class NoRoom(Exception):
    """The random choices of a scene ran off the board or into each other."""


_Item = TypeVar("_Item")


def pick(rng: Random, items: Sequence[_Item]) -> _Item:
    if not items:
        raise NoRoom
    return rng.choice(items)


def pick_square(rng: Random, squares: chess.Bitboard) -> chess.Square:
    return pick(rng, _listed(squares))


@lru_cache(maxsize=4096)
def _listed(squares: chess.Bitboard) -> tuple[chess.Square, ...]:
    return tuple(chess.scan_forward(squares))


def shifted(square: chess.Square, offset: Offset) -> chess.Square:
    if (end := offset.after(square)) is None:
        raise NoRoom
    return end


@cache
def white(piece: str) -> chess.Piece:
    return chess.Piece(chess.PIECE_NAMES.index(piece), chess.WHITE)


@cache
def black(piece: str) -> chess.Piece:
    return chess.Piece(chess.PIECE_NAMES.index(piece), chess.BLACK)


def some(rng: Random, side: str) -> chess.Piece:
    """A piece of the side, "own" or "enemy", of a kind that is quick to bring."""
    return (white if side == "own" else black)(rng.choice(["pawn", "knight", "knight", "bishop"]))


def empty(*squares: chess.Square) -> Placement:
    return dict.fromkeys(squares)


def clear_between(one: chess.Square, other: chess.Square) -> Placement:
    return empty(*_listed(chess.between(one, other)))


def together(*placements: Placement) -> Placement:
    """All of them at once. Raises NoRoom if two want different things of a square."""
    whole: Placement = {}
    for placement in placements:
        if any(whole.setdefault(square, piece) != piece for square, piece in placement.items()):
            raise NoRoom
    return whole


def attack_on(rng: Random, target: chess.Square, attacker: chess.Piece, *ways: Offset) -> Placement:
    """The attacker on a square from which it attacks the target, in one of these directions if given."""
    origins = attacks(chess.Piece(attacker.piece_type, not attacker.color), target)
    if ways:
        origins &= sum(1 << square for way in ways for square in ray(target, way))
    origin = pick_square(rng, origins)
    return clear_between(origin, target) | {origin: attacker}


def line_through(
    rng: Random, pivot: chess.Square, way: Offset, king: chess.Piece, taken: Placement, slider: str = ""
) -> Placement:
    """A king, and beyond the pivot in the direction `way` an enemy piece that only `taken` keeps off it."""
    start, end = (
        pick(rng, [at for at in ray(pivot, each) if at not in taken]) for each in (way.times(-1), way)
    )
    name = slider or rng.choice(["queen", "bishop" if way in DIAGONAL else "rook"])
    return clear_between(start, end) | {start: king, end: (black if king.color else white)(name)} | taken


def direction_of(rng: Random, piece: str) -> Offset:
    return rng.choice(DIRECTIONS_OF[piece])


def mirrored_move(move: chess.Move) -> chess.Move:
    return chess.Move(move.from_square ^ 56, move.to_square ^ 56, move.promotion)


def _mirrored(step: Step) -> Step:
    if isinstance(step, dict):
        return {at ^ 56: each and chess.Piece(each.piece_type, not each.color) for at, each in step.items()}
    return mirrored_move(step) if isinstance(step, chess.Move) else step
