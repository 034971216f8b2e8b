"""The statement's exact notation, to python-chess moves and back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import chess

LETTERS: dict[chess.PieceType, str] = {
    chess.PAWN: "",
    chess.KNIGHT: "К",
    chess.BISHOP: "С",
    chess.ROOK: "Л",
    chess.QUEEN: "Ф",
    chess.KING: "Кр",
}
SHORT_CASTLING = "0-0"
LONG_CASTLING = "0-0-0"

_PIECES = {letter: piece for piece, letter in LETTERS.items()}
_ANY_LETTER = "|".join(_PIECES)
_RECORD = re.compile(
    rf"""(?: (?P<castling>{LONG_CASTLING}|{SHORT_CASTLING})
           | (?P<piece>{_ANY_LETTER}) (?P<source>[a-h][1-8]) (?P<sign>[-:]) (?P<target>[a-h][1-8])
             (?P<promotion>{_ANY_LETTER})
         ) (?P<mark>[+X]?)""",
    re.VERBOSE,
)
_SPACES = " \t\N{NO-BREAK SPACE}"
_WORD = re.compile(f"[^{_SPACES}]+")
_LONGEST_QUOTE = 40


class UnreadableGame(ValueError):
    """The text is not in the statement's exact notation."""


@dataclass(frozen=True, slots=True)
class Record:
    """What one written move claims, true or not.

    The word for castling names no colour, so its squares are those of White's king; `to_move` gives Black's.
    """

    piece: chess.PieceType
    source: chess.Square
    target: chess.Square
    promotion: chess.PieceType | None = None
    capture: bool = False
    mark: str = ""
    castling: str = ""


def split_game(text: str) -> tuple[str, ...]:
    """The move words of a game, each of which `read_record` accepts."""
    body = text.replace("\r\n", "\n").rstrip(_SPACES + "\n")
    lines = body.split("\n") if body else []
    words: list[str] = []
    for number, line in enumerate(lines, start=1):
        try:
            words += _split_line(line, number, is_last=number == len(lines))
        except UnreadableGame as error:
            raise UnreadableGame(f"line {number}: {error}") from None
    return tuple(words)


def _split_line(line: str, number: int, *, is_last: bool) -> list[str]:
    words: list[str] = _WORD.findall(line)
    if not words or words[0] != f"{number}.":
        raise UnreadableGame(f"expected the move number '{number}.'")
    moves = words[1:]
    for move in moves:
        read_record(move)
    if len(moves) != 2 and not (is_last and len(moves) == 1):
        raise UnreadableGame(f"expected White's move and Black's, found {len(moves)}")
    return moves


def join_game(words: Sequence[str]) -> str:
    """The text of a game with these move words, White's first."""
    return "".join(f"{ply // 2 + 1}. {' '.join(words[ply : ply + 2])}\n" for ply in range(0, len(words), 2))


@lru_cache(maxsize=65536)
def read_record(word: str) -> Record:
    """Parse one move word, without a board."""
    parts = _RECORD.fullmatch(word)
    if parts is None:
        raise UnreadableGame(f"{word[:_LONGEST_QUOTE]!r} is not a move in exact notation")
    if castling := parts["castling"]:
        target = chess.G1 if castling == SHORT_CASTLING else chess.C1
        return Record(chess.KING, chess.E1, target, mark=parts["mark"], castling=castling)
    return Record(
        piece=_PIECES[parts["piece"]],
        source=chess.parse_square(parts["source"]),
        target=chess.parse_square(parts["target"]),
        promotion=_PIECES[parts["promotion"]] if parts["promotion"] else None,
        capture=parts["sign"] == ":",
        mark=parts["mark"],
    )


def write_record(record: Record) -> str:
    """The word that `read_record` reads as this record."""
    if record.castling:
        return record.castling + record.mark
    source, target = chess.square_name(record.source), chess.square_name(record.target)
    sign = ":" if record.capture else "-"
    promotion = LETTERS[record.promotion] if record.promotion else ""
    return f"{LETTERS[record.piece]}{source}{sign}{target}{promotion}{record.mark}"


def to_move(board: chess.Board, record: Record) -> chess.Move:
    """The move that the record describes for the side to move, legal or not."""
    if record.castling and board.turn == chess.BLACK:
        return chess.Move(chess.square_mirror(record.source), chess.square_mirror(record.target))
    return chess.Move(record.source, record.target, record.promotion)


def write_move(board: chess.Board, move: chess.Move) -> str:
    """A pseudo-legal move in exact notation, with its true marks."""
    piece = board.piece_type_at(move.from_square)
    if piece is None:
        raise ValueError(f"no piece stands on {chess.square_name(move.from_square)}")
    castling = ""
    if board.is_castling(move):
        castling = SHORT_CASTLING if board.is_kingside_castling(move) else LONG_CASTLING
    capture, mark = board.is_capture(move), _true_mark(board, move)
    return write_record(
        Record(piece, move.from_square, move.to_square, move.promotion, capture, mark, castling)
    )


def _true_mark(board: chess.Board, move: chess.Move) -> str:
    board.push(move)
    mark = ("X" if board.is_checkmate() else "+") if board.is_check() else ""
    board.pop()
    return mark
