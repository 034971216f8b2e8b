"""The work that a worker is given. A batch carries all that it needs, so any machine can run it."""

import gc
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from fuzz.campaign.coverage import Coverage

_Item = TypeVar("_Item")

_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class Work(NamedTuple):
    """Some items, such as games to replay, and the function that goes through them."""

    run: Callable[[Any, Any, int], Iterator[object]]
    """This function takes the items, a coverage and a seed.

    It yields after each item, so that a batch can end on time.
    """
    items: Sequence[object]
    is_replay: bool = False


def chunks(items: Sequence[_Item], size: int) -> list[Sequence[_Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


class BatchResult(NamedTuple):
    new: Coverage[Any, Any]
    items_done: int


@dataclass(frozen=True)
class Batch:
    work: Work
    known: Coverage[Any, Any]
    seed: int
    seconds: float
    stops_at_first: bool = False

    def run(self) -> BatchResult:
        # A batch makes many small objects and few cycles, so the collector's default would run far too often.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        deadline, coverage, items_done = time.monotonic() + self.seconds, self.known.copy(), 0
        for _ in self.work.run(self.work.items, coverage, self.seed):
            items_done += 1
            if time.monotonic() > deadline or (self.stops_at_first and coverage.examples):
                break
        return BatchResult(coverage.since(self.known), items_done)
