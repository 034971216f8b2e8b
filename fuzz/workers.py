"""Where batches run: local processes or a Dask cluster, each as a `concurrent.futures` executor."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from typing import Any

import psutil

from vasyuki import VasyukiError

GRACE_SECONDS = 60
"""How far a task may overrun its own time before its worker counts as hung."""


class WorkerFailure(VasyukiError):
    """A worker died, hung or could not be reached. What it was comparing is unknown, so this is no pass."""


class Workers:
    """Runs tasks, and hands each result to its callback in the caller's thread."""

    def __init__(self, executor: Executor, jobs: int, check: Callable[[], None] = lambda: None) -> None:
        self.jobs = jobs
        self._executor = executor
        self._check = check
        self._running: dict[Future[Any], tuple[float, Callable[[Any], None]]] = {}

    @property
    def busy(self) -> int:
        return len(self._running)

    def start(
        self, done: Callable[[Any], None], seconds: float, task: Callable[..., Any], *arguments: Any
    ) -> None:
        with _as_worker_failure():
            future = self._executor.submit(task, *arguments)
        self._running[future] = time.monotonic() + seconds + GRACE_SECONDS, done

    def collect(self) -> None:
        """Wait a moment for results: no longer, so that the caller can heed a signal."""
        finished, _ = wait(self._running, timeout=0.1, return_when=FIRST_COMPLETED)
        for future in finished:
            with _as_worker_failure():
                self._check()
                result = future.result()
            self._running.pop(future)[1](result)
        if not finished and any(time.monotonic() > limit for limit, _ in self._running.values()):
            raise WorkerFailure(
                f"a worker is {GRACE_SECONDS} s late with its batch; a judge may be in a loop"
            )


@contextmanager
def _as_worker_failure() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise WorkerFailure(f"a worker died or failed: {type(error).__name__}: {error}") from error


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
        raise WorkerFailure('--scheduler needs Dask: in the checkout, run pip install ".[dask]"') from None
    try:
        client: Any = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
        client.wait_for_workers(1, timeout=10)
    except (OSError, ValueError) as error:
        raise WorkerFailure(f"no Dask scheduler with a worker answers at {address}: {error}") from None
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
