"""Which work comes next. The order counts batches, not seconds, so that a seed repeats anywhere."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle, repeat
from random import Random
from typing import TypeVar

from fuzz.campaign.batches import Work, compare_tables, search, stage_scenes
from fuzz.search.situations.family import Need
from fuzz.search.staging import STAGEABLE
from fuzz.search.suite import strongest_first
from fuzz.search.tables import entries

# Each is about half a second's work.
STEPS, SCENES, ENTRIES, REPLAYED = 20, 100, 4000, 250

_Item = TypeVar("_Item")


def chunks(items: Sequence[_Item], size: int) -> list[Sequence[_Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def in_turn(*queues: Iterator[_Item]) -> Iterator[_Item]:
    """One from each, for as long as the last one lasts. A queue that is given twice has two turns."""
    for queue in cycle(queues):
        yield from filter(None, [next(queue, None)])


def referee_schedule() -> Iterator[Work]:
    """The tables and the required situations can be finished, so they lead until they are."""
    tables = (partial(compare_tables, start, start + ENTRIES) for start in range(0, len(entries()), ENTRIES))
    required = [each for each in STAGEABLE if each.need < Need.OPTIONAL]
    required = strongest_first(Random(0).sample(required, len(required)))
    scenes = (partial(stage_scenes, each) for each in chunks(required, SCENES))
    return in_turn(scenes, tables, repeat(partial(search, STEPS)))
