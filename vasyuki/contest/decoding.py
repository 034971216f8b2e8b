"""Reading a user's file: what its name says it is, its bytes, and their text."""

from enum import Enum
from pathlib import Path

import chardet

from vasyuki.referee.errors import UnreadableInput, VasyukiError

SIZE_LIMIT = 2**20
_SHOWN = 2**16


class Refusal(Enum):
    UNKNOWN_ENCODING = "unknown encoding {encoding!r}; try utf-8 or cp1251"
    NOT_CYRILLIC = "the encoding {encoding} has no Russian letters; try utf-8 or cp1251"
    NOT_TEXT = "not a text file"
    NOT_IN_ENCODING = "not a text file in {encoding}"
    TOO_LARGE = "the file is over 1 MiB"


def check_encoding(encoding: str, letters: str = "Кр") -> None:
    """Refuse a name that is no text encoding, or one in which these letters cannot be written."""
    try:
        letters.encode(encoding)
    except (LookupError, UnicodeError) as error:
        reason = Refusal.UNKNOWN_ENCODING if isinstance(error, LookupError) else Refusal.NOT_CYRILLIC
        raise VasyukiError(reason, encoding=encoding) from None


def detect_encoding(data: bytes) -> str | None:
    # cp866 and KOI8-R are left out: neither can be told from cp1251 reliably. The whole file is examined,
    # since its first Russian letter may come late. chardet takes the Ctrl-Z that ends a DOS file for binary.
    return chardet.detect(
        data.replace(b"\x1a", b" "),
        include_encodings=["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"],
        no_match_encoding="cp1251",
        max_bytes=len(data) + 1,
    )["encoding"]


def decode(data: bytes, encoding: str | None = None, is_lenient: bool = False) -> str:
    """Return the text of a file in UTF-8, UTF-16 or cp1251, or in the encoding that is given.

    A byte that is no letter becomes U+FFFD, which spoils a move but not a title. In an encoding that is
    given, such a byte is an error, unless `is_lenient` is set.
    """
    chosen = encoding or detect_encoding(data)
    if chosen is None:
        raise UnreadableInput(Refusal.NOT_TEXT)
    # A file that is only read, such as PGN in Latin-1, needs no Russian letters.
    check_encoding(chosen, letters="")
    try:
        return data.decode(chosen, "strict" if encoding and not is_lenient else "replace")
    except UnicodeError:
        raise UnreadableInput(Refusal.NOT_IN_ENCODING, encoding=chosen) from None


def decode_game(data: bytes, encoding: str | None = None) -> str:
    """Return the text of a contest file, which has a size limit."""
    if len(data) > SIZE_LIMIT:
        raise UnreadableInput(Refusal.TOO_LARGE)
    return decode(data, encoding)


def decode_anything(data: bytes) -> str:
    """Decode a source, a statement or an output, which is not to be refused even if it is no text."""
    return data.decode(detect_encoding(data) or "utf-8", "replace")


def shown(data: bytes) -> str:
    """Decode the start of the bytes, which is all that a report can show."""
    return decode_anything(data[:_SHOWN])


def read_limited(path: Path, limit: int = SIZE_LIMIT) -> bytes:
    """Read a file, but stop just past the limit, so that a huge file is refused without being read."""
    with path.open("rb") as file:
        return file.read(limit + 1)


def is_named_as_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def is_folder_or_zip(path: Path) -> bool:
    return path.is_dir() or is_named_as_zip(path)
