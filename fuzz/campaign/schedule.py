"""Which work comes next. The order counts batches, not seconds, so that a seed repeats anywhere."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle, repeat
from random import Random
from typing import TypeVar

from fuzz.campaign.batches import Work, compare_tables, search, stage_scenes
from fuzz.generation.scenes import kinds
from fuzz.search.situations.family import Need, Situation
from fuzz.search.staging import STAGEABLE
from fuzz.search.suite import by_turns
from fuzz.search.tables import entries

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
