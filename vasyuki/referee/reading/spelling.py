"""How people type the statement's signs. These are the only such tables: `convert` reads them too."""

import re
from typing import Final

# Each set holds Latin and Cyrillic letters that look the same.
PIECE: Final = "[КK][рp]|[КKСCЛФ]"
AS_PIECE: Final = str.maketrans("KpC", "КрС")
SMALL_FILE: Final = "[a-hасе]"
AS_FILE: Final = str.maketrans("асе", "ace")
ZERO: Final = "[0OОoо]"
DASHES: Final = "-‐‑–—−"
DASH: Final = f"[{DASHES}]"
CAPTURE: Final = "[:xх×]"
MATE: Final = "[#XxХх×]"
END_OF_FILE: Final = "\x1a"
"""Ctrl-Z, with which DOS ends a text file."""

# A file may be a capital only where both squares are given: in short notation, `B` and `C` are bishops.
FILE: Final = f"(?:{SMALL_FILE}|[A-HАСЕ])"
SQUARE: Final = f"{FILE}[1-8]"
CASTLING: Final = rf"{ZERO}(?:\s*+{DASH}\s*+{ZERO}){{1,2}}"
# A digit after the dot makes it a date, unless it starts castling.
NUMBER: Final = rf"([0-9]++)(?:(\.\.++|\.?…)|\.(?:(?![0-9])|(?={CASTLING})))"

MOVE: Final = rf"""(?x)
    (?: (?P<castling>{CASTLING})
      | (?P<piece>{PIECE})? (?P<source>{SQUARE})
        \s*+ (?:{DASH} | (?P<capture>{CAPTURE})) \s*+
        (?P<target>{SQUARE}) (?:=?(?P<promotion>{PIECE}))?
    )
    [!?]*+ (?P<check>\+\+?|{MATE})? [!?]*+
    (?: [,;] | \.(?![.\w]) | (?=\s|\.\.|…|$) )
"""

_SCORE: Final = "(?:1/2|0[.,]5|1|0|½)"
RESULT: Final = rf"(?=[01½])(?:(?!{CASTLING}){_SCORE}[^\S\n]*+[{DASHES}:][^\S\n]*+{_SCORE}|1/2)"
# With English and lower-case letters, and those of KOI8-R read as cp1251.
_SQUARE_FIRST: Final = f"(?:{PIECE}|лТ|кр|[QRBNPкkфлсжму])?{CAPTURE}?{SQUARE}(?![0-9])"
ANY_MOVE: Final = rf"(?:(?:{PIECE}|[QRBN♔-♟])?{SMALL_FILE}?{CAPTURE}?{SMALL_FILE}[1-8](?![0-9])|{CASTLING})"
"""How a move starts, in short notation or in long."""
MOVE_START: Final = rf'{CASTLING}{MATE}?(?!\w)|{_SQUARE_FIRST}|\[\w+\s++["“]'
"""How no title starts: with castling, a square or a PGN tag."""
FIRST_NUMBER: Final = r"0?1(?: ?\.(?! ?[.…]|[0-9]++\.)| ++(?=[a-hасеNКK][a-hасе]?[1-8]))"

# Every branch starts with one fixed character, which lets a search leap over the rest of a text.
PAGE_MARK: Final = (
    r"\[(?:/?(?!(?i:fen)=)[^\W\d_]{1,20}+(?:=[^][{}\n]{1,200}+|\?)?|\*|(?:[^\W\d_]{1,20}+\.? )?[0-9]{1,3}+)\]"
    r"|</?[A-Za-z]{1,10}+(?: [^<>{}\n]{0,200}+|/)?>|&nbsp;|\*\*|⁰|¹|²|³|⁴|⁵|⁶|⁷|⁸|⁹"
    # A star straight after a move is PGN's result, unless the game goes on: on this line, or with a number.
    r"|\*(?<=[1-8+!?]\*)(?=(?: ++[^\s{;]++)?\s++(?!1\.)[0-9]{1,3}+\.| ++[^\s\[{;0-9])"
)
"""What a copied page leaves behind: a footnote, or a tag of a forum, HTML or Markdown."""


def exact_spelling(move: re.Match[str]) -> str:
    """The statement's spelling of a match of MOVE."""
    parts = move.groupdict("")
    mark = "+" if "+" in parts["check"] else "X" if parts["check"] else ""
    if parts["castling"]:
        return "0" + "-0" * len(re.findall(DASH, parts["castling"])) + mark
    squares = parts["source"] + (":" if parts["capture"] else "-") + parts["target"]
    return (parts["piece"] + squares.lower().translate(AS_FILE) + parts["promotion"]).translate(
        AS_PIECE
    ) + mark
