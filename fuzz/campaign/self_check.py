"""The test of the campaign itself: plant each mistake in the oracle, and time the search for it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from threading import Event

from fuzz.campaign.batches import Batch, batch_seed, run_batch, shrink_disagreement
from fuzz.campaign.workers import Task, WorkerFailure, Workers
from fuzz.search.coverage import Coverage
from fuzz.subjects.referee import Judges
from oracle.game import Game
from oracle.variants.variant import Variant


@dataclass(frozen=True)
class Trial:
    mistake: Variant
    seconds: float
    game: Game | None
    """The shrunk game; None if the time ran out."""
    compared: int
    violations: int


def search_for(mistake: Variant, seed: int, seconds: float) -> Trial:
    """Search from nothing, as a campaign does. The search is handed the oracle and no more."""
    judges, coverage = Judges(mistake.oracle), Coverage()
    start = time.monotonic()
    for index in count():
        left = start + seconds - time.monotonic()
        if coverage.examples or left <= 0:
            break
        batch = Batch(judges, coverage, batch_seed(seed, index), left, stop_at_first=True)
        coverage.add(run_batch(batch))
    spent = time.monotonic() - start
    game = None
    for cause, example in list(coverage.examples.items())[:1]:
        _, game = shrink_disagreement(judges, cause, example)
    return Trial(mistake, spent, game, coverage.compared, coverage.violations)


class SelfCheck:
    """Each search has one worker to itself, so its time is that of one core."""

    def __init__(self, mistakes: Sequence[Variant], seed: int, seconds: float) -> None:
        self.mistakes = mistakes
        self.seed = seed
        self.trials: list[Trial] = []
        self.failure: WorkerFailure | None = None
        self._seconds = seconds

    def run(self, workers: Workers, stop: Event, tick: Callable[[], None] = lambda: None) -> None:
        searches = (partial(search_for, mistake, self.seed, self._seconds) for mistake in self.mistakes)
        tasks = (Task(search, self._seconds, self.trials.append) for search in searches)
        self.failure = workers.run(lambda: next(tasks, None), stop, tick)
        order = [mistake.name for mistake in self.mistakes]
        self.trials.sort(key=lambda trial: order.index(trial.mistake.name))
