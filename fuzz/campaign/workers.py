"""Where batches run: on local processes or on a Dask cluster."""

import logging
import multiprocessing
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager, suppress
from enum import Enum
from typing import Any, NamedTuple

from vasyuki import VasyukiError
from vasyuki.contest.process_pool import Refusal as PoolRefusal
from vasyuki.contest.process_pool import process_pool, usable_cores

GRACE_SECONDS = 60
"""A task may overrun its own time by this much before its worker counts as hung."""

_TICK_SECONDS = 0.2
"""No wait is longer than this, so the answer to a signal is never delayed by more."""

_DASK_SECONDS = 10


class Refusal(Enum):
    LATE = "a worker has not answered for {seconds} s past the time of its batch"
    DIED = "a worker died or failed: {kind}: {error}"
    NO_DASK = '--scheduler needs Dask: in the checkout, run pip install ".[dask]"'
    NO_SCHEDULER = "no Dask scheduler with a worker answers at {address}: {error}"
    SCHEDULER_LOST = "the connection to the Dask scheduler at {address} is lost"
    WORKER_LOST = "the Dask worker {address} has left the cluster"


class WorkerFailure(VasyukiError):
    """A worker died, hung or could not be reached. What it was comparing is unknown, so this is no pass."""


class Task(NamedTuple):
    work: Callable[[], Any]
    seconds: float
    done: Callable[[Any], None]
    """This function is given the result, in the caller's thread."""


class Workers(NamedTuple):
    submit: Callable[[Callable[[], Any]], "Future[Any]"]
    jobs: int
    check: Callable[[], None] = lambda: None
    """This function raises WorkerFailure if a worker is lost."""

    def run(
        self, next_task: Callable[[], Task | None], stop: threading.Event, tick: Callable[[], None]
    ) -> VasyukiError | None:
        """Keep every worker busy until no task is left, `stop` is set or a worker fails."""
        running: dict[Future[Any], tuple[Task, float]] = {}
        # A wait counts for no more than it should have taken, so a paused program blames no worker.
        waited = 0.0
        try:
            while not stop.is_set():
                while len(running) < self.jobs:
                    task = next_task()
                    if task is None:
                        break
                    with self._failures_named():
                        running[self.submit(task.work)] = task, waited + task.seconds + GRACE_SECONDS
                if not running:
                    break
                start = time.monotonic()
                finished, _ = wait(running, _TICK_SECONDS, FIRST_COMPLETED)
                waited += min(time.monotonic() - start, _TICK_SECONDS)
                self.check()
                for future in finished:
                    with self._failures_named():
                        result = future.result()
                    running.pop(future)[0].done(result)
                if any(waited > due for _, due in running.values()):
                    raise WorkerFailure(Refusal.LATE, seconds=GRACE_SECONDS)
                tick()
        except VasyukiError as failure:
            # A signal to the whole process group ends the workers too, and may reach them first.
            return None if stop.wait(_TICK_SECONDS) else failure
        return None

    @contextmanager
    def _failures_named(self) -> Iterator[None]:
        try:
            yield
        except VasyukiError:
            raise
        except Exception as error:
            self.check()
            raise WorkerFailure(Refusal.DIED, kind=type(error).__name__, error=error) from error


def _at_once(work: Callable[[], Any]) -> "Future[Any]":
    future: Future[Any] = Future()
    future.set_result(work())
    return future


IN_THIS_PROCESS = Workers(_at_once, 1)


@contextmanager
def local_workers(jobs: int | None) -> Iterator[Workers]:
    jobs = jobs or usable_cores()
    others = set(multiprocessing.active_children())
    with process_pool(jobs) as pool:
        processes = set(multiprocessing.active_children()) - others

        def check() -> None:
            # The pool would start another, and a batch that the dead one had just taken would be lost.
            for process in processes:
                if process.exitcode is not None:
                    raise WorkerFailure(PoolRefusal.EXITED, code=process.exitcode)

        yield Workers(pool.schedule, jobs, check)


@contextmanager
def dask_workers(address: str, jobs: int | None) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise WorkerFailure(Refusal.NO_DASK) from None
    # Dask logs a traceback for each loss, and the report names the cause.
    logging.disable(logging.ERROR)
    try:
        client: Any = Client(address, timeout=_DASK_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        client.wait_for_workers(1, timeout=_DASK_SECONDS)
        threads = client.nthreads()
    except (OSError, ValueError) as error:
        raise WorkerFailure(Refusal.NO_SCHEDULER, address=address, error=error) from None

    def check() -> None:
        try:
            present = client.nthreads(callback_timeout=_DASK_SECONDS) if client.status == "running" else None
        except Exception:
            present = None
        if present is None:
            raise WorkerFailure(Refusal.SCHEDULER_LOST, address=address)
        # Dask would quietly run a dead worker's batch again elsewhere, or wait for it.
        if lost := threads.keys() - present.keys():
            raise WorkerFailure(Refusal.WORKER_LOST, address=min(lost))

    try:
        yield Workers(client.get_executor(pure=False).submit, jobs or sum(threads.values()), check)
    finally:
        # With the scheduler gone this fails too, and the report has that cause already.
        with suppress(Exception):
            client.close(timeout=_DASK_SECONDS)
