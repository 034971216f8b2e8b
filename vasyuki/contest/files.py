"""Writing a file, or a folder of them, so that a failure leaves no half of it."""

import io
import os
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from enum import Enum
from pathlib import Path

from vasyuki.contest.decoding import is_named_as_zip
from vasyuki.referee.errors import VasyukiError

_UNFINISHED = ".unfinished"
_PLAIN_FILE = 0o100644 << 16  # A zip keeps a file's Unix mode in the upper half of its attributes.


class Refusal(Enum):
    IS_A_FILE = "{path} is a file; name a new or empty folder"
    NOT_EMPTY = "{path} already holds files; name a new or empty folder"
    ZIP_EXISTS = "{path} exists already; name a new zip"


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Make a system error name this path. A failed write names no file, or only the temporary one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def write_whole(path: Path, content: str | bytes) -> None:
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    # A file name that is not valid Unicode comes out as an escape, which is also valid in JSON.
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    with _naming(path):
        try:
            temporary.write_bytes(data)
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)


def require_unused(path: Path) -> None:
    if is_named_as_zip(path):
        if path.exists():
            raise VasyukiError(Refusal.ZIP_EXISTS, path=path)
    elif path.is_file():
        raise VasyukiError(Refusal.IS_A_FILE, path=path)
    elif path.exists() and any(entry.name != _UNFINISHED for entry in path.iterdir()):
        raise VasyukiError(Refusal.NOT_EMPTY, path=path)


def write_all(path: Path, files: Mapping[str, bytes]) -> None:
    """Write the files as a new zip, if the path is named as one, or else into a new or empty folder."""
    require_unused(path)
    if is_named_as_zip(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, zipped(files))
    else:
        with unfinished_in(path) as unfinished:
            write_files(unfinished, files)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            # The member gets no date, so that one seed gives one zip.
            member = zipfile.ZipInfo(name)
            member.external_attr = _PLAIN_FILE
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


@contextmanager
def unfinished_in(folder: Path) -> Iterator[Path]:
    """Yield a place for files that are to appear in the folder all together, or not at all.

    The folder itself is not replaced, since it may be the current one.
    """
    is_new = not folder.exists()
    try:
        with _naming(folder), scratch_folder(folder / _UNFINISHED) as unfinished:
            yield unfinished
            for entry in unfinished.iterdir():
                entry.replace(folder / entry.name)
    finally:
        if is_new:
            # Only an empty folder can be removed this way.
            with suppress(OSError):
                folder.rmdir()


@contextmanager
def scratch_folder(path: Path) -> Iterator[Path]:
    """Make an empty folder at this path, and remove whatever is there when the block is left."""
    shutil.rmtree(path, ignore_errors=True)
    try:
        path.mkdir(parents=True)
        yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)
