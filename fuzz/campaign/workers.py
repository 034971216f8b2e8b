"""Where batches run: local processes or a Dask cluster, each as a `concurrent.futures` executor."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from enum import Enum
from typing import Any, NamedTuple

import psutil

from vasyuki import VasyukiError

GRACE_SECONDS = 60
"""How far a task may overrun its own time before its worker counts as hung."""

_SIGNAL_SECONDS = 0.2
"""The longest wait that may delay the answer to a signal."""


class Refusal(Enum):
    LATE = "a worker is {seconds} s late with its batch; a judge may be in a loop"
    DIED = "a worker died or failed: {kind}: {error}"
    NO_DASK = '--scheduler needs Dask: in the checkout, run pip install ".[dask]"'
    NO_SCHEDULER = "no Dask scheduler with a worker answers at {address}: {error}"


class WorkerFailure(VasyukiError):
    """A worker died, hung or could not be reached. What it was comparing is unknown, so this is no pass."""


class Task(NamedTuple):
    work: Callable[[], Any]
    seconds: float
    done: Callable[[Any], None]
    """Takes the result, in the caller's thread."""


class Workers:
    def __init__(self, executor: Executor, jobs: int, check: Callable[[], None] = lambda: None) -> None:
        self.jobs = jobs
        self._executor = executor
        self._check = check

    def run(
        self, next_task: Callable[[], Task | None], stop: threading.Event, tick: Callable[[], None]
    ) -> WorkerFailure | None:
        """Keep every worker busy until no task is left, `stop` is set or a worker fails."""
        running: dict[Future[Any], tuple[Task, float]] = {}
        try:
            while not stop.is_set():
                while len(running) < self.jobs and (task := next_task()):
                    with _as_worker_failure():
                        running[self._executor.submit(task.work)] = task, time.monotonic() + task.seconds
                if not running:
                    break
                finished, _ = wait(running, _SIGNAL_SECONDS, FIRST_COMPLETED)
                for future in finished:
                    with _as_worker_failure():
                        self._check()
                        result = future.result()
                    running.pop(future)[0].done(result)
                if not finished and any(
                    time.monotonic() > due + GRACE_SECONDS for _, due in running.values()
                ):
                    raise WorkerFailure(Refusal.LATE, seconds=GRACE_SECONDS)
                tick()
        except WorkerFailure as failure:
            # A signal to the whole process group ends the workers too, and may reach them first.
            return None if stop.wait(_SIGNAL_SECONDS) else failure
        return None


@contextmanager
def _as_worker_failure() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise WorkerFailure(Refusal.DIED, kind=type(error).__name__, error=error) from error


def usable_cores() -> int:
    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1


@contextmanager
def local_workers(jobs: int | None) -> Iterator[Workers]:
    jobs = jobs or usable_cores()
    with process_pool(jobs) as pool:
        yield Workers(pool, jobs)


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    """Processes that are gone when the block is left, in whatever way."""
    # Windows can wait on no more processes than this.
    jobs = min(jobs, 61) if os.name == "nt" else jobs
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), initializer=_serve_parent)
    try:
        # Ctrl-C reaches the whole process group. Workers born while it is ignored ignore it from the start.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(jobs):
                pool.submit(time.sleep, 0.01)
        finally:
            signal.signal(signal.SIGINT, handler)
        yield pool
    finally:
        for child in set(multiprocessing.active_children()) - others:
            child.kill()
        pool.shutdown(cancel_futures=True)


def _serve_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()


@contextmanager
def dask_workers(address: str, jobs: int | None) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise WorkerFailure(Refusal.NO_DASK) from None
    try:
        client: Any = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
        client.wait_for_workers(1, timeout=10)
    except (OSError, ValueError) as error:
        raise WorkerFailure(Refusal.NO_SCHEDULER, address=address, error=error) from None
    with client:
        threads = client.nthreads()

        def check() -> None:
            # Dask would quietly run a dead worker's batch again elsewhere.
            if lost := threads.keys() - client.nthreads().keys():
                raise ConnectionError(f"{min(lost)} has left the cluster")

        executor = client.get_executor(pure=False)
        try:
            yield Workers(executor, jobs or sum(threads.values()), check)
        finally:
            executor.shutdown(wait=False)
