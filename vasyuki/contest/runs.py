"""One run of a solution on one input, in a folder of its own. This is no sandbox."""

import errno
import os
import signal
import tempfile
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from vasyuki.contest.commands import INPUT_FILE, OUTPUT_FILE, CannotStart
from vasyuki.contest.decoding import SIZE_LIMIT, decode, read_limited
from vasyuki.contest.processes import ProcessTree
from vasyuki.referee.errors import UnreadableInput

# Far above the cap on the answer, because a right solution may trace every move there.
STDERR_LIMIT = 16 * 2**20

_WATCH_SECONDS = 0.01
_KEPT_OF_FAILED_OUTPUT = 4096
_STDERR_TAIL = 300
_START_ERRORS: dict[int | None, str] = {
    errno.ENOEXEC: "it is not a program for this system; name its interpreter first",
    errno.ENOENT: "it or the interpreter in its first line is missing (or that line ends in CR LF)",
}


@dataclass(frozen=True)
class Run:
    """What a solution printed. `failure` is "timeout", "crash" or "flood", and `detail` then says more."""

    output: bytes
    failure: str | None
    detail: str
    seconds: float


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
            raise CannotStart(command[0], _START_ERRORS.get(error.errno, str(error.strerror))) from None
        try:
            while (code := tree.wait(_WATCH_SECONDS)) is None:
                if tree.seconds > limit or outputs.flood() or stop.is_set():
                    break
            seconds = tree.seconds
        finally:
            tree.end()

        if flood := outputs.flood():
            failure, detail = "flood", flood
        elif code is None or seconds > limit:
            failure, detail = "timeout", f"The solution did not finish in {limit:g} s."
        elif code != 0:
            failure, detail = "crash", f"The solution {_ending(code)}."
        else:
            return Run(outputs.answer(), None, "", seconds)
        if tail := outputs.error_tail():
            detail += f" Its standard error ends: {tail}"
        return Run(outputs.answer()[:_KEPT_OF_FAILED_OUTPUT], failure, detail, seconds)


@dataclass(frozen=True)
class _Outputs:
    stdout: IO[bytes]
    stderr: IO[bytes]
    file: Path

    def flood(self) -> str | None:
        for place, size, cap in (
            ("standard output", _size(self.stdout), SIZE_LIMIT),
            ("standard error", _size(self.stderr), STDERR_LIMIT),
            (OUTPUT_FILE, self._file_size(), SIZE_LIMIT),
        ):
            if size > cap:
                return f"The solution wrote over {cap // 2**20} MiB to {place}."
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


def _ending(code: int) -> str:
    if code < 0:
        names = {known.value: known.name for known in signal.Signals}
        return f"was ended by signal {names.get(-code, -code)}"
    # Windows reports a fault as a large code that people know in hexadecimal.
    return f"exited with code {code:#x}" if code > 0xFFFF else f"exited with code {code}"
