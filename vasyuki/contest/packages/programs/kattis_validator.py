"""The input validator: exact notation in a tidy UTF-8 file. Exits 42 to accept, 43 to reject."""

import re
import sys
from enum import Enum

from vasyuki.referee.errors import UnreadableInput
from vasyuki.referee.verdict import judge


class Refusal(Enum):
    UNTIDY = "every line must end in one LF, with no trailing space or byte order mark"


def validate(text: str) -> None:
    # Kattis is stricter about a file than the notation is. A lone line end is the empty game.
    if not text.endswith("\n") or re.search(r"[\r\ufeff]|\s\n", text):
        raise UnreadableInput(Refusal.UNTIDY)
    judge(text, strict=True)


if __name__ == "__main__":
    try:
        validate(sys.stdin.buffer.read().decode("utf-8"))
    except (UnicodeError, UnreadableInput) as error:
        print(error, file=sys.stderr)
        sys.exit(43)
    sys.exit(42)
