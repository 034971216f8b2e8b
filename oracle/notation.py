"""One move in the statement's exact notation, to a python-chess move and back."""

import re
from functools import lru_cache
from typing import NamedTuple

import chess

LETTERS: dict[chess.PieceType, str] = {
    chess.PAWN: "",
    chess.KNIGHT: "К",
    chess.BISHOP: "С",
    chess.ROOK: "Л",
    chess.QUEEN: "Ф",
    chess.KING: "Кр",
}
SHORT, LONG = "0-0", "0-0-0"
CHECK, MATE = "+", "X"

_PIECES = {letter: piece for piece, letter in LETTERS.items()}
_ANY_LETTER = "|".join(_PIECES)
_RECORD = re.compile(
    rf"""(?: (?P<castling>{LONG}|{SHORT})
           | (?P<piece>{_ANY_LETTER}) (?P<source>[a-h][1-8]) (?P<sign>[-:]) (?P<target>[a-h][1-8])
             (?P<promotion>{_ANY_LETTER})
         ) (?P<mark>[+X]?)""",
    re.VERBOSE,
)
_LONGEST_QUOTE = 40


class UnreadableGame(ValueError):
    """The text is not in the statement's exact notation."""


class Record(NamedTuple):
    """What one written move claims, true or not. `str` gives its word.

    The word for castling names no colour, so its squares are those of White's king; `move` gives Black's.
    """

    piece: chess.PieceType
    source: chess.Square
    target: chess.Square
    promotion: chess.PieceType | None = None
    capture: bool = False
    mark: str = ""
    castling: str = ""

    @classmethod
    def of(cls, board: chess.Board, move: chess.Move) -> "Record":
        """Write down a pseudo-legal move, with its true marks."""
        piece = board.piece_type_at(move.from_square)
        if piece is None:
            raise ValueError(f"no piece stands on {chess.square_name(move.from_square)}")
        board.push(move)
        mark = ""
        if board.is_check():
            mark = MATE if board.is_checkmate() else CHECK
        board.pop()
        if board.is_castling(move):
            return (SHORT_CASTLING if board.is_kingside_castling(move) else LONG_CASTLING).marked(mark)
        return cls(piece, move.from_square, move.to_square, move.promotion, board.is_capture(move), mark)

    def move(self, turn: chess.Color) -> chess.Move:
        """Return the move that this record describes for that side, legal or not."""
        if self.castling and turn == chess.BLACK:
            return chess.Move(chess.square_mirror(self.source), chess.square_mirror(self.target))
        return chess.Move(self.source, self.target, self.promotion)

    def marked(self, mark: str) -> "Record":
        return self._replace(mark=mark)

    def with_other_mark(self) -> "Record":
        """Return this record with a check mark added or taken away."""
        return self.marked("" if self.mark else CHECK)

    def with_other_sign(self) -> "Record":
        """Return this record with its dash changed to a colon, or the reverse. Castling has neither."""
        return self if self.castling else self._replace(capture=not self.capture)

    def mirrored(self) -> "Record":
        """Return the same move by the other side."""
        source, target = map(chess.square_mirror, (self.source, self.target))
        return self if self.castling else self._replace(source=source, target=target)

    @lru_cache(maxsize=2**16)  # noqa: B019 (records are small, and games share them)
    def __str__(self) -> str:
        if self.castling:
            return self.castling + self.mark
        source, target = chess.SQUARE_NAMES[self.source], chess.SQUARE_NAMES[self.target]
        promotion = LETTERS[self.promotion] if self.promotion else ""
        return f"{LETTERS[self.piece]}{source}{':' if self.capture else '-'}{target}{promotion}{self.mark}"


SHORT_CASTLING = Record(chess.KING, chess.E1, chess.G1, castling=SHORT)
LONG_CASTLING = Record(chess.KING, chess.E1, chess.C1, castling=LONG)


@lru_cache(maxsize=2**16)
def read_record(word: str) -> Record:
    """Parse one move word, without a board."""
    parts = _RECORD.fullmatch(word)
    if parts is None:
        raise UnreadableGame(f"{word[:_LONGEST_QUOTE]!r} is not a move in exact notation")
    if castling := parts["castling"]:
        return (SHORT_CASTLING if castling == SHORT else LONG_CASTLING).marked(parts["mark"])
    return Record(
        piece=_PIECES[parts["piece"]],
        source=chess.parse_square(parts["source"]),
        target=chess.parse_square(parts["target"]),
        promotion=_PIECES[parts["promotion"]] if parts["promotion"] else None,
        capture=parts["sign"] == ":",
        mark=parts["mark"],
    )
