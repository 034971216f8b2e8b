"""A contestant's program, run on many inputs at once."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import cached_property

from vasyuki.contest.cache import Cache, digest
from vasyuki.contest.runner.runs import Launch, Limits, Run
from vasyuki.contest.runner.supervised import Supervised
from vasyuki.contest.runner.supervisor.terms import Fault

OnRun = Callable[[Run], None]

_NOT_RUN = Run(fault=Fault.NOT_RUN)


class Solution:
    """A solution runs a program on the inputs that `cache` has no run for. It must be closed after use.

    `identity` names all that decides what the program does. `launch` is called only if a run is needed,
    since it may have to build the program.
    """

    def __init__(
        self, launch: Callable[[], Launch], limits: Limits, jobs: int, cache: Cache, identity: str = ""
    ) -> None:
        self.limits, self.jobs = limits, jobs
        self._get_launch, self._cache = launch, cache
        self._identity = digest(identity, limits)
        self._supervisors: list[Supervised] = []
        self._threads: ThreadPoolExecutor | None = None

    @cached_property
    def _launch(self) -> Launch:
        return self._get_launch()

    def run_all(
        self, inputs: Sequence[bytes], on_run: OnRun = lambda run: None, groups: Sequence[Hashable] = ()
    ) -> list[Run]:
        """Return the run on each input. `on_run` is called once for each, in the caller's thread.

        `groups` are for inputs that score all or nothing. Once a run is lost to time or memory, the later
        inputs of its group are not run.
        """
        groups = groups or range(len(inputs))
        waiting = _taking_turns(groups)[::-1]
        runs: dict[int, Run] = {}
        running: dict[Future[Run], tuple[int, Supervised]] = {}
        first_loss: dict[Hashable, int] = {}

        def is_needless(index: int) -> bool:
            return index > first_loss.get(groups[index], index)

        def take(index: int, run: Run) -> None:
            runs[index] = run
            if run.is_lost_to_a_limit and not is_needless(index):
                first_loss[groups[index]] = index
            on_run(run)

        in_doubt: list[int] = []
        while waiting or running or in_doubt:
            if in_doubt and not running:
                # The runs beside it may have taken the memory or the disk, so this time it runs alone.
                index = in_doubt.pop()
                future, _ = self._start(inputs[index], busy=[])
                take(index, self._finish(inputs[index], future))
            elif waiting and not in_doubt and len(running) < self.jobs:
                index = waiting.pop()
                stored = _NOT_RUN if is_needless(index) else self._cache.get(self._key(inputs[index]))
                if isinstance(stored, Run):
                    take(index, stored)
                else:
                    future, supervised = self._start(inputs[index], [busy for _, busy in running.values()])
                    running[future] = index, supervised
            else:
                # Windows does not deliver Ctrl-C during a wait, so the wait is short.
                for future in wait(running, 0.1, FIRST_COMPLETED).done:
                    index, _ = running.pop(future)
                    if future.result().is_in_doubt:
                        in_doubt.append(index)
                    else:
                        take(index, self._finish(inputs[index], future))
        # A run that had started before its group was lost is dropped too, so that timing changes no result.
        return [_NOT_RUN if is_needless(index) else runs[index] for index in range(len(inputs))]

    def close(self) -> None:
        """End all the solution's processes. It may be run again afterwards."""
        for supervised in self._supervisors:
            supervised.stop()
        for supervised in self._supervisors:
            supervised.close()
        if self._threads:
            self._threads.shutdown()
        self._supervisors, self._threads = [], None

    def _start(self, data: bytes, busy: list[Supervised]) -> tuple[Future[Run], Supervised]:
        idle = [other for other in self._supervisors if other.is_alive and other not in busy]
        if not idle:
            idle.append(Supervised(self._launch, self.limits))
            self._supervisors += idle
        self._threads = self._threads or ThreadPoolExecutor(self.jobs)
        return self._threads.submit(idle[0].run, data), idle[0]

    def _finish(self, data: bytes, future: Future[Run]) -> Run:
        run = future.result()
        self._cache.put_run(self._key(data), run)
        return run

    def _key(self, data: bytes) -> str:
        return digest(self._identity, data)


def _taking_turns(groups: Sequence[Hashable]) -> list[int]:
    """Return the first index of each group, then the second of each, and so on.

    In this order, runs that go side by side are seldom of one group, so a hang is waited for once a group.
    """
    seen = Counter[Hashable]()
    turns = []
    for group in groups:
        turns.append(seen[group])
        seen[group] += 1
    return sorted(range(len(groups)), key=turns.__getitem__)
