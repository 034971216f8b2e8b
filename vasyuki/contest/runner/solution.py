"""A contestant's solution, run on one input or on many."""

import threading
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue

from vasyuki.contest.runner.commands import anchored_command, anchored_environment
from vasyuki.contest.runner.process import Launch, Limits, NotRun, OverMemory, Run, Timeout, run_once

MARGIN = 20
"""Once a solution has hung, a run gets this many times as long as its slowest one that finished."""

_LEAST_SECONDS, _UNTIMED_SECONDS = 0.5, 2
_SAMPLE = 8
"""Inputs of all lengths, of which one must finish for the rest to be run."""


class Solution:
    def __init__(self, launch: Launch, limits: Limits, arguments: Sequence[str]) -> None:
        self.limits = limits
        self.arguments = tuple(arguments)
        """That name it on the command line."""
        self.launch = launch
        self.has_hung = False
        self._slowest: float | None = None

    @classmethod
    def of_command(cls, command: Sequence[str], limits: Limits) -> "Solution":
        """Its relative paths are taken from the current folder."""
        anchored = anchored_command(command)
        return cls(Launch(lambda _: anchored, anchored_environment(command)), limits, ["--", *command])

    def run_all(
        self, inputs: Sequence[bytes], jobs: int, done: Callable[[], None], groups: Sequence[Hashable] = ()
    ) -> list[Run]:
        """Run on every input, `jobs` at a time. `done` is called once for each, in the caller's thread.

        `groups` are for inputs that score all or nothing: once one is lost to a limit, its rest are not run.
        """
        runs: dict[int, Run] = {}
        lost = set[Hashable]()

        def attempt(index: int, stop: threading.Event) -> Run:
            if groups and groups[index] in lost:
                return Run(b"", 0, NotRun())
            limits = replace(self.limits, seconds=self._seconds())
            run = run_once(self.launch, inputs[index], limits, stop)
            is_shortened = isinstance(run.failure, Timeout) and limits != self.limits
            return replace(run, failure=Timeout(limits.seconds, True)) if is_shortened else run

        def take(index: int, run: Run) -> None:
            runs[index] = run
            if not isinstance(run.failure, Timeout | NotRun):
                self._slowest = max(self._slowest or 0, run.seconds)
            if groups and isinstance(run.failure, Timeout | OverMemory):
                lost.add(groups[index])
            self.has_hung |= isinstance(run.failure, Timeout)
            done()

        # The shortest first, so that a solution which is only slow has shown it before it runs out of time.
        order = sorted(range(len(inputs)), key=lambda index: len(inputs[index]))
        while pending := [index for index in order if index not in runs]:
            if self.has_hung and self._slowest is None:
                _run_together(attempt, pending[:: -(1 + len(pending) // _SAMPLE)], jobs, take, False)
                for index in (each for each in pending if each not in runs and self._slowest is None):
                    take(index, Run(b"", 0, NotRun()))
            elif late := _run_together(attempt, pending, jobs, take, self._seconds() == self.limits.seconds):
                # It may be the fault of the runs beside it, so it is rerun alone; if it was, so are the rest.
                if min(jobs, len(pending)) > 1:
                    _run_together(attempt, [late[0]], 1, take, False)
                    jobs = jobs if isinstance(runs[late[0]].failure, Timeout) else 1
                else:
                    take(*late)
        return [runs[index] for index in range(len(inputs))]

    def _seconds(self) -> float:
        lowered = (
            _UNTIMED_SECONDS
            if self._slowest is None
            else max(_LEAST_SECONDS, round(MARGIN * self._slowest, 1))
        )
        return min(lowered, self.limits.seconds) if self.has_hung else self.limits.seconds


def _run_together(
    attempt: Callable[[int, threading.Event], Run],
    indices: Sequence[int],
    jobs: int,
    take: Callable[[int, Run], None],
    until_timeout: bool,
) -> tuple[int, Run] | None:
    """With `until_timeout`, the first run that is out of time ends the rest, and is returned."""
    # Even one run gets a thread: Ctrl-C lands in the main one, so it can never fall between the
    # start of a process and the code that ends it.
    stop, waiting, running = threading.Event(), list(indices)[::-1], dict[Future[Run], int]()
    ready: SimpleQueue[Future[Run]] = SimpleQueue()
    pool = ThreadPoolExecutor(jobs)
    try:
        while waiting or running:
            # None starts ahead of its turn, since each result bears on the next run's limit.
            while waiting and len(running) < jobs:
                future = pool.submit(attempt, index := waiting.pop(), stop)
                running[future] = index
                future.add_done_callback(ready.put)
            index, run = running.pop(future := _next(ready)), future.result()
            if until_timeout and isinstance(run.failure, Timeout):
                return index, run
            take(index, run)
        return None
    finally:
        stop.set()
        pool.shutdown()


def _next(ready: SimpleQueue[Future[Run]]) -> Future[Run]:
    # Windows does not deliver Ctrl-C during a wait, so wait a little at a time.
    while True:
        with suppress(Empty):
            return ready.get(timeout=0.1)
