"""A scored test set, written as a contest system wants it."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import partial
from pathlib import Path

from vasyuki.contest.comparing import same_output
from vasyuki.contest.decoding import check_encoding
from vasyuki.contest.packages.contents import PackagedTest
from vasyuki.contest.packages.kattis import kattis_files
from vasyuki.contest.packages.testlib import testlib_files
from vasyuki.referee.errors import VasyukiError

__all__ = ["FORMATS", "PackagedTest", "check_options", "write_package"]

FORMATS: dict[str, Callable[[Sequence[PackagedTest], Mapping[str, int], str], dict[str, bytes]]] = {
    "polygon": partial(testlib_files, ("{:02}", "{:02}.a")),
    "ejudge": partial(testlib_files, ("{:03}.dat", "{:03}.ans")),
    "kattis": kattis_files,
}
"""Each makes a package's files from the tests, the groups' points and the encoding."""

_PROBE = "Ход белых #1.\n"


class Refusal(Enum):
    UNKNOWN_FORMAT = "unknown format {format!r}; choose from {known}"
    KATTIS_ENCODING = "Kattis accepts only UTF-8 without a byte order mark, not {encoding}"
    CHECKER_ENCODING = "the checker cannot read {encoding}; choose UTF-8, UTF-16, cp1251, cp866 or KOI8-R"


def check_options(format: str, encoding: str) -> None:
    """Refuse a format or an encoding in which no working package can be written."""
    if format not in FORMATS:
        raise VasyukiError(Refusal.UNKNOWN_FORMAT, format=format, known=", ".join(FORMATS))
    check_encoding(encoding, _PROBE)
    if format == "kattis" and _PROBE.encode(encoding) != _PROBE.encode("utf-8"):
        raise VasyukiError(Refusal.KATTIS_ENCODING, encoding=encoding)
    if not same_output(_PROBE, _PROBE.encode(encoding)):
        raise VasyukiError(Refusal.CHECKER_ENCODING, encoding=encoding)


def write_package(
    folder: Path, format: str, tests: Sequence[PackagedTest], points: Mapping[str, int], encoding: str
) -> None:
    """Fill an empty folder. The bytes written are the same on every system."""
    check_options(format, encoding)
    for name, data in FORMATS[format](tests, points, encoding).items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        if data.startswith(b"#!"):
            # ejudge starts a checker as a program.
            path.chmod(0o755)
