"""Bytes to text."""

from pathlib import Path

import chardet

from vasyuki.referee.errors import UnreadableInput, VasyukiError

SIZE_LIMIT = 2**20


def detect_encoding(data: bytes) -> str | None:
    # cp866 and KOI8-R are left out: neither can be told from cp1251 reliably. The whole file is examined,
    # since its first Russian letter may come late.
    return chardet.detect(
        data,
        include_encodings=["utf-8", "utf-8-sig", "utf-16", "cp1251"],
        no_match_encoding="cp1251",
        max_bytes=len(data) + 1,
    )["encoding"]


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file in UTF-8, UTF-16 or cp1251, or in the encoding given."""
    encoding = encoding or detect_encoding(data)
    if encoding is None:
        raise UnreadableInput("not a text file")
    try:
        return data.decode(encoding)
    except LookupError:
        raise VasyukiError(f"unknown encoding {encoding!r}; try utf-8 or cp1251") from None
    except UnicodeError:
        raise UnreadableInput(f"not a text file in {encoding}") from None


def decode_game(data: bytes, encoding: str | None = None) -> str:
    """The text of a contest file, which has a size limit."""
    if len(data) > SIZE_LIMIT:
        raise UnreadableInput("the file is over 1 MiB")
    return decode(data, encoding)


def read_limited(path: Path) -> bytes:
    """A file's bytes, cut just past the limit so that a huge file is refused without being read."""
    with path.open("rb") as file:
        return file.read(SIZE_LIMIT + 1)
