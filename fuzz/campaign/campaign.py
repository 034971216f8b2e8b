"""The campaign: replay the corpus, then search until the time is up, and shrink what disagrees."""

import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from threading import Event

from fuzz.campaign.batches import (
    SHRINK_SECONDS,
    Batch,
    batch_seed,
    in_general,
    run_batch,
    shrink_disagreement,
)
from fuzz.campaign.corpus import Corpus
from fuzz.campaign.workers import Task, WorkerFailure, Workers
from fuzz.search.coverage import Coverage
from fuzz.subjects.causes import Cause
from fuzz.subjects.referee import Judges, JudgesDiffer
from oracle.game import Game

_REPLAYED_AT_ONCE = 250
_SHORTEST_BATCH, _LONGEST_BATCH = 0.1, 10
"""In seconds. Starting a worker takes a moment, and even the shortest campaign compares something."""


class Campaign:
    def __init__(
        self, seed: int, seconds: float, corpus: Corpus | None = None, judges: Judges | None = None
    ) -> None:
        self.seed = seed
        self.judges = judges or Judges()
        self.corpus = corpus
        self.coverage = Coverage()
        self.progress: list[tuple[float, int]] = []
        """Situations reached, by seconds from the start."""
        self.stored = corpus.games if corpus else []
        self.failure: WorkerFailure | None = None
        self.stopped_early = False
        self.started = time.monotonic()
        self._deadline = self.started + seconds
        self._handed_out = 0
        self._batches = 0
        self._unshrunk: list[Cause] = []
        self._shrunk: dict[Cause, tuple[Cause, Game]] = {}

    def run(self, workers: Workers, stop: Event, tick: Callable[[], None] = lambda: None) -> None:
        self.failure = workers.run(self._next_task, stop, tick)
        self.stopped_early = stop.is_set()
        self.progress.append((time.monotonic() - self.started, len(self.coverage.seen)))
        if self.corpus:
            for finding in self.findings():
                self.corpus.keep_finding(finding.game)

    def findings(self) -> list[JudgesDiffer]:
        """One for each cause, with its shortest game."""
        shrunk = {
            cause: self._shrunk.get(cause, (cause, game)) for cause, game in self.coverage.examples.items()
        }
        causes = {cause for cause, _ in shrunk.values()}
        games: dict[Cause, Game] = {}
        counts: Counter[Cause] = Counter()
        for first_seen, (cause, game) in shrunk.items():
            # A bug that shows on ordinary moves explains the same trouble with special ones.
            general = in_general(cause) if in_general(cause) in causes else cause
            counts[general] += self.coverage.disagreements[first_seen]
            if general == cause:
                games[cause] = min(games.get(cause, game), game, key=len)
        return [self.judges.finding(cause, games[cause], counts[cause]) for cause in sorted(games, key=repr)]

    def _next_task(self) -> Task | None:
        if self._unshrunk:
            cause = self._unshrunk.pop()
            work = partial(shrink_disagreement, self.judges, cause, self.coverage.examples[cause])
            return Task(work, SHRINK_SECONDS, partial(self._take_shrunk, cause))
        left = self._deadline - time.monotonic()
        stored = tuple(self.stored[self._handed_out : self._handed_out + _REPLAYED_AT_ONCE])
        if (left <= 0 and self._batches) or (not stored and self.coverage.replayed < len(self.stored)):
            return None
        seed, seconds = batch_seed(self.seed, self._batches), min(max(left, _SHORTEST_BATCH), _LONGEST_BATCH)
        self._handed_out += len(stored)
        self._batches += 1
        batch = Batch(self.judges, self.coverage.copy(), seed, seconds, stored)
        return Task(partial(run_batch, batch), seconds, self._take_batch)

    def _take_batch(self, new: Coverage) -> None:
        coverage = self.coverage
        reached = len(coverage.seen)
        self._unshrunk += [cause for cause in new.examples if cause not in coverage.examples]
        coverage.add(new)
        if len(coverage.seen) > reached:
            self.progress.append((time.monotonic() - self.started, len(coverage.seen)))
        # Until the replay is over, a file may hold a better game than any seen so far.
        if self.corpus and coverage.replayed == len(self.stored):
            self.corpus.keep(
                {each: coverage.games[each] for each in (coverage if new.replayed else new).games}
            )

    def _take_shrunk(self, first_seen: Cause, shrunk: tuple[Cause, Game]) -> None:
        self._shrunk[first_seen] = shrunk
        if self.corpus:
            self.corpus.keep_finding(shrunk[1])
