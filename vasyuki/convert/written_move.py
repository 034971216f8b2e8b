"""One move in PGN, coordinates or short notation as Russians type it, and the legal move that it names."""

import re
from dataclasses import dataclass
from functools import lru_cache

import chess

from oracle.notation import Record
from vasyuki.referee.reading.spelling import AS_FILE, AS_PIECE, CAPTURE, MATE, PIECE, SMALL_FILE, ZERO

NULL_MOVES = frozenset({"--", "Z0", "0000", "@@@@"})
# The king in English and a look-alike of the knight in Russian, so only the whole game can settle it.
LATIN_K = "K"

_ENGLISH = {"Q": "Q", "R": "R", "B": "B", "N": "N", "P": ""}
_RUSSIAN = {"Кр": "K", "Ф": "Q", "Л": "R", "С": "B", "К": "N"}
_FIGURINES = dict(zip("♔♕♖♗♘♚♛♜♝♞", "KQRBN" * 2, strict=True))
_SAN_LETTERS = _ENGLISH | _RUSSIAN | _FIGURINES

_PIECE = "|".join([PIECE, *_ENGLISH, *_FIGURINES])
EVALUATION = "[-+#!?=/±∓∞⩲⩱]"
_MOVE = re.compile(
    rf"""
    (?: (?P<castling>{ZERO}(?:-{ZERO}){{1,2}}|[OО]{{2,3}})
      | (?P<piece>{_PIECE})? (?P<source>{SMALL_FILE}?[1-8]?) (?P<sign>-|{CAPTURE})?
        (?P<target>{SMALL_FILE}[1-8]?) (?P<colon>:)? (?:=?(?P<promotion>{_PIECE}|(?<=[1-8=])[qrbn]))?
    )
    (?:e\.?p\.?)? [!?]*+ (?P<check>\+(?![-/=])|{MATE})? {EVALUATION}*+ \.*+
    """,
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class WrittenMove:
    """The parts of a move. Look-alikes are put right, but for a Latin K."""

    castling: str = ""
    piece: str = ""
    source: str = ""
    target: str = ""
    promotion: str = ""
    sign: str = ""
    check: bool = False
    typed_in_russian: bool = False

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

    def has_false_mark(self, truth: Record) -> bool:
        """Short notation may leave marks out, but a mark that is untrue hints at a slip in the record."""
        return (bool(self.sign) and (self.sign != "-") != truth.capture) or (self.check and not truth.mark)

    def find(self, board: chess.Board, latin_k: str) -> chess.Move:
        """`latin_k` is the SAN letter that a Latin K stands for. Raises as `parse_san` does."""
        if self.castling:
            return board.parse_san(self.castling)
        piece = self.piece and _san_letter(self.piece, latin_k)
        promotion = self.promotion and _san_letter(self.promotion, latin_k)
        if len(self.target) == 2:
            return board.parse_san(piece + self.source + self.target + promotion)
        # SAN has no form that names two files and no rank.
        sources, targets = (
            chess.BB_FILES[chess.FILE_NAMES.index(file)] for file in self.source + self.target
        )
        new_piece = chess.Piece.from_symbol(promotion).piece_type if promotion else None
        captures = board.generate_legal_moves(sources & board.pawns, targets)
        moves = [move for move in captures if move.promotion == new_piece]
        if len(moves) != 1:
            raise chess.AmbiguousMoveError if moves else chess.IllegalMoveError
        return moves[0]


def _san_letter(letter: str, latin_k: str) -> str:
    return latin_k if letter == LATIN_K else _SAN_LETTERS.get(letter, letter.upper())


@lru_cache(maxsize=2**16)
def read_move(word: str) -> WrittenMove | None:
    """The parts of the word, or None if it is not shaped like a move."""
    if (found := _MOVE.fullmatch(word)) is None:
        return None
    parts, check = found.groupdict(""), bool(found["check"])
    if castling := parts["castling"]:
        return WrittenMove(castling="O-O-O" if len(castling.replace("-", "")) == 3 else "O-O", check=check)
    source, target = parts["source"].translate(AS_FILE), parts["target"].translate(AS_FILE)
    names_files_only = len(target) == 1
    # Only a pawn's capture, such as `cd`, may leave out the rank.
    if names_files_only and (parts["piece"] or len(source) != 1 or abs(ord(source) - ord(target)) != 1):
        return None
    letters = parts["piece"], parts["promotion"]
    piece, promotion = (letter if letter == LATIN_K else letter.translate(AS_PIECE) for letter in letters)
    sign = parts["colon"] or parts["sign"]
    typed_in_russian = names_files_only or sign == ":" or not word.isascii()
    return WrittenMove("", piece, source, target, promotion, sign, check, typed_in_russian)
