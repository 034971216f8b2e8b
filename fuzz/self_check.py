"""The test of the campaign itself: plant each mistake in the oracle, and time the search for it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from threading import Event

from fuzz.batches import Batch, batch_seed, run_batch, shrink_disagreement
from fuzz.comparison import Judges
from fuzz.coverage import Coverage
from fuzz.trail import Game
from fuzz.workers import WorkerFailure, Workers
from oracle.variant import Variant


@dataclass(frozen=True)
class Trial:
    mistake: Variant
    seconds: float
    game: Game | None
    """The shrunk game; None if the time ran out."""
    compared: int
    violations: int


def hunt(mistake: Variant, seed: int, seconds: float) -> Trial:
    """Search from nothing, as a campaign does. The search is handed the oracle and no more."""
    judges, coverage = Judges(mistake.oracle), Coverage()
    start = time.monotonic()
    for index in count():
        left = start + seconds - time.monotonic()
        if coverage.examples or left <= 0:
            break
        batch = Batch(judges, coverage, batch_seed(seed, index), left, stop_at_first=True)
        coverage.add(run_batch(batch).coverage)
    spent = time.monotonic() - start
    game = None
    for cause, example in list(coverage.examples.items())[:1]:
        _, game = shrink_disagreement(judges, cause, example)
    return Trial(mistake, spent, game, coverage.compared, coverage.violations)


class SelfCheck:
    """Each hunt has one worker to itself, so its time is that of one core."""

    def __init__(self, mistakes: Sequence[Variant], seed: int, seconds: float) -> None:
        self.mistakes = mistakes
        self.seed = seed
        self.trials: list[Trial] = []
        self.failure: str | None = None
        self.started = time.monotonic()
        self._seconds = seconds

    def run(self, workers: Workers, stop: Event, tick: Callable[[], None] = lambda: None) -> None:
        waiting = list(reversed(self.mistakes))
        try:
            while (waiting or workers.busy) and not stop.is_set():
                while waiting and workers.busy < workers.jobs:
                    workers.start(
                        self.trials.append, self._seconds, hunt, waiting.pop(), self.seed, self._seconds
                    )
                workers.collect()
                tick()
        except WorkerFailure as error:
            self.failure = str(error)
        if stop.is_set():
            self.failure = "a signal stopped the self-check before it had tried every mistake"
        order = [mistake.name for mistake in self.mistakes]
        self.trials.sort(key=lambda trial: order.index(trial.mistake.name))
