"""Why a word is not a move, in terms that tell its author what to do."""

import re
from typing import Final

from .errors import UnreadableInput
from .spelling import CAPTURE, DASH, FILE, PIECE, SQUARE

_CONVERT: Final = "`vasyuki convert` turns it into a contest file"
_END: Final = rf"(?:=?(?:{PIECE}|[QRBN]))?[+#XxХх×!?.,]*$"

# The first pattern that matches the start of the word names the cause.
_CAUSES: Final = [
    (r"[\[{$]", f"this looks like PGN; {_CONVERT}"),
    (
        rf"[QRBNP]{FILE}?[1-8]?(?:{CAPTURE}|{DASH})?{SQUARE}|{SQUARE}.{SQUARE}=?[QRBN]",
        f"an English piece letter, where Кр, Ф, Л, С or К is due; {_CONVERT}",
    ),
    (
        # In KOI8-R read as cp1251, Кр Ф Л С К turn into лТ ж м у л.
        rf"(?:лТ|[кk][рp]|[кkфлсcжму]){SQUARE}.{SQUARE}|{SQUARE}.{SQUARE}=?[кфлсжму]",
        "a lower-case piece letter; a KOI8-R file looks like this, and needs --encoding koi8-r",
    ),
    (
        rf"(?:{PIECE})?{FILE}?[1-8]?{CAPTURE}?{SQUARE}{_END}|{FILE}{CAPTURE}?{FILE}{_END}",
        f"short notation, where both squares and a dash or colon are due; {_CONVERT}",
    ),
    ("Р[љЎ›¤]", "this looks like UTF-8 read as cp1251; --encoding must name the file's own encoding"),
    (f"[Љ‘‹”]а?{SQUARE}", "this looks like a cp866 file, which needs --encoding cp866"),
    (rf"(?:{PIECE})[+#!?.,]*$", "a piece letter on its own; a promotion is written c7-c8Ф"),
]


def refusal(line: str, start: int, line_number: int) -> UnreadableInput:
    """The error for the word of `line` that begins at `start`."""
    word = line[start:].split(maxsplit=1)[0]
    for pattern, cause in _CAUSES:
        if re.match(pattern, word[:40]):
            return UnreadableInput(cause, line_number, word)
    return UnreadableInput("not a move such as e2-e4, Кg1:f3+, c7-c8Ф or 0-0", line_number, word)
