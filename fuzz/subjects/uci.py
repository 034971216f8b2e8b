"""A chess program that speaks UCI with Stockfish's `go perft 1` and `d`, as one long-running process."""

import re
import subprocess
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain
from queue import Empty, Full, Queue
from typing import IO

from vasyuki.contest.processes import kill_tree
from vasyuki.contest.runner.commands import CannotStart

START_SECONDS = 8
"""For `uciok`: a Java or neural engine takes a while to start."""

_MOST_LINES, _LONGEST_LINE = 2000, 4096
"""Of one reply. No position has over 218 moves."""

_KEPT_LINES = 20
"""Enough for the error above a Node.js stack trace."""

_MOVE_LINE = re.compile(r"([a-h][1-8][a-h][1-8][qrbnk]?)\s*:\s*1", re.IGNORECASE)
_LIKE_A_MOVE_LINE = re.compile(r"(?:[a-z][0-9]\S*\s*:.*|\S+\s*:\s*1)", re.IGNORECASE)
_TOTAL = "Nodes searched"


class Trouble(Enum):
    CRASH = auto()
    HANG = auto()
    GARBLED = auto()


class Refusal(Enum):
    NO_PROTOCOL = "the program does not speak the protocol: {problem}\nSent:\n{sent}\nReceived:\n{received}"


@dataclass(frozen=True)
class Reply:
    moves: frozenset[str] = frozenset()
    fen: str | None = None
    is_check: bool | None = None


@dataclass(frozen=True)
class NoReply:
    trouble: Trouble
    sent: tuple[str, ...]
    received: tuple[str, ...]
    """The last lines, of standard output and then of standard error."""
    seconds: float
    exit_code: int | None = None
    malformed: str = ""
    """The first line that looks like a move's, and is not."""

    @property
    def error(self) -> str:
        """The last line that names an exception, as Python, Node.js and Java print one."""
        return next(
            (line for line in self.received[::-1] if re.match(r"[\w.]*(Error|Exception)\b", line)), ""
        )


class Engine:
    """After any trouble the process is ended, and the next query starts another."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._process: subprocess.Popen[bytes] | None = None
        self._lines: Queue[str | None] = Queue()
        self._errors: deque[str] = deque()
        self._readers: list[threading.Thread] = []

    def ask(self, position: str, seconds: float) -> Reply | NoReply:
        """`position` is the rest of a UCI command: `startpos moves e2e4`, or `fen ...`."""
        if self._process is None and isinstance(greeting := self._start(), NoReply):
            return greeting
        sent = f"position {position}", "d", "go perft 1"
        lines = self._exchange(sent, _TOTAL, seconds)
        if isinstance(lines, NoReply):
            return lines
        return _parsed(lines) or self._failed(Trouble.GARBLED, sent, lines, seconds)

    def close(self) -> None:
        if process := self._process:
            kill_tree(process.pid)
            process.wait()
            with suppress(OSError):
                assert process.stdin
                process.stdin.close()
            self._process = None

    def _start(self) -> list[str] | NoReply:
        pipe = subprocess.PIPE
        try:
            # In a session of its own it does not get the user's Ctrl-C, which would look like its crash.
            process = subprocess.Popen(
                self._command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise CannotStart.of(error, self._command[0]) from None
        self._process, self._lines, self._errors = process, Queue(_MOST_LINES), deque(maxlen=_KEPT_LINES)
        self._readers = [
            threading.Thread(target=_read, args=(process.stdout, self._lines), daemon=True),
            threading.Thread(target=self._errors.extend, args=(_lines(process.stderr),), daemon=True),
        ]
        for reader in self._readers:
            reader.start()
        return self._exchange(("uci",), "uciok", START_SECONDS)

    def _exchange(self, sent: tuple[str, ...], last: str, seconds: float) -> list[str] | NoReply:
        """The lines up to the one that starts with `last`. One query at a time, since a batch can hang."""
        assert self._process and self._process.stdin
        # If it has died, the end of its output says so.
        with suppress(OSError):
            self._process.stdin.write("".join(f"{line}\n" for line in sent).encode())
            self._process.stdin.flush()
        lines: list[str] = []
        deadline = time.monotonic() + seconds
        while len(lines) < _MOST_LINES:
            try:
                line = self._lines.get(timeout=max(0, deadline - time.monotonic()))
            except Empty:
                return self._failed(Trouble.HANG, sent, lines, seconds)
            if line is None:
                return self._failed(Trouble.CRASH, sent, lines, seconds)
            lines.append(line)
            if line.startswith(last):
                return lines
        return self._failed(Trouble.GARBLED, sent, lines, seconds)

    def _failed(self, trouble: Trouble, sent: tuple[str, ...], lines: list[str], seconds: float) -> NoReply:
        process, code = self._process, None
        if process and trouble == Trouble.CRASH:
            with suppress(subprocess.TimeoutExpired):
                code = process.wait(1)
        self.close()
        self._readers[1].join(1)
        received = [*[line for line in lines if line][-_KEPT_LINES:], *filter(None, self._errors.copy())]
        return NoReply(trouble, sent, tuple(received), seconds, code, next(filter(_is_garbled, lines), ""))


def _lines(stream: IO[bytes] | None) -> Iterator[str]:
    assert stream
    with stream:
        while line := stream.readline(_LONGEST_LINE):
            yield line.decode(errors="replace").strip()


def _read(stream: IO[bytes], lines: "Queue[str | None]") -> None:
    # Nobody takes the lines of a process that has been ended, and its reader then ends too.
    with suppress(Full):
        for line in chain(_lines(stream), [None]):
            lines.put(line, timeout=START_SECONDS)


def _is_garbled(line: str) -> bool:
    return bool(_LIKE_A_MOVE_LINE.fullmatch(line)) and not _MOVE_LINE.fullmatch(line)


def _parsed(lines: list[str]) -> Reply | None:
    """None if a move's line is malformed, or the total is not that of the moves. Other lines are ignored."""
    moves = [found[1].lower() for line in lines if (found := _MOVE_LINE.fullmatch(line))]
    fields = {name: value.strip() for name, colon, value in (line.partition(":") for line in lines) if colon}
    # A move listed twice may be counted either way.
    if any(map(_is_garbled, lines)) or fields.get(_TOTAL) not in (str(len(moves)), str(len(set(moves)))):
        return None
    checkers = fields.get("Checkers")
    return Reply(frozenset(moves), fields.get("Fen"), None if checkers is None else checkers not in ("", "-"))
