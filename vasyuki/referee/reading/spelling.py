"""How people type the statement's signs, and the few words that the reader knows."""

from typing import Final

# Each set has Latin and Cyrillic letters that look the same.
PIECE: Final = "[КK][рp]|[КKСCЛФ]"
AS_PIECE: Final = str.maketrans("KpC", "КрС")
FILE: Final = "[a-hасеA-HАСЕ]"
AS_FILE: Final = str.maketrans("асе", "ace")
SQUARE: Final = f"{FILE}[1-8]"
ZERO: Final = "[0OОoо]"
DASHES: Final = "-‐‑–—−"
DASH: Final = f"[{DASHES}]"
CAPTURE: Final = "[:xх×]"
MATE: Final = "[#XxХх×]"
END_OF_FILE: Final = "\x1a"
"""DOS ends a text file with Ctrl-Z."""

NUMBERS: Final = [f"{number}." for number in range(1, 500)]
"""The shortcuts for plain games compare move numbers with these. A longer game is read in full."""

CASTLING: Final = rf"{ZERO}(?:[ ]*+{DASH}\s*+{ZERO}){{1,2}}"
_POINTS: Final = "(?:1/2|0[.,]5|1|0|½)"
SCORE: Final = rf"(?:(?!{CASTLING}){_POINTS}[ ]*+[{DASHES}:][ ]*+{_POINTS}|1/2)(?![0-9/]|{DASH}\w)"

RESIGNATION: Final = r"(?i:(?<!\bне )(?<!not )\b(?:сда(?:л[аи]?с[ья]|[её]тся|ю(?:тся|сь))|resign))"
OUTCOME: Final = r"(?i:\b(?:ничь|выиграл|проиграл|победил|(?:drawn?|won|lost)\b(?!['’]))(?!\w* бы\b))"
"""These words give a result, but they also occur in the middle of a game: `выиграли пешку`."""
WINNING: Final = r"(?i:\b(?:выигрывают|выигрыш|победа|wins\b))"
"""These count as a result only after the last move."""
CASTLING_WORD: Final = "(?i:рокир|castl)"
CHECK_WORD: Final = r"(?i:\b(?:(?:шах|мат)(?:ом|[ауе]|у[яе]т?)?|check|(?:check)?mate[ds]?)\b)"

SQUARE_LIKE: Final = "|".join(
    [
        # Any letter before a digit, but not `2x2` or an opening's code such as `C42`.
        r"(?<![0-9][xх])(?<=[^\W\d_])[0-9](?![0-9])",
        r"(?<=[a-hасе])[0-9]{2}(?![0-9])",
        r"\b[bdefghе][ -][1-8]\b",
        # A scan has З for 3, б for 6 and l for 1.
        rf"\b(?:{PIECE}|[QRBN])?{FILE}?{FILE}[Збl]\b(?<![a-zA]{{2}}l)",
        rf"\b{CASTLING}{MATE}?\b|{CASTLING_WORD}",
    ]
)
"""This matches what may be a square or castling, however badly it is typed."""


def exact_square(typed: str) -> str:
    """Return the statement's spelling of a square, or of the part of one that is given."""
    return typed.lower().translate(AS_FILE)
