"""Many variants judged on one game, for far less than a whole game each.

A variant is the true oracle but for a method or two. So the true oracle plays the game once, and each call
of a method is put to just the variants that override it. A variant that always answers alike has the true
output. One that answers otherwise plays the game itself, from that move on.

This relies on what `Oracle` promises: no state outside the board.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import chess

from oracle.game import Game
from oracle.notation import Record
from oracle.rules import Oracle
from oracle.variants.variant import Variant

_METHODS = frozenset(name for name in vars(Oracle) if not name.startswith("_"))
# These answer by moving pieces, so their answer is the position that they leave.
_MOVERS = frozenset({"play", "make_move", "castle", "promote", "take_en_passant"})
# These give no single answer to compare, so a variant that overrides one plays the whole game itself.
_UNWATCHABLE = frozenset({"judge", "judge_game", "start", "judge_rest"})


def differing_outputs(game: Game, variants: Sequence[Variant]) -> dict[Variant, str]:
    """Return the output of each variant that disagrees with the true oracle on this game."""
    outputs: dict[Variant, str] = {}
    watched = []
    for variant in variants:
        if _overridden(variant.oracle) & _UNWATCHABLE:
            outputs[variant] = variant.oracle.judge_game(game).output
        else:
            watched.append(variant)

    leader = _Leader(watched)
    board = leader.start()
    truth = leader.judge_rest(board, leader.records_that_count(game)).output

    # Latest first, so that one board serves them all by taking moves back.
    for variant, ply in reversed(leader.departures.items()):
        while len(board.move_stack) > ply:
            board.pop()
        oracle = variant.oracle
        outputs[variant] = oracle.judge_rest(board, oracle.records_that_count(game)).output
    return {variant: outputs[variant] for variant in variants if outputs.get(variant, truth) != truth}


class _Leader(Oracle):
    """The true oracle, noting the ply at which each variant first answers otherwise."""

    def __init__(self, variants: Sequence[Variant]) -> None:
        self.departures: dict[Variant, int] = {}
        self._ply = 0
        followers: dict[str, list[Variant]] = {}
        for variant in variants:
            for method in _overridden(variant.oracle):
                followers.setdefault(method, []).append(variant)
        for method, overriding in followers.items():
            setattr(self, method, self._watch(method, overriding))

    def first_broken(self, board: chess.Board, record: Record) -> int:
        self._ply = len(board.move_stack)
        return super().first_broken(board, record)

    def _watch(self, method: str, variants: Sequence[Variant]) -> Callable[..., Any]:
        """Return the true method, made to put each call to these variants as well."""
        true_method = getattr(self, method)
        queries = [(variant, _as_query(variant.oracle, method)) for variant in variants]
        moves_pieces = method in _MOVERS
        true_answer = _as_query(Oracle(), method)

        def watched(*arguments: Any) -> Any:
            answer = true_answer(*arguments) if moves_pieces else true_method(*arguments)
            for variant, query in queries:
                if variant not in self.departures and query(*arguments) != answer:
                    self.departures[variant] = self._ply
            return true_method(*arguments) if moves_pieces else answer

        return watched


def _as_query(oracle: Oracle, method: str) -> Callable[..., object]:
    """Return the oracle's method as a function that gives an answer and leaves the board as it was."""
    call: Callable[..., object] = getattr(oracle, method)
    if method not in _MOVERS:
        return call

    def position_after(board: chess.Board, move: object) -> object:
        call(board, move)
        return board.fen(en_passant="fen"), board.pop()

    return position_after


def _overridden(oracle: Oracle) -> frozenset[str]:
    changed: type = type(oracle)
    return _overridden_by_class(changed) | _METHODS.intersection(vars(oracle))


@lru_cache(maxsize=1024)
def _overridden_by_class(changed: type) -> frozenset[str]:
    return frozenset(name for name in _METHODS if getattr(changed, name) is not getattr(Oracle, name))
