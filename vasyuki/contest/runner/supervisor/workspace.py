"""The folder and the standard streams of one run.

A program may leave anything in its folder, such as a thousand nested folders that nobody may read. So nothing
here is recursive, and no link is followed. `pathlib` is left out because importing it would double the time
that a supervisor takes to start.
"""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from typing import BinaryIO

from .terms import INPUT_FILE, MOST_FILES, MOST_OUTPUT, OUTPUT_FILE, Job, Usage

_ERROR_TAIL = 2400


class Workspace:
    """A workspace fills an empty folder for one run. `streams` are empty files for its three streams."""

    def __init__(self, top: str, job: Job, data: bytes, streams: list[BinaryIO]) -> None:
        self._top, self._job = top, job
        self.home = os.path.normpath(os.path.join(top, job.home))
        self.stdin, self.stdout, self.stderr = streams
        if job.is_build:
            self.stderr = self.stdout

        for name, content in job.files.items():
            _write(os.path.join(top, name), content)
        if job.has_files:
            # On Windows, where many solutions are written, these are one name.
            for spelling in (INPUT_FILE, INPUT_FILE.upper(), INPUT_FILE.capitalize()):
                _write(os.path.join(self.home, spelling), data)
        if job.has_streams:
            self.stdin.write(data)
            self.stdin.seek(0)
        given = list(self._entries())
        self._given_files, self._given_bytes = len(given), sum(status.st_size for _, status in given)

    def measure(self, usage: Usage) -> None:
        """Note in `usage` how much the program has printed, and what it has put into its folder."""
        entries = list(islice(self._entries(), self._given_files + MOST_FILES + 1))
        usage.files = len(entries) - self._given_files
        size = sum(status.st_size for _, status in entries)
        usage.written = max(usage.written, size - self._given_bytes)
        usage.error_output = _size(self.stderr)
        if not self._job.is_build:
            answers = [status.st_size for path, status in entries if self._is_answer(path, status)]
            usage.output = max([_size(self.stdout), *answers])

    def answer(self) -> bytes:
        """Return the content of output.txt, or standard output if that file is missing or empty."""
        for path, status in islice(self._entries(), self._given_files + MOST_FILES):
            if self._is_answer(path, status):
                with suppress(OSError), open(path, "rb") as file:
                    return file.read(MOST_OUTPUT)
        self.stdout.seek(0)
        return self.stdout.read(MOST_OUTPUT) if self._job.has_streams else b""

    def error_tail(self) -> bytes:
        """Return the end of standard error. It starts with a whole line if it can, to split no letter."""
        start = max(0, _size(self.stderr) - _ERROR_TAIL)
        self.stderr.seek(start)
        tail = self.stderr.read(_ERROR_TAIL)
        if start:
            return tail.partition(b"\n")[2].strip() or tail
        return tail

    def files(self) -> dict[str, bytes]:
        """Return every plain file in the folder, by its name from the top."""
        files = {}
        for path, status in self._entries():
            if stat.S_ISREG(status.st_mode):
                with open(path, "rb") as file:
                    files[os.path.relpath(path, self._top).replace(os.sep, "/")] = file.read()
        return files

    def _is_answer(self, path: str, status: os.stat_result) -> bool:
        folder, name = os.path.split(path)
        is_named = self._job.has_files and folder == self.home and name.lower() == OUTPUT_FILE
        return is_named and stat.S_ISREG(status.st_mode) and status.st_size > 0

    def _entries(self) -> Iterator[tuple[str, os.stat_result]]:
        folders = [self._top]
        for folder in folders:
            # The program may be running, and may remove or lock what has just been listed.
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in entries:
                    yield entry.path, entry.stat(follow_symlinks=False)
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)


def empty_folder(top: str) -> None:
    """Remove all that is in a folder. Each subfolder first moves to the top, so that no path grows long."""
    os.chmod(top, stat.S_IRWXU)
    spare_names = (os.path.join(top, f"{os.urandom(8).hex()}{number}") for number in count())
    folders = [top]
    for folder in folders:
        for entry in list(os.scandir(folder)):
            if entry.is_dir(follow_symlinks=False):
                os.chmod(entry.path, stat.S_IRWXU)
                folders.append(next(spare_names))
                os.rename(entry.path, folders[-1])
            else:
                os.unlink(entry.path)
    for folder in folders[1:]:
        os.rmdir(folder)


def _write(path: str, content: bytes) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "wb") as file:
        file.write(content)
    os.chmod(path, stat.S_IRWXU)


def _size(file: BinaryIO) -> int:
    return os.fstat(file.fileno()).st_size
