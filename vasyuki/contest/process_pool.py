"""Worker processes of our own, to use every core."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

import psutil
from pebble import ProcessExpired, ProcessPool

from vasyuki.contest.processes import kill_all, kill_tree
from vasyuki.contest.signals import signals_ignored
from vasyuki.referee.errors import VasyukiError


class Refusal(Enum):
    EXITED = "a worker died, with exit code {code}"


def usable_cores() -> int:
    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1


@contextmanager
def process_pool(jobs: int) -> Iterator[ProcessPool]:
    """Open a pool whose processes are gone, with all that they started, however the block is left.

    The standard library's pool waits for ever if a worker ends in the middle of a message.
    """
    others = set(multiprocessing.active_children())
    pool = ProcessPool(jobs, initializer=_serve_parent, context=multiprocessing.get_context("spawn"))
    try:
        # Ctrl-C reaches the whole process group. Workers born while it is ignored ignore it from the start.
        with signals_ignored([signal.SIGINT]):
            pool.schedule(int)
        yield pool
    except ProcessExpired as error:
        raise VasyukiError(Refusal.EXITED, code=error.exitcode) from None
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        for child in set(multiprocessing.active_children()) - others:
            assert child.pid
            kill_tree(child.pid)
        pool.join()


def _serve_parent() -> None:
    """Make this worker end with its parent, even if the parent is killed."""

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            kill_all(psutil.Process().children(recursive=True))
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()
