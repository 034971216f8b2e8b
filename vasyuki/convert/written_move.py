"""One move in PGN, coordinates or short notation as Russians type it, read without a board."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from vasyuki.referee.geometry import NAMES
from vasyuki.referee.pieces import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Kind
from vasyuki.referee.reading.spelling import AS_FILE, AS_PIECE, CAPTURE, FILE, MATE, PIECE, SMALL_FILE, ZERO

NULL_MOVES = frozenset({"--", "Z0", "0000", "@@@@"})
# The king in English and a look-alike of the knight in Russian, so only the whole game can settle it.
LATIN_K = "K"

ENGLISH = {"Q": QUEEN, "R": ROOK, "B": BISHOP, "N": KNIGHT, "P": PAWN}
RUSSIAN = {kind.value: kind for kind in Kind if kind is not PAWN}
_FIGURINES = dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟", [KING, QUEEN, ROOK, BISHOP, KNIGHT, PAWN] * 2, strict=True))
KINDS = ENGLISH | RUSSIAN | _FIGURINES

ANY_PIECE = f"(?:{PIECE}|[{''.join(ENGLISH | _FIGURINES)}])"
EVALUATION = "[-+#!?=/±∓∞⩲⩱]"
_TAIL = rf"""(?P<colon>:)? (?:=?(?P<promotion>{ANY_PIECE}|(?<=[1-8=])[qrbn]))? )
    (?:e\.?p\.?)? [!?]*+ (?P<check>\+(?![-/=])|{MATE})? {EVALUATION}*+ (?<![1-8]-) \.*+"""
_SHORT = re.compile(
    rf"""(?x) (?: (?P<castling>{ZERO}(?:-{ZERO}){{1,2}}|[OО]{{2,3}})
      | (?P<piece>{ANY_PIECE})? (?P<source>{SMALL_FILE}?[1-8]?) (?P<sign>-|{CAPTURE})?
        (?P<target>{SMALL_FILE}[1-8]?) {_TAIL}"""
)
# With both squares a file may be a capital, as in a contest file.
_LONG = re.compile(
    rf"(?x)(?:(?P<piece>{ANY_PIECE})?(?P<source>{FILE}[1-8])(?P<sign>-|{CAPTURE})(?P<target>{FILE}[1-8]){_TAIL}"
)


@dataclass(frozen=True, slots=True)
class WrittenMove:
    """The parts of a move. Look-alikes are put right, but for a Latin K."""

    castling: str = ""
    piece: str = ""
    sources: frozenset[int] = frozenset()
    targets: frozenset[int] = frozenset()
    promotion: str = ""
    sign: str = ""
    check: bool = False
    typed_in_russian: bool = False
    otherwise: "WrittenMove | None" = None
    """The second reading of a word such as `C4:d5`, whose letter is a file or a bishop."""

    @property
    def has_latin_k(self) -> bool:
        return LATIN_K in (self.piece, self.promotion)

    @property
    def in_contest_notation(self) -> bool:
        is_full = len(self.sources) == 1 and bool(self.sign)
        return bool(self.castling) or (
            is_full and self.piece not in ENGLISH and self.promotion not in ENGLISH
        )


@lru_cache(maxsize=2**15)
def read_move(word: str) -> WrittenMove | None:
    """The parts of the word, or None if it is not shaped like a move."""
    word = "".join(word.split())
    short, long = _parts(_SHORT.fullmatch(word)), _parts(_LONG.fullmatch(word))
    if short is None or long is None or short == long:
        return short or long
    # `B4xd5` is how PGN names a bishop by its rank.
    return (
        replace(short, otherwise=long)
        if word[0] == "B" and short.sign == "x"
        else replace(long, otherwise=short)
    )


def _parts(found: re.Match[str] | None) -> WrittenMove | None:
    if found is None:
        return None
    parts, check = found.groupdict(""), bool(found["check"])
    if castling := parts.get("castling"):
        return WrittenMove(castling="0-0-0" if len(castling.replace("-", "")) == 3 else "0-0", check=check)
    source, target = (parts[name].lower().translate(AS_FILE) for name in ("source", "target"))
    names_files_only = len(target) == 1
    # Only a pawn's capture, such as `cd`, may leave out the rank.
    if names_files_only and (parts["piece"] or len(source) != 1 or abs(ord(source) - ord(target)) != 1):
        return None
    # `сc4` is a bishop's move with no Shift more often than a pawn's.
    if not parts["piece"] and source == target[0]:
        return None
    if not parts["piece"] and not source.strip("12345678"):
        # A pawn that leaves its file names it.
        source = target[0] + source
    letters = parts["piece"], parts["promotion"].capitalize()
    piece, promotion = (letter if letter == LATIN_K else letter.translate(AS_PIECE) for letter in letters)
    sign = parts["colon"] or parts["sign"]
    typed_in_russian = names_files_only or sign == ":" or not found[0].isascii()
    return WrittenMove(
        "", piece, _squares(source), _squares(target), promotion, sign, check, typed_in_russian
    )


@lru_cache
def _squares(part_of_name: str) -> frozenset[int]:
    return frozenset(square for square, name in enumerate(NAMES) if part_of_name in name)
