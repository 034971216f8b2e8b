"""Which work comes next. The order counts batches, not seconds, so that a seed repeats anywhere."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, cycle, islice, repeat, zip_longest
from random import Random
from typing import TypeVar

from fuzz.campaign.batches import (
    Work,
    compare_tables,
    is_forbidden_special_move,
    replay,
    search,
    stage_scenes,
)
from fuzz.generation.endings import endings
from fuzz.generation.scenes import kinds
from fuzz.referee.classifier import SITUATIONS, STAGEABLE
from fuzz.referee.suite import by_turns
from fuzz.search.situations.marks import BREAKS
from fuzz.search.tables import entries
from fuzz.situations.family import SPECIAL_MOVES, Illegal, Legal, Need, Situation

# Each is about half a second's work.
STEPS, SCENES, ENTRIES, REPLAYED = 20, 100, 4000, 250

_SMALL_FAMILY = 8

_Item = TypeVar("_Item")


def chunks(items: Sequence[_Item], size: int) -> list[Sequence[_Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def in_turn(*queues: Iterator[Work]) -> Iterator[Work]:
    """One from each that has any left. A queue that is given twice has two turns."""
    return filter(None, (next(queue, None) for queue in cycle(queues)))


def referee_schedule() -> Iterator[Work]:
    """The tables and the scenes can be finished, so they lead until they are."""
    tables = (partial(compare_tables, start, start + ENTRIES) for start in range(0, len(entries()), ENTRIES))
    scenes = (partial(stage_scenes, each) for each in chunks(first_situations(), SCENES))
    return in_turn(scenes, tables, scenes, repeat(partial(search, STEPS)))


def first_situations() -> list[Situation]:
    """Those that sweeps are slow to reach: a large family of plain moves is a product that they fill."""
    wanted = [
        each
        for each in STAGEABLE
        if each.need < Need.OPTIONAL
        or len(each.family.members) <= _SMALL_FAMILY
        or not set(kinds.SPECIAL).isdisjoint(each.values)
    ]
    return by_turns(Random(0).sample(wanted, len(wanted)), lambda each: each.family)


_MOVEGEN_THEMES = SPECIAL_MOVES | {
    Illegal.KING_IN_CHECK,
    Illegal.PAWN_MOVE,
    Legal.PINS,
    Legal.REPLIES_TO_CHECK,
}
_MOVEGEN_THEMES |= {Legal.KINGS, Legal.CHECKS, Legal.DISCOVERED_CHECKS, Legal.PAWNS}
MOVEGEN_SITUATIONS = [
    each
    for each in SITUATIONS
    if each.theme in _MOVEGEN_THEMES and each.family is not BREAKS and each.need != Need.RULED_OUT
]
"""Marks mean nothing to a move generator, and any position shows how its other pieces move."""


def program_schedule() -> Iterator[Work]:
    """The rarest positions first: families by turns, forbidden special moves, endings; then the search."""
    wanted = [each for each in MOVEGEN_SITUATIONS if each.family.scene]
    wanted = sorted(Random(0).sample(wanted, len(wanted)), key=lambda each: each.need >= Need.OPTIONAL)
    # One colour of each first, since most programs share their code between the two.
    firsts = {(each.family, each.values): each for each in reversed(wanted)}
    ordered = by_turns(
        [each for each in wanted if firsts[each.family, each.values] is each], lambda each: each.family
    )
    ordered += by_turns([each.twin for each in ordered], lambda each: each.family)
    # These cost one position each, so they take every other turn, and come twice: a scene has free choices.
    forbidden = list(filter(is_forbidden_special_move, ordered))
    others = [each for each in ordered if not is_forbidden_special_move(each)]
    ordered = list(filter(None, chain(*zip_longest(others, 2 * forbidden))))
    scenes = (partial(stage_scenes, each) for each in chunks(ordered, SCENES // 4))
    return chain(
        islice(scenes, 1), [partial(replay, list(endings()))], scenes, repeat(partial(search, STEPS // 4))
    )
