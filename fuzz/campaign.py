"""The campaign: replay the corpus, then search until the time is up, and shrink what disagrees."""

import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from threading import Event

from fuzz.batches import SHRINK_SECONDS, Batch, Harvest, batch_seed, run_batch, shrink_disagreement
from fuzz.comparison import Cause, Judges
from fuzz.corpus import Corpus
from fuzz.coverage import Coverage
from fuzz.trail import Game
from fuzz.workers import WorkerFailure, Workers

_REPLAYED_AT_ONCE = 250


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
        self.replayed = 0
        self.failure: str | None = None
        self.stopped_early = False
        self.started = time.monotonic()
        self._deadline = self.started + seconds
        self._handed_out = 0
        self._batches = 0
        self._unshrunk: list[Cause] = []
        self._shrunk: dict[Cause, tuple[Cause, Game]] = {}

    def run(self, workers: Workers, stop: Event, tick: Callable[[], None] = lambda: None) -> None:
        try:
            while not stop.is_set():
                while workers.busy < workers.jobs and self._start_task(workers):
                    pass
                if not workers.busy:
                    return
                workers.collect()
                tick()
        except WorkerFailure as error:
            # A signal to the whole process group ends the workers too, and may reach them first.
            if not stop.wait(0.2):
                self.failure = str(error)
        finally:
            self.stopped_early = stop.is_set()
            self.progress.append((time.monotonic() - self.started, len(self.coverage.seen)))
            if self.corpus:
                for game, _ in self.disagreements().values():
                    self.corpus.keep_finding(game)

    @property
    def status(self) -> str:
        coverage = self.coverage
        rate = coverage.violations / max(time.monotonic() - self.started, 0.1)
        return f"{rate:,.0f} violations/s, {len(coverage.seen):,} situations, {len(coverage.examples)} found"

    def disagreements(self) -> dict[Cause, tuple[Game, int]]:
        """The shortest game and the count for each cause."""
        shrunk = {
            cause: self._shrunk.get(cause, (cause, game)) for cause, game in self.coverage.examples.items()
        }
        causes = {cause for cause, _ in shrunk.values()}
        games: dict[Cause, Game] = {}
        counts: Counter[Cause] = Counter()
        for first_seen, (cause, game) in shrunk.items():
            # A bug that shows on ordinary moves explains the same trouble with special ones.
            general = Cause(cause.subject) if Cause(cause.subject) in causes else cause
            counts[general] += self.coverage.disagreements[first_seen]
            if general == cause:
                games[cause] = min(games.get(cause, game), game, key=len)
        return {cause: (games[cause], counts[cause]) for cause in sorted(games)}

    def _start_task(self, workers: Workers) -> bool:
        if self._unshrunk:
            cause = self._unshrunk.pop()
            arguments = self.judges, cause, self.coverage.examples[cause]
            workers.start(partial(self._take_shrunk, cause), SHRINK_SECONDS, shrink_disagreement, *arguments)
            return True
        left = self._deadline - time.monotonic()
        # Starting a worker takes a moment; even the shortest campaign compares something.
        if left <= 0 and self._batches:
            return False
        stored = tuple(self.stored[self._handed_out : self._handed_out + _REPLAYED_AT_ONCE])
        if not stored and self.replayed < len(self.stored):
            return False
        self._handed_out += len(stored)
        batch = Batch(
            self.judges, self.coverage.copy(), batch_seed(self.seed, self._batches), max(left, 0.1), stored
        )
        self._batches += 1
        workers.start(self._take_harvest, min(left, 10), run_batch, batch)
        return True

    def _take_harvest(self, harvest: Harvest) -> None:
        coverage = self.coverage
        reached, replaying = len(coverage.seen), self.replayed < len(self.stored)
        self._unshrunk += [cause for cause in harvest.coverage.examples if cause not in coverage.examples]
        coverage.add(harvest.coverage)
        self.replayed += harvest.replayed
        if len(coverage.seen) > reached:
            self.progress.append((time.monotonic() - self.started, len(coverage.seen)))
        # Until the replay is over, a file may hold a better game than any seen so far.
        if self.corpus and self.replayed == len(self.stored):
            changed = coverage.games if replaying else harvest.coverage.games
            self.corpus.keep({name: coverage.games[name] for name in changed})

    def _take_shrunk(self, first_seen: Cause, shrunk: tuple[Cause, Game]) -> None:
        self._shrunk[first_seen] = shrunk
        if self.corpus:
            self.corpus.keep_finding(shrunk[1])
