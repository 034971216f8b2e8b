"""Results that took long to get, kept so that a regrade need not get them again.

A value is stored under a digest of all that could change it. The cache may be deleted, damaged or locked at
any time, and then a value is simply missing.
"""

import hashlib
import io
import pickle
import sqlite3
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from pathlib import Path
from typing import Any, TypeVar, cast

from vasyuki.contest.runner.runs import Run

_SAVE_SECONDS = 1
_PACKAGES = ("vasyuki", "oracle", "fuzz")

_Value = TypeVar("_Value")


def digest(*parts: object) -> str:
    """Return a short name for these values. Each must have a `repr` that tells it from any other."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


class Cache:
    """The cache is a database in `folder`. With no folder, nothing is kept."""

    def __init__(self, folder: Path | None = None) -> None:
        self.runs_made = 0
        """This many runs and builds could not be taken from the cache."""
        self._runs_in_doubt = 0
        self._saved = time.monotonic()
        self._database = _open(folder) if folder else None

    def get(self, key: str) -> object:
        """Return the stored value, or None."""
        if self._database:
            # Damaged bytes can make the unpickler raise almost anything.
            with suppress(Exception):
                for (data,) in self._database.execute("SELECT value FROM results WHERE key = ?", [key]):
                    return _DataUnpickler(io.BytesIO(zlib.decompress(data))).load()
        return None

    def put_run(self, key: str, run: Run) -> None:
        """Store a run that has just been made, unless the machine may have spoilt it."""
        self.runs_made += 1
        if run.is_in_doubt:
            self._runs_in_doubt += 1
        else:
            self._put(key, run)

    def remembered(self, key: str, work: Callable[[], _Value]) -> _Value:
        """Return the stored value, or else `work`'s, which is stored unless it rests on a run in doubt."""
        stored = self.get(key)
        if stored is not None:
            return cast(_Value, stored)
        in_doubt_before = self._runs_in_doubt
        value = work()
        if self._runs_in_doubt == in_doubt_before:
            self._put(key, value)
        return value

    def close(self) -> None:
        if self._database:
            with suppress(sqlite3.Error):
                self._database.commit()
            self._database.close()

    def _put(self, key: str, value: object) -> None:
        if not self._database:
            return
        with suppress(sqlite3.Error):
            data = zlib.compress(pickle.dumps(value), 1)
            self._database.execute("REPLACE INTO results VALUES (?, ?)", [key, data])
            if time.monotonic() - self._saved > _SAVE_SECONDS:
                self._database.commit()
                self._saved = time.monotonic()


class _DataUnpickler(pickle.Unpickler):
    """This unpickler makes only the project's plain values, so that someone else's cache cannot run code."""

    def find_class(self, module: str, name: str) -> Any:
        if module.partition(".")[0] in _PACKAGES:
            found = getattr(sys.modules[module], name)
            if isinstance(found, type) and (is_dataclass(found) or issubclass(found, Enum | tuple)):
                return found
        raise pickle.UnpicklingError(name)


def _open(folder: Path) -> sqlite3.Connection | None:
    """Open the folder's database. Each release has a file of its own, and removes those of the others."""
    path = folder / f"{_release()[:16]}.sqlite"
    with suppress(OSError, sqlite3.Error):
        folder.mkdir(exist_ok=True)
        for other in set(folder.glob("*.sqlite")) - {path}:
            other.unlink()
        try:
            return _connect(path)
        except sqlite3.OperationalError:
            # Another run has it locked, or the disk is full.
            return None
        except sqlite3.DatabaseError:
            path.unlink()
            return _connect(path)
    return None


def _connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=0)
    try:
        database.execute("PRAGMA synchronous = OFF")
        database.execute("CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, value BLOB)")
    except sqlite3.Error:
        database.close()
        raise
    return database


def _release() -> str:
    """Return a digest of our own code, which changes more often than the number of the release."""
    total = hashlib.sha256(sys.version.encode())
    for package in _PACKAGES:
        for path in sorted((Path(__file__).parents[2] / package).rglob("*.py")):
            total.update(path.read_bytes())
    return total.hexdigest()
