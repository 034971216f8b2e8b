"""The legal move that a written move names, by the referee's own rules."""

from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache

from vasyuki.referee import faults
from vasyuki.referee.castling import CASTLING_SQUARES
from vasyuki.referee.checks import may_expose_king
from vasyuki.referee.geometry import DIAGONAL, NAMES, ON_LAST_RANK, STRAIGHT, lines_from
from vasyuki.referee.moves import why_impossible
from vasyuki.referee.notation import Record, read_record
from vasyuki.referee.pieces import BISHOP, KING, PAWN, PIECES, QUEEN, Colour, Kind, Piece
from vasyuki.referee.position import Position
from vasyuki.referee.reading.written_move import ENGLISH, FIGURINES, LATIN_K, RUSSIAN, WrittenMove
from vasyuki.referee.rules import play

_OMISSIONS = faults.CAPTURE_UNMARKED | faults.CHECK_UNMARKED | faults.PROMOTION_MISSING
_STEPS = [[line[0] for line in lines_from(square, STRAIGHT + DIAGONAL)] for square in range(64)]
_KINDS = ENGLISH | RUSSIAN | FIGURINES

# A square, the piece that must stand on it, and the move from there with no marks.
_Candidate = tuple[int, Piece, Record]


class Unresolved(Enum):
    ILLEGAL = auto()
    AMBIGUOUS = auto()
    NO_PROMOTION = auto()


def resolve(position: Position, move: WrittenMove, latin_k: Kind) -> Record | Unresolved:
    """Find the move's record, with no marks, or say why there is none. The position is not changed."""
    board = position.board
    for candidates in _readings(move, position.mover, latin_k):
        found = None
        for source, piece, record in candidates:
            if board[source] is piece and _is_legal(position, record):
                if found is not None:
                    return Unresolved.AMBIGUOUS
                found = record
        if found is None:
            continue
        if found.kind is PAWN and ON_LAST_RANK[found.target] and found.promotion is None:
            return Unresolved.NO_PROMOTION
        return found
    return Unresolved.ILLEGAL


def is_mate(position: Position) -> bool:
    if not position.in_check:
        return False
    position = position.copy()
    board, king, enemy = position.board, position.own_king, position.enemy
    # Most checks leave the king a safe square. It is lifted meanwhile, so as not to shield one from a line.
    own_king, board[king] = board[king], None
    can_step = False
    for square in _STEPS[king]:
        piece = board[square]
        if (piece is None or piece.colour is enemy) and position.attacker(square, enemy) is None:
            can_step = True
            break
    board[king] = own_king
    if can_step:
        return False
    for source, piece in enumerate(board):
        if piece is not None and piece.colour is position.mover:
            for record in _moves_from(piece, source):
                if _is_legal(position, record):
                    return False
    return True


def _is_legal(position: Position, record: Record) -> bool:
    """Tell whether a move is legal. Only one that may expose the king is tried on a copy, which is slow."""
    if record.castling is None and why_impossible(position, record):
        return False
    return not may_expose_king(position, record) or not play(position.copy(), record) & ~_OMISSIONS


def _record(kind: Kind, source: int, target: int, promotion: str) -> Record:
    return read_record(f"{kind}{NAMES[source]}-{NAMES[target]}{promotion}")


@lru_cache(maxsize=12 * 64)
def _moves_from(piece: Piece, source: int) -> list[Record]:
    return [
        _record(piece.kind, source, target, QUEEN if piece.kind is PAWN and ON_LAST_RANK[target] else "")
        for target, path in enumerate(piece.moves[source])
        if path is not None
    ]


@lru_cache(maxsize=2**15)
def _readings(move: WrittenMove, colour: Colour, latin_k: Kind) -> list[list[_Candidate]]:
    """List each reading's candidates, the likelier first. In `C4:d5` the letter is a file or a bishop."""
    readings = [move]
    if move.is_by_pawn and move.text[0] in "BCС":
        by_bishop = replace(move, piece=BISHOP, source=move.source[1])
        # `B4xd5` is how PGN names a bishop by its rank.
        readings = [by_bishop, move] if move.text[0] == "B" and move.text[2] == "x" else [move, by_bishop]
    return [_candidates(reading, colour, latin_k) for reading in readings]


def _candidates(move: WrittenMove, colour: Colour, latin_k: Kind) -> list[_Candidate]:
    kinds = _KINDS | {LATIN_K: latin_k}
    in_coordinates = not move.piece and len(move.source) == 2
    candidates = []
    for wing in ("0-0", "0-0-0"):
        king, rook, _, goal = CASTLING_SQUARES[colour, wing]
        # In coordinates the king goes to its goal, or onto its rook.
        is_named = move.source == NAMES[king] and move.target in (NAMES[goal], NAMES[rook])
        if move.castling == wing or (in_coordinates and is_named and not move.promotion):
            candidates.append((king, PIECES[colour, KING], read_record(wing)))
    if move.castling:
        return candidates
    promotion = kinds[move.promotion] if move.promotion else ""
    for kind in Kind if in_coordinates else [kinds.get(move.piece, PAWN)]:
        piece = PIECES[colour, kind]
        # A pawn that leaves its file names it.
        sources = _squares(move.source or ("" if move.piece else move.target[0]))
        for target in _squares(move.target):
            for source in sources:
                if piece.moves[source][target] is not None:
                    candidates.append((source, piece, _record(kind, source, target, promotion)))
    return candidates


@lru_cache
def _squares(part_of_name: str) -> list[int]:
    return [square for square, name in enumerate(NAMES) if part_of_name in name]
