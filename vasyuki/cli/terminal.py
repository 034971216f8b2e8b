"""What the commands need to speak to a terminal, and to read what a player types."""

import re
import sys

from reports.text import printable


def complain(message: str) -> None:
    print(f"vasyuki: {printable(message)}", file=sys.stderr)


def read_numbers(text: str, count: int) -> tuple[int, ...] | None:
    """Return exactly `count` whole numbers with spaces between them, or None for any other text."""
    words = text.split()
    # int() alone would take "1_0" and "-1", and raise on a very long row of digits.
    if len(words) == count and all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        return tuple(map(int, words))
    return None
