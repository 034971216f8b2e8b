"""Why an output that looks right is not."""

import re
from collections.abc import Callable
from enum import Enum, auto

from vasyuki.contest.comparing import readings, significant_lines

LONGEST_ANSWER = 4096
"""An output of more bytes than this is no board or message, whatever its encoding and its slips."""

_LOOK_ALIKES = str.maketrans("ABCEHKMOPTXYaceknopxy", "АВСЕНКМОРТХУасекпорху")


class Slip(Enum):
    YO = auto()
    LOOK_ALIKES = auto()
    CASE = auto()
    NUMERO_SIGN = auto()
    ODD_SPACES = auto()
    SPACES = auto()
    LINE_BREAKS = auto()
    FULL_STOP = auto()


# Each slip, with a change to the text that hides it. Look-alikes go before case: `B` is one, `b` is not.
_SLIPS: dict[Slip, Callable[[str], str]] = {
    Slip.YO: lambda text: text.translate(str.maketrans("ёЁ", "еЕ")),
    Slip.LOOK_ALIKES: lambda text: text.translate(_LOOK_ALIKES),
    Slip.CASE: str.lower,
    Slip.NUMERO_SIGN: lambda text: text.replace("№", "#"),
    Slip.ODD_SPACES: lambda text: re.sub("[\xa0\u2007\u202f]", " ", re.sub("[\u200b\u2060\ufeff]", "", text)),
    Slip.SPACES: lambda text: re.sub("[ \t]", "", text),
    Slip.LINE_BREAKS: lambda text: text.replace("\n", ""),
    # In a board a full stop is a part of a cell, so losing one there is no small slip.
    Slip.FULL_STOP: lambda text: text.replace(".", "") if "#" in text else text,
}


def near_miss(expected: str, actual: str) -> tuple[Slip, ...]:
    """Return the slips that alone make the output fail. There are none if it is right or plainly wrong."""

    def same_without(slips: list[Slip]) -> bool:
        return _hiding(slips, expected) == _hiding(slips, actual)

    slips = list(_SLIPS)
    if same_without([]) or not same_without(slips):
        return ()
    for slip in reversed(_SLIPS):
        others = [other for other in slips if other != slip]
        if same_without(others):
            slips = others
    return tuple(slips)


def slips_in(output: bytes, expected: str) -> tuple[Slip, ...]:
    """Return the slips that alone make an output fail, in whichever accepted encoding it is."""
    texts = readings(output) if len(output) < LONGEST_ANSWER else []
    return next(filter(None, (near_miss(expected, text) for text in texts)), ())


def without_slips(text: str) -> str:
    """Return the text as one lower-case line, which is the same for all texts that differ only by slips."""
    return "".join(_hiding(list(_SLIPS), text))


def _hiding(slips: list[Slip], text: str) -> list[str]:
    text = "\n".join(significant_lines(text))
    for slip in slips:
        text = _SLIPS[slip](text)
    return significant_lines(text)
