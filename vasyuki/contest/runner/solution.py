"""A contestant's solution, run on one input or on many."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue

from vasyuki.contest.runner.commands import anchored_command, anchored_environment
from vasyuki.contest.runner.process import Run, Timeout, run_once

CONFIRMATIONS = 3


class Solution:
    """A command, whose relative paths are taken from the current folder, and its limit of wall time."""

    def __init__(self, command: Sequence[str], limit: float) -> None:
        self.command = tuple(command)
        self.limit = limit
        self._anchored = anchored_command(command)
        self._environment = anchored_environment(command)

    def run(self, data: bytes) -> Run:
        """Run alone on one input."""
        return self._run_together([data], 1, lambda run: None)[0]

    def run_all(self, inputs: Sequence[bytes], jobs: int, done: Callable[[], None]) -> list[Run]:
        """Run on every input, `jobs` at a time. `done` is called once for each, in the caller's thread.

        A time-out may be the fault of the runs beside it, so it is rerun alone. The one exception is a
        solution that finished on no input at all, not even alone on the few shortest: it simply hangs.
        """
        crowded = min(jobs, len(inputs)) > 1

        def is_doubtful(run: Run) -> bool:
            return crowded and isinstance(run.failure, Timeout)

        runs = self._run_together(inputs, jobs, lambda run: None if is_doubtful(run) else done())
        doubtful = [index for index, run in enumerate(runs) if is_doubtful(run)]
        never_finished = len(doubtful) == len(runs)
        for reruns, index in enumerate(sorted(doubtful, key=lambda index: len(inputs[index]))):
            if never_finished and reruns >= CONFIRMATIONS:
                runs[index] = replace(runs[index], failure=Timeout(self.limit, rerun_skipped=True))
            else:
                runs[index] = self.run(inputs[index])
                never_finished &= isinstance(runs[index].failure, Timeout)
            done()
        return runs

    def _run_together(self, inputs: Sequence[bytes], jobs: int, finished: Callable[[Run], None]) -> list[Run]:
        # Even one run gets a thread: Ctrl-C lands in the main one, so it can never fall between the
        # start of a process and the code that ends it.
        stop = threading.Event()
        ready: SimpleQueue[Future[Run]] = SimpleQueue()
        pool = ThreadPoolExecutor(jobs)
        try:
            futures = [
                pool.submit(run_once, self._anchored, self._environment, data, self.limit, stop)
                for data in inputs
            ]
            for future in futures:
                future.add_done_callback(ready.put)
            for _ in futures:
                finished(_next(ready).result())
            return [future.result() for future in futures]
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def _next(ready: SimpleQueue[Future[Run]]) -> Future[Run]:
    # Windows does not deliver Ctrl-C during a wait, so wait a little at a time.
    while True:
        with suppress(Empty):
            return ready.get(timeout=0.1)
