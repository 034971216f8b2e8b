"""A scored test set, written as a contest system wants it."""

from collections.abc import Callable
from enum import Enum

from vasyuki.contest.comparing import same_output
from vasyuki.contest.decoding import check_encoding
from vasyuki.contest.packages.contents import Files, Package
from vasyuki.contest.packages.ejudge import ejudge_files
from vasyuki.contest.packages.kattis import kattis_files
from vasyuki.contest.packages.polygon import polygon_files
from vasyuki.referee.errors import VasyukiError

FORMATS: dict[str, Callable[[Package], Files]] = {
    "polygon": polygon_files,
    "ejudge": ejudge_files,
    "kattis": kattis_files,
}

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
