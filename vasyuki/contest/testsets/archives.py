"""Zip archives, read in memory and within limits."""

import io
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

from vasyuki.contest.decoding import SIZE_LIMIT
from vasyuki.contest.testsets.refusals import Refusal
from vasyuki.referee.errors import VasyukiError

ENTRY_LIMIT = 20_000
TOTAL_LIMIT = 256 * 2**20

_ENTRY_SIGNATURE = b"PK\x01\x02"
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
# The zipfile module has no one error for a damaged archive.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError)


class Archive:
    """The files of a zip, under relative names that lead nowhere outside it."""

    def __init__(self, data: bytes, is_skipped: Callable[[str], bool]) -> None:
        self._zip = _open(data)
        self._members: dict[str, zipfile.ZipInfo] = {}
        for member in self._zip.infolist():
            self._add(member, is_skipped)
        self.names = list(self._members)

    @classmethod
    def at(cls, path: Path, is_skipped: Callable[[str], bool]) -> "Archive":
        if path.stat().st_size > TOTAL_LIMIT:
            raise _too_large()
        return cls(path.read_bytes(), is_skipped)

    def read(self, name: str, limit: int = SIZE_LIMIT) -> bytes:
        """Read one file. A file that is too large is cut just past the limit."""
        member = self._members[name]
        if member.flag_bits & _ENCRYPTED:
            raise VasyukiError(Refusal.ENCRYPTED, name=name)
        # Only these two can be unpacked a part at a time, so only with them can the limits be kept.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise VasyukiError(Refusal.NOT_DEFLATE, name=name)
        try:
            with self._zip.open(member) as file:
                return file.read(limit + 1)
        except _DAMAGE:
            raise VasyukiError(Refusal.DAMAGED_FILE, name=name) from None

    def _add(self, member: zipfile.ZipInfo, is_skipped: Callable[[str], bool]) -> None:
        spelled = _spelled_name(member).replace("\\", "/")
        parts = [part for part in spelled.split("/") if part not in ("", ".", "..") and part[-1] != ":"]
        if spelled.endswith("/") or not parts or any(map(is_skipped, parts)):
            return
        name = "/".join(parts)
        first = self._members.setdefault(name, member)
        if (first.CRC, first.file_size) != (member.CRC, member.file_size):
            raise VasyukiError(Refusal.NAME_CLASH, name=name)


def _too_large() -> VasyukiError:
    return VasyukiError(Refusal.TOO_LARGE, mib=TOTAL_LIMIT // 2**20)


def _open(data: bytes) -> zipfile.ZipFile:
    # Counted in the raw bytes, because merely listing a million entries takes many seconds.
    if data.count(_ENTRY_SIGNATURE) > ENTRY_LIMIT:
        raise VasyukiError(Refusal.TOO_MANY_ENTRIES, limit=ENTRY_LIMIT)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise VasyukiError(Refusal.DAMAGED_ZIP if data.startswith(b"PK") else Refusal.NOT_A_ZIP) from None
    if sum(member.file_size for member in archive.infolist()) > TOTAL_LIMIT:
        raise _too_large()
    return archive


def _spelled_name(member: zipfile.ZipInfo) -> str:
    """Decode a member's name. An unmarked one may be in UTF-8 (macOS) or in cp866 (Russian Windows)."""
    if member.flag_bits & _UTF8_NAME:
        return member.orig_filename
    raw = member.orig_filename.encode("cp437")
    try:
        return raw.decode("utf-8")
    except UnicodeError:
        return raw.decode("cp866")
