"""One run of a program in a folder of its own, within limits of time, memory and output."""

import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import IO

from vasyuki.contest.decoding import SIZE_LIMIT, read_limited
from vasyuki.contest.limits import MEBIBYTES
from vasyuki.contest.runner.commands import INPUT_FILE, OUTPUT_FILE, CannotStart
from vasyuki.contest.runner.process_tree import ProcessTree
from vasyuki.referee.errors import VasyukiError

# Far above the cap on the answer, because a right solution may trace every move there.
STDERR_LIMIT = 16 * 2**20
FOLDER_LIMIT = 128 * 2**20

_WATCH_SECONDS = 0.02
_LONGEST_WATCH = 0.25
"""A longer wait means that this process was paused, which is no fault of the solution's."""

_LEAST_FREE = 4 * 2**20
_KEPT_OF_FAILED_OUTPUT = 4096
_STDERR_TAIL = 2400


class Refusal(Enum):
    DISK_FULL = "the disk of {folder} is nearly full, so solutions could fail through no fault of theirs"


class Stream(Enum):
    OUTPUT = auto()
    ERROR = auto()
    FILE = auto()
    FOLDER = auto()


@dataclass(frozen=True)
class Limits:
    seconds: float
    memory: int = MEBIBYTES
    """Resident, in MiB. A limit on address space would kill Java."""


@dataclass(frozen=True)
class Launch:
    command: Callable[[Path], Sequence[str]]
    """For the folder in which it is to run."""
    environment: Mapping[str, str]
    is_confined: bool = False
    sources: Sequence[str] = ()
    """The contestant's files that it was made of."""
    passed_over: Sequence[str] = ()
    """Their other sources."""


@dataclass(frozen=True)
class Timeout:
    limit: float
    is_shortened: bool = False
    """Whether the limit was lowered, because the solution had hung before."""


@dataclass(frozen=True)
class NotRun:
    """After a hang or too much memory on other tests."""


@dataclass(frozen=True)
class OverMemory:
    limit: int


@dataclass(frozen=True)
class BadExit:
    code: int
    """Negative for a signal."""


@dataclass(frozen=True)
class Flood:
    stream: Stream
    limit: int


RunFailure = Timeout | NotRun | OverMemory | BadExit | Flood


@dataclass(frozen=True)
class Run:
    """What a solution printed and, if it failed to finish properly, the end of its standard error."""

    output: bytes
    seconds: float
    failure: RunFailure | None = None
    error_tail: bytes = b""


def run_once(launch: Launch, data: bytes, limits: Limits, stop: threading.Event) -> Run:
    with tempfile.TemporaryDirectory(prefix="vasyuki-", ignore_cleanup_errors=True) as name:
        if shutil.disk_usage(name).free < _LEAST_FREE:
            raise VasyukiError(Refusal.DISK_FULL, folder=Path(name).parent)
        # On Windows, where many solutions are written, these are one name.
        for spelling in (INPUT_FILE, INPUT_FILE.upper(), INPUT_FILE.capitalize()):
            Path(name, spelling).write_bytes(data)
        return execute(launch, Path(name).resolve(), data, limits, stop)


def execute(
    launch: Launch, folder: Path, data: bytes, limits: Limits, stop: threading.Event, as_log: bool = False
) -> Run:
    """Run to the end, to a limit or until told to stop. With `as_log`, both streams are its output."""
    # Files, not pipes: nobody blocks on a full one, and a child that keeps one open holds nobody up.
    with (
        tempfile.TemporaryFile() as stdin,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        stdin.write(data)
        stdin.seek(0)
        outputs, command = _Outputs(stdout, stderr, folder), launch.command(folder)
        try:
            streams = stdin, stdout, stdout if as_log else stderr
            tree = ProcessTree(command, folder, launch.environment, streams, launch.is_confined)
        except OSError as error:
            raise CannotStart.of(error, command[0]) from None
        failure: RunFailure | None = None
        seconds = watched = 0.0
        try:
            while True:
                code = tree.wait(_WATCH_SECONDS)
                now = tree.seconds
                seconds, watched = seconds + min(now - watched, _LONGEST_WATCH), now
                if seconds > limits.seconds or stop.is_set():
                    failure = Timeout(limits.seconds)
                elif code is None and tree.memory() > limits.memory * 2**20:
                    failure = OverMemory(limits.memory)
                if code is not None or failure or outputs.flood():
                    break
        finally:
            tree.end()

        # bubblewrap reports a signal as a shell does.
        if code and launch.is_confined and code - 128 in signal.valid_signals():
            code = 128 - code
        if failure := outputs.flood() or failure or (BadExit(code) if code else None):
            return Run(outputs.answer()[:_KEPT_OF_FAILED_OUTPUT], seconds, failure, outputs.error_tail())
        return Run(outputs.answer(), seconds)


@dataclass(frozen=True)
class _Outputs:
    stdout: IO[bytes]
    stderr: IO[bytes]
    folder: Path

    def flood(self) -> Flood | None:
        files = self._files()
        for stream, size, cap in (
            (Stream.OUTPUT, _size(self.stdout), SIZE_LIMIT),
            (Stream.ERROR, _size(self.stderr), STDERR_LIMIT),
            (Stream.FILE, max((files[each] for each in self._answers(files)), default=0), SIZE_LIMIT),
            (Stream.FOLDER, sum(files.values()), FOLDER_LIMIT),
        ):
            if size > cap:
                return Flood(stream, cap)
        return None

    def answer(self) -> bytes:
        for path in self._answers(self._files()):
            # A link could lead out of the sandbox, to the jury's answer.
            if not path.is_symlink() and os.access(path, os.R_OK):
                return read_limited(path)
        self.stdout.seek(0)
        return self.stdout.read(SIZE_LIMIT)

    def error_tail(self) -> bytes:
        # Whole lines where there are any, so as not to start in the middle of a letter.
        start = max(0, _size(self.stderr) - _STDERR_TAIL)
        self.stderr.seek(start)
        data = self.stderr.read(_STDERR_TAIL)
        return (data.partition(b"\n")[2].strip() or data) if start else data

    def _answers(self, files: Mapping[Path, int]) -> list[Path]:
        return [
            each
            for each in files
            if files[each] and each.parent == self.folder and each.name.lower() == OUTPUT_FILE
        ]

    def _files(self) -> dict[Path, int]:
        sizes = {}
        for at, _, names in os.walk(self.folder):
            for name in names:
                with suppress(OSError):
                    sizes[Path(at, name)] = os.lstat(Path(at, name)).st_size
        return sizes


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size
