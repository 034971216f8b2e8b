"""Why an output that looks right is not."""

import re
from collections.abc import Callable

from vasyuki.contest.comparing import significant_lines

_LOOK_ALIKES = str.maketrans("ABCEHKMOPTXYaceknopxy", "АВСЕНКМОРТХУасекпорху")

# Each slip, with a change to the text that hides it. Look-alikes go before case: `B` is one, `b` is not.
_SLIPS: dict[str, Callable[[str], str]] = {
    "has ё where the statement has е": lambda text: text.translate(str.maketrans("ёЁ", "еЕ")),
    "has Latin letters in place of the Russian ones they look like": lambda text: text.translate(
        _LOOK_ALIKES
    ),
    "has letters in the wrong case": str.lower,
    "has № in place of #": lambda text: text.replace("№", "#"),
    "has no-break or invisible spaces": lambda text: re.sub(
        "[\u00a0\u2007\u202f]", " ", re.sub("[\u200b\u2060\ufeff]", "", text)
    ),
    "has extra or missing spaces": lambda text: re.sub("[ \t]", "", text),
    "has extra or missing line breaks": lambda text: text.replace("\n", ""),
    # In a board a full stop is a part of a cell, so losing one there is no small slip.
    "has a missing or extra full stop": lambda text: text.replace(".", "") if "#" in text else text,
}


def near_miss(expected: str, actual: str) -> str | None:
    """A sentence naming the slips that alone make the output fail; None if it is right or plainly wrong."""

    def same_without(slips: list[str]) -> bool:
        return _hiding(slips, expected) == _hiding(slips, actual)

    slips = list(_SLIPS)
    if same_without([]) or not same_without(slips):
        return None
    for slip in reversed(_SLIPS):
        others = [other for other in slips if other != slip]
        if same_without(others):
            slips = others
    return f"The output {', and '.join(slips)}."


def _hiding(slips: list[str], text: str) -> list[str]:
    text = "\n".join(significant_lines(text))
    for slip in slips:
        text = _SLIPS[slip](text)
    return significant_lines(text)
