"""A program in a process of its own, which is sent lines and answers with text."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto

from fuzz.history import History
from vasyuki.contest.processes import kill_tree
from vasyuki.contest.runner.commands import CannotStart

START_FACTOR = 4
"""A program may take this many times as long to start as to reply."""

_LONGEST_REPLY = 2**22
_CHUNK_BYTES = 2**16
_WATCH_SECONDS = 0.003

_KEPT_LINES = 20
"""This many lines are enough for the error above a Node.js stack trace."""

_NOISE = re.compile(rb"\r|\x1b\[[0-9;]*m")
"""This matches the first half of a Windows line end, and a colour code."""


class TroubleKind(Enum):
    CRASH = auto()
    HANG = auto()
    GARBLED = auto()
    EXCEPTION = auto()
    """An adapter's function raised an exception, and the process is still running."""


@dataclass
class Trouble(Exception):
    """A program has given no usable answer."""

    kind: TroubleKind
    what: str
    """This clause says what happened, as in "it ended with exit code 1"."""
    received: str = ""
    sent: tuple[str, ...] = ()
    history: History | None = None
    function: str = ""
    is_in_set_up: bool = False
    """If so, an adapter could not be brought to the position."""

    @property
    def last_lines(self) -> str:
        lines = [line[:200] for line in self.received.splitlines() if line.strip()]
        return "\n".join(lines[-_KEPT_LINES:])


@dataclass
class _Wait:
    """A reply that is being awaited."""

    deadline: float
    nudge: Callable[[str], None] | None
    text: str = ""
    is_late: bool = False


class Process:
    """Standard error is read together with standard output, since some engines print their counts there."""

    def __init__(self, command: Sequence[str]) -> None:
        try:
            # In a session of its own it does not get the user's Ctrl-C, which would look like its crash.
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        except OSError as error:
            raise CannotStart.of(error, command[0]) from None
        self.is_open = True
        # Windows cannot wait on a pipe for a limited time, so a thread ends the process when a reply is late.
        self._wait: _Wait | None = None
        self._lock = threading.Lock()
        threading.Thread(target=self._watch, daemon=True).start()

    def send(self, lines: Sequence[str]) -> None:
        assert self._process.stdin
        # If the program has died, the end of its output says so.
        with suppress(OSError):
            self._process.stdin.write("".join(f"{line}\n" for line in lines).encode())
            self._process.stdin.flush()

    def receive(
        self, is_whole: Callable[[str], object], seconds: float, nudge: Callable[[str], None] | None = None
    ) -> str:
        """Read until the text is whole. If it never is, end the process and raise Trouble.

        While the reply is awaited, `nudge` is given the text so far every few milliseconds.
        """
        assert self._process.stdout
        output, wait = self._process.stdout.fileno(), _Wait(time.monotonic() + seconds, nudge)
        self._wait = wait
        try:
            while True:
                with self._lock:
                    if is_whole(wait.text):
                        self._wait = None
                        return wait.text
                chunk = os.read(output, _CHUNK_BYTES)
                if not chunk or len(wait.text) > _LONGEST_REPLY:
                    break
                wait.text += _NOISE.sub(b"", chunk).decode(errors="replace")
        finally:
            self._wait = None
        if chunk:
            raise self._ended(TroubleKind.GARBLED, "it printed without end", wait.text)
        if wait.is_late:
            raise self._ended(TroubleKind.HANG, f"no whole reply came in {seconds:g} s", wait.text)
        raise self._ended(TroubleKind.CRASH, self._way_of_ending(), wait.text)

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self._kill()
            # Leaving this block closes the pipes and waits for the process.
            with suppress(OSError), self._process:
                pass

    def _kill(self) -> None:
        if self._process.returncode is None:
            kill_tree(self._process.pid)
        # A descendant whose parent has gone may still keep the pipe open.
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def _watch(self) -> None:
        seen = None
        while self.is_open:
            time.sleep(_WATCH_SECONDS)
            with self._lock:
                wait = self._wait
                if wait and time.monotonic() > wait.deadline:
                    wait.is_late = True
                    self._kill()
                    return
                if wait and wait is seen and wait.nudge:
                    wait.nudge(wait.text)
                seen = wait

    def _way_of_ending(self) -> str:
        try:
            code = self._process.wait(1)
        except subprocess.TimeoutExpired:
            return "it closed its output"
        return f"it was ended by signal {-code}" if code < 0 else f"it ended with exit code {code}"

    def _ended(self, kind: TroubleKind, what: str, text: str) -> Trouble:
        self.close()
        return Trouble(kind, what, text)
