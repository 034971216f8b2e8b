"""The ways in which people spell a move and its number, and the exact form of a move."""

import re
from typing import Final

# Each set holds Latin and Cyrillic letters that look the same.
PIECE: Final = "[КK][рp]|[КKСCЛФ]"
FILE: Final = "[a-hA-HасеАСЕ]"
SQUARE: Final = f"{FILE}[1-8]"
DASH: Final = "[-–—−]"
CAPTURE: Final = "[:xх×]"
CASTLING: Final = rf"[0OО](?:\s*+{DASH}\s*+[0OО]){{1,2}}"

# A digit after the dot makes it a date, unless it starts castling.
NUMBER: Final = re.compile(rf"([0-9]++)(?:(\.\.++|\.?…)|\.(?:(?![0-9])|(?={CASTLING})))")

MOVE: Final = re.compile(
    rf"""
    (?: (?P<castling>{CASTLING})
      | (?P<piece>{PIECE})? (?P<source>{SQUARE})
        \s*+ (?:{DASH} | (?P<capture>{CAPTURE})) \s*+
        (?P<target>{SQUARE}) (?:=?(?P<promotion>{PIECE}))?
    )
    [!?]*+ (?P<check>\+\+?|[\#XxХх×])? [!?]*+
    (?: , | \.(?![.\w]) | (?=\s|\.\.|…|$) )
    """,
    re.VERBOSE,
)

_AS_PIECE: Final = str.maketrans("KpC", "КрС")
_AS_FILE: Final = str.maketrans("асе", "ace")


def exact_spelling(move: re.Match[str]) -> str:
    """The statement's spelling of a match of MOVE."""
    check = move["check"] or ""
    mark = "+" if "+" in check else "X" if check else ""
    if move["castling"]:
        return "0" + "-0" * len(re.findall(DASH, move["castling"])) + mark
    return (
        (move["piece"] or "").translate(_AS_PIECE)
        + move["source"].lower().translate(_AS_FILE)
        + (":" if move["capture"] else "-")
        + move["target"].lower().translate(_AS_FILE)
        + (move["promotion"] or "").translate(_AS_PIECE)
        + mark
    )
