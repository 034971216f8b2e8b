"""A scored test set, written as a contest system wants it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from vasyuki.authoring.packages.kattis import kattis_files
from vasyuki.authoring.packages.model import PackagedTest
from vasyuki.authoring.packages.testlib import TESTLIB_LAYOUTS, testlib_files
from vasyuki.contest.comparing import same_output
from vasyuki.referee.errors import VasyukiError

__all__ = ["FORMATS", "PackagedTest", "check_options", "write_package"]

FORMATS = (*TESTLIB_LAYOUTS, "kattis")

_PROBE = "Ход белых #1.\n"


def check_options(format: str, encoding: str) -> None:
    """Refuse a format or an encoding in which no working package can be written."""
    if format not in FORMATS:
        raise VasyukiError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    try:
        written = _PROBE.encode(encoding)
    except LookupError:
        raise VasyukiError(f"unknown encoding {encoding!r}") from None
    except UnicodeError:
        raise VasyukiError(f"the encoding {encoding} has no Russian letters") from None
    if format == "kattis" and written != _PROBE.encode("utf-8"):
        raise VasyukiError(f"Kattis accepts only UTF-8 without a byte order mark, not {encoding}")
    if not same_output(_PROBE, written):
        raise VasyukiError(
            f"the checker cannot read {encoding}; choose UTF-8, UTF-16, cp1251, cp866 or KOI8-R"
        )


def write_package(
    folder: Path, format: str, tests: Sequence[PackagedTest], points: Mapping[str, int], encoding: str
) -> None:
    """Fill an empty folder. The bytes written are the same on every system."""
    check_options(format, encoding)
    files = (
        kattis_files(tests, points) if format == "kattis" else testlib_files(format, tests, points, encoding)
    )
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        if data.startswith(b"#!"):
            # ejudge starts a checker as a program.
            path.chmod(0o755)
