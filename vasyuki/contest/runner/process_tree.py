"""A process with all that it starts, so that all of it can be ended."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

import psutil

from vasyuki.contest.runner.watchdog import OWNER, watched

_MARK = "VASYUKI_RUN"
_PATIENCE_SECONDS = 3.0

# In a group of its own a solution does not get the user's Ctrl-C, which would look like its crash.
if sys.platform == "win32":
    _CREATION_FLAGS = subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _CREATION_FLAGS = 0


class ProcessTree:
    """Starts a command in a folder that was made for it alone."""

    def __init__(
        self,
        command: Sequence[str],
        folder: Path,
        environment: Mapping[str, str],
        streams: tuple[IO[bytes], IO[bytes], IO[bytes]],
        is_confined: bool,
    ) -> None:
        marks = {} if is_confined else {"PWD": str(folder), _MARK: str(folder), OWNER: watched()}
        self._folder = str(folder)
        self._older = set(psutil.pids())
        self._started = time.monotonic()
        self._ended: float | None = None
        self._root = subprocess.Popen(
            command,
            cwd=folder,
            env={**environment, **marks},
            stdin=streams[0],
            stdout=streams[1],
            stderr=streams[2],
            start_new_session=True,
            creationflags=_CREATION_FLAGS,
        )
        # Popen.wait with a timeout polls, and notices the end up to 50 ms late.
        self._waiter = threading.Thread(target=self._await_root, daemon=True)
        self._waiter.start()

    @property
    def seconds(self) -> float:
        """The wall time of the first process so far."""
        return (self._ended or time.monotonic()) - self._started

    def wait(self, seconds: float) -> int | None:
        """The exit code of the first process, or None if it still runs after so long."""
        self._waiter.join(seconds)
        return None if self._waiter.is_alive() else self._root.returncode

    def memory(self) -> int:
        """Resident, in bytes."""
        total = 0
        for process in _tree(self._root.pid):
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total

    def end(self) -> None:
        """Kill the first process and all its descendants, orphans too."""
        if self._waiter.is_alive():
            kill_tree(self._root.pid)
            self._root.kill()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._root.pid, signal.SIGKILL)
        self._waiter.join(_PATIENCE_SECONDS)

        # Again until none is left, since one may start another just before it dies.
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while (orphans := self._orphans()) and time.monotonic() < deadline:
            kill_all(orphans)
            time.sleep(0.001)

    def _await_root(self) -> None:
        self._root.wait()
        self._ended = time.monotonic()

    def _orphans(self) -> list[psutil.Process]:
        """Those that left the group, or are on Windows, are known by what they inherited."""
        orphans = []
        # Looking only at what is new keeps this under a millisecond.
        for pid in set(psutil.pids()) - self._older:
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                if process.cwd() == self._folder or process.environ().get(_MARK) == self._folder:
                    orphans.append(process)
        return orphans


def _tree(pid: int) -> list[psutil.Process]:
    """Parents first, or a shell would report the deaths of its children as errors."""
    try:
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    except psutil.Error:
        return []


def kill_tree(pid: int) -> None:
    kill_all(_tree(pid))


def kill_all(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
