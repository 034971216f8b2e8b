"""Outputs side by side, with the cells or words that differ marked."""

import re
from collections.abc import Mapping
from itertools import zip_longest

from reports.text import excerpt

MarkedLine = list[tuple[str, bool]]
"""Pieces of a line, each with whether it differs."""

_ROW = re.compile(r"(.*?)(\S{24})")


def marked_outputs(outputs: Mapping[str, str]) -> dict[str, list[MarkedLine]]:
    """The first output is marked against the second, and every other against the first."""
    pieces = [[_pieces(line) for line in excerpt(text, 12)] for text in outputs.values()]
    against = [*(pieces[1:2] or pieces), *pieces[:1] * (len(pieces) - 1)]
    return {label: _mark(own, other) for label, own, other in zip(outputs, pieces, against, strict=True)}


def _pieces(line: str) -> list[str]:
    """A board's row gives whatever stands before it and then its cells; any other line gives its words."""
    if row := _ROW.fullmatch(line.rstrip(" ")):
        return [row[1], *re.findall("...", row[2])]
    return re.split("( +)", line.rstrip(" "))


def _mark(lines: list[list[str]], others: list[list[str]]) -> list[MarkedLine]:
    # A board and a message differ everywhere, and marks would only get in the way.
    others = lines if {len(lines), len(others)} == {1, 8} else others
    return [
        [(piece, piece != facing) for piece, facing in zip_longest(line, other or []) if piece]
        for line, other in zip_longest(lines, others)
        if line is not None
    ]
