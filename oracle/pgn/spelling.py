"""One written move, read without a board: PGN, coordinates, or short notation as Russians type it."""

import re
from dataclasses import dataclass
from functools import lru_cache

NULL_MOVES = frozenset({"--", "Z0", "0000", "@@@@"})
# The king in English and a look-alike of the knight in Russian, so only the whole game can settle it.
LATIN_K = "K"

_ENGLISH = {"Q": "Q", "R": "R", "B": "B", "N": "N", "P": ""}
# In both alphabets, since Кр and С are often typed with their Latin look-alikes.
_RUSSIAN = {"Кр": "K", "Кp": "K", "Kр": "K", "Kp": "K", "Ф": "Q", "Л": "R", "С": "B", "C": "B", "К": "N"}
_FIGURINES = dict(zip("♔♕♖♗♘♚♛♜♝♞", "KQRBN" * 2, strict=True))
_PIECES = _ENGLISH | _RUSSIAN | _FIGURINES
_LATIN_FILES = str.maketrans("асе", "ace")

_PIECE = "|".join([*_PIECES, LATIN_K])
_FILE = "[a-hасе]"
_CAPTURE = "[:xх×]"
EVALUATION = "[-+#!?=/±∓∞⩲⩱]"
_MOVE = re.compile(
    rf"""
    (?: (?P<castling>[0OОoо](?:-[0OОoо]){{1,2}}|[OО]{{2,3}})
      | (?P<piece>{_PIECE})? (?P<file>{_FILE})? (?P<rank>[1-8])? (?P<sign>-|{_CAPTURE})?
        (?P<target>{_FILE}[1-8]?) (?P<colon>:)? (?:=?(?P<promotion>{_PIECE}|(?<=[1-8=])[qrbn]))?
    )
    (?:e\.?p\.?)? [!?]*+ (?P<check>\+(?![-/=])|[\#XxХх×])? {EVALUATION}*+ \.*+
    """,
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Spelling:
    """The parts of a move. Piece letters are as written, and files are Latin."""

    castling: str = ""
    piece: str = ""
    source: str = ""
    target: str = ""
    promotion: str = ""
    sign: str = ""
    check: bool = False
    typed_in_russian: bool = False

    @property
    def capture(self) -> bool:
        return self.sign not in ("", "-")

    @property
    def has_english_letter(self) -> bool:
        return self.piece in _ENGLISH or self.promotion.upper() in _ENGLISH

    @property
    def has_russian_letter(self) -> bool:
        return self.piece in _RUSSIAN or self.promotion in _RUSSIAN

    @property
    def has_latin_k(self) -> bool:
        return LATIN_K in (self.piece, self.promotion)

    @property
    def in_contest_notation(self) -> bool:
        is_full = len(self.source) == 2 and bool(self.sign)
        return bool(self.castling) or (is_full and not self.has_english_letter)


def english_letter(letter: str, latin_k: str) -> str:
    """The SAN letter for a written one, given the SAN letter that a Latin K stands for."""
    return latin_k if letter == LATIN_K else _PIECES.get(letter, letter.upper())


@lru_cache(maxsize=65536)
def read_spelling(word: str) -> Spelling | None:
    """The parts of the word, or None if it is not shaped like a move."""
    parts = _MOVE.fullmatch(word)
    if parts is None:
        return None
    check = bool(parts["check"])
    if castling := parts["castling"]:
        return Spelling(castling="O-O-O" if len(castling.replace("-", "")) == 3 else "O-O", check=check)
    source = ((parts["file"] or "") + (parts["rank"] or "")).translate(_LATIN_FILES)
    target = parts["target"].translate(_LATIN_FILES)
    names_files_only = len(target) == 1
    # Only a pawn's capture, such as `cd`, may leave out the rank.
    if names_files_only and (parts["piece"] or not _are_neighbouring_files(source, target)):
        return None
    sign = parts["colon"] or parts["sign"] or ""
    return Spelling(
        piece=parts["piece"] or "",
        source=source,
        target=target,
        promotion=parts["promotion"] or "",
        sign=sign,
        check=check,
        typed_in_russian=names_files_only or sign == ":" or not word.isascii(),
    )


def _are_neighbouring_files(first: str, second: str) -> bool:
    return len(first) == 1 and abs(ord(first) - ord(second)) == 1
