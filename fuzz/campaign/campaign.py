"""The campaign: replay the corpus and search until the time is up, and shrink what differs."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from threading import Event

from fuzz.campaign.batches import (
    Batch,
    BatchResult,
    Work,
    replay,
    run_batch,
    shrink_difference,
    shrink_seconds,
)
from fuzz.campaign.corpus import Corpus
from fuzz.campaign.findings import Finding, merged
from fuzz.campaign.schedule import REPLAYED, chunks
from fuzz.campaign.workers import Task, Workers
from fuzz.search.coverage import Coverage
from fuzz.subjects.causes import Cause
from fuzz.subjects.subject import Difference, Subject
from oracle.game import Game
from vasyuki import VasyukiError

_SHORTEST_BATCH, _LONGEST_BATCH = 0.1, 10
"""In seconds. Starting a worker takes a moment, and even the shortest campaign compares something."""

_DRAWN_SHARE = 0.1
"""Of the time, for the games that Hypothesis draws."""

_REPLAYS_A_TURN = 2
"""Batches of the corpus for each one of new work, so that a short run does some of both."""

_MOST_SHRUNK = 60
_OVERTIME_SECONDS = 20
"""For shrinking what was found, once the time is up."""


class Campaign:
    def __init__(
        self,
        subject: Subject,
        schedule: Iterator[Work],
        seed: int,
        seconds: float,
        corpus: Corpus | None = None,
        drawn: Work | None = None,
        stop_at_first: bool = False,
    ) -> None:
        self.subject, self.seed, self.corpus = subject, seed, corpus
        self.coverage = Coverage()
        self.progress: list[tuple[float, int]] = []
        """Situations reached, by seconds from the start."""
        self.stored = corpus.games if corpus else []
        self.replayed = 0
        self.searched = False
        self.failure: VasyukiError | None = None
        self.stopped_early = False
        self.started = time.monotonic()
        self.first_found: float | None = None
        """In seconds from the start."""
        self._schedule, self._drawn, self._stop_at_first = schedule, drawn, stop_at_first
        self._deadline = self.started + seconds
        self._replays = chunks(self.stored, REPLAYED)
        self._batches = 0
        self._seconds = {True: 0.0, False: 0.0}
        """Spent by the workers on drawn games, and on the rest."""
        self._is_drawing = False
        self._known: set[Cause] = set()
        self._unshrunk: list[Cause] = []
        self._shrunk: dict[Cause, Difference] = {}

    def run(self, workers: Workers, stop: Event, tick: Callable[[], None] = lambda: None) -> "Campaign":
        self.failure = workers.run(self._next_task, stop, tick)
        self.stopped_early = stop.is_set()
        self.progress.append((time.monotonic() - self.started, len(self.coverage.seen)))
        if self.corpus:
            for finding in self.findings():
                if finding.difference.is_in_game:
                    self.corpus.keep_finding(finding.difference.game)
            self.failure = self.failure or self.corpus.failure
        return self

    @property
    def share_done(self) -> float:
        return (time.monotonic() - self.started) / (self._deadline - self.started)

    def findings(self) -> list[Finding]:
        examples, counts = self.coverage.examples, self.coverage.differences
        return merged(
            Finding(
                self._shrunk.get(each, examples[each]),
                counts[each],
                each in self._known,
                self.coverage.found_at[each],
            )
            for each in examples
        )

    def _next_task(self) -> Task | None:
        left = self._deadline - time.monotonic()
        if self._unshrunk and len(self._shrunk) < _MOST_SHRUNK and left > -_OVERTIME_SECONDS:
            cause = self._unshrunk.pop(0)
            self._shrunk[cause] = example = self.coverage.examples[cause]
            return Task(
                partial(shrink_difference, self.subject, example),
                shrink_seconds(self.subject),
                partial(self._take_shrunk, cause),
            )
        if (left <= 0 and self._batches) or (self._stop_at_first and self.coverage.examples):
            return None
        seconds = min(max(left, _SHORTEST_BATCH), _LONGEST_BATCH)
        if (
            self._drawn
            and not self._is_drawing
            and self._seconds[True] < _DRAWN_SHARE * sum(self._seconds.values())
        ):
            self._is_drawing = True
            return self._task(self._drawn, int(1000 * self._seconds[False]), seconds, self._take_drawn)
        self._batches += 1
        if self._replays and self._batches % (_REPLAYS_A_TURN + 1):
            games = self._replays.pop(0)
            return self._task(
                partial(replay, games), self._batches, seconds, partial(self._take_replayed, games)
            )
        return self._task(next(self._schedule), self._batches, seconds, self._take_searched)

    def _task(self, work: Work, index: int, seconds: float, done: Callable[[BatchResult], None]) -> Task:
        # Not the sum of the two, or tonight's campaign would repeat the batches of one with a nearby seed.
        batch = Batch(
            self.subject, self.coverage.copy(), self.seed << 32 | index, seconds, work, self._stop_at_first
        )
        return Task(partial(run_batch, batch), seconds, done)

    def _take_drawn(self, result: BatchResult) -> None:
        self._is_drawing = False
        self._seconds[True] += result.seconds
        self._take(result.new)

    def _take_searched(self, result: BatchResult) -> None:
        self.searched = True
        self._seconds[False] += result.seconds
        self._take(result.new)

    def _take_replayed(self, games: Sequence[Game], result: BatchResult) -> None:
        assert self.corpus
        self.replayed += result.steps
        self._replays[:0] = chunks(games[result.steps :], REPLAYED)
        self._known.update(
            cause for cause, found in result.new.examples.items() if self.corpus.shows(found.game)
        )
        self._take(result.new)

    def _take(self, new: Coverage) -> None:
        coverage, reached = self.coverage, len(self.coverage.seen)
        self._unshrunk += [cause for cause in new.examples if cause not in coverage.examples]
        coverage.add(new)
        if coverage.examples and self.first_found is None:
            self.first_found = time.monotonic() - self.started
        if len(coverage.seen) > reached:
            self.progress.append((time.monotonic() - self.started, len(coverage.seen)))
        # Until the replay is over, a file may hold a better game than any seen so far.
        if self.corpus:
            self.corpus.keep(coverage.games, may_replace=self.replayed == len(self.stored))

    def _take_shrunk(self, cause: Cause, shrunk: Difference) -> None:
        self._shrunk[cause] = shrunk
