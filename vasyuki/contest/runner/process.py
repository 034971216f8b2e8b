"""One run of a solution on one input, in a folder of its own. This is no sandbox."""

import errno
import os
import tempfile
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import IO

from vasyuki.contest.decoding import SIZE_LIMIT, decode, read_limited
from vasyuki.contest.runner.commands import INPUT_FILE, OUTPUT_FILE, CannotStart, Refusal
from vasyuki.contest.runner.process_tree import ProcessTree
from vasyuki.referee.errors import UnreadableInput

# Far above the cap on the answer, because a right solution may trace every move there.
STDERR_LIMIT = 16 * 2**20

_WATCH_SECONDS = 0.01
_KEPT_OF_FAILED_OUTPUT = 4096
_STDERR_TAIL = 300
_START_ERRORS: dict[int | None, Refusal] = {
    errno.ENOEXEC: Refusal.NO_PROGRAM,
    errno.ENOENT: Refusal.NO_INTERPRETER,
}


class Stream(Enum):
    OUTPUT = "standard output"
    ERROR = "standard error"
    FILE = OUTPUT_FILE


@dataclass(frozen=True)
class Timeout:
    limit: float
    rerun_skipped: bool = False


@dataclass(frozen=True)
class BadExit:
    code: int
    """Negative for a signal."""


@dataclass(frozen=True)
class Flood:
    stream: Stream
    limit: int


RunFailure = Timeout | BadExit | Flood


@dataclass(frozen=True)
class Run:
    """What a solution printed and, if it failed to finish properly, the end of its standard error."""

    output: bytes
    seconds: float
    failure: RunFailure | None = None
    error_tail: str = ""


def run_once(
    command: Sequence[str], environment: Mapping[str, str], data: bytes, limit: float, stop: threading.Event
) -> Run:
    """Run to the end, to a limit or until told to stop, and leave no process or file behind."""
    # Files, not pipes: nobody blocks on a full one, and a child that keeps one open holds nobody up.
    with (
        tempfile.TemporaryDirectory(prefix="vasyuki-", ignore_cleanup_errors=True) as name,
        tempfile.TemporaryFile() as stdin,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        folder = Path(name).resolve()
        (folder / INPUT_FILE).write_bytes(data)
        stdin.write(data)
        stdin.seek(0)
        outputs = _Outputs(stdout, stderr, folder / OUTPUT_FILE)
        try:
            tree = ProcessTree(command, folder, environment, stdin, stdout, stderr)
        except OSError as error:
            reason = _START_ERRORS.get(error.errno, Refusal.OTHER)
            raise CannotStart(reason, program=command[0], error=error.strerror) from None
        try:
            while (code := tree.wait(_WATCH_SECONDS)) is None:
                if tree.seconds > limit or outputs.flood() or stop.is_set():
                    break
            seconds = tree.seconds
        finally:
            tree.end()

        ending = Timeout(limit) if code is None or seconds > limit else BadExit(code) if code else None
        if failure := outputs.flood() or ending:
            return Run(outputs.answer()[:_KEPT_OF_FAILED_OUTPUT], seconds, failure, outputs.error_tail())
        return Run(outputs.answer(), seconds)


@dataclass(frozen=True)
class _Outputs:
    stdout: IO[bytes]
    stderr: IO[bytes]
    file: Path

    def flood(self) -> Flood | None:
        for stream, size, cap in (
            (Stream.OUTPUT, _size(self.stdout), SIZE_LIMIT),
            (Stream.ERROR, _size(self.stderr), STDERR_LIMIT),
            (Stream.FILE, self._file_size(), SIZE_LIMIT),
        ):
            if size > cap:
                return Flood(stream, cap)
        return None

    def answer(self) -> bytes:
        if self._file_size() and os.access(self.file, os.R_OK):
            return read_limited(self.file)
        self.stdout.seek(0)
        return self.stdout.read(SIZE_LIMIT)

    def error_tail(self) -> str:
        # Whole lines where there are any, so as not to start in the middle of a letter.
        start = max(0, _size(self.stderr) - 8 * _STDERR_TAIL)
        self.stderr.seek(start)
        data = self.stderr.read(8 * _STDERR_TAIL)
        if start:
            data = data.partition(b"\n")[2].strip() or data
        try:
            text = decode(data) if data else ""
        except UnreadableInput:
            text = data.decode("utf-8", "replace")
        # The tail is shown on a terminal, which would obey control characters.
        printable = "".join(letter if letter.isprintable() else " " for letter in text)
        return " ".join(printable.split())[-_STDERR_TAIL:]

    def _file_size(self) -> int:
        try:
            return self.file.stat().st_size if self.file.is_file() else 0
        except OSError:
            return 0


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size
