"""The legal moves that a written move may name, by the referee's own rules."""

from functools import lru_cache

from vasyuki.convert.written_move import KINDS, LATIN_K, WrittenMove, read_move
from vasyuki.referee import faults
from vasyuki.referee.castling import CASTLING_SQUARES
from vasyuki.referee.geometry import DIAGONAL, NAMES, ON_LAST_RANK, STRAIGHT, lines_from
from vasyuki.referee.moves import why_impossible
from vasyuki.referee.notation import Record, read_record
from vasyuki.referee.pieces import KING, PAWN, PIECES, QUEEN, Colour, Kind, Piece
from vasyuki.referee.position import Position
from vasyuki.referee.rules import play

_MARKS = faults.CAPTURE_UNMARKED | faults.CHECK_UNMARKED
_STEPS = [[line[0] for line in lines_from(square, STRAIGHT + DIAGONAL)] for square in range(64)]

# A piece and, for each square on which it may stand, the move from there with no marks.
_Candidate = tuple[Piece, dict[int, Record]]


def play_word(position: Position, word: str, latin_k: Kind) -> list[str]:
    """Every legal move that the word may name, in exact notation. If there is just one, it is made."""
    board = position.board
    readings = _readings(word, position.mover, latin_k)
    for candidates in readings:
        # Before Python 3.12, a comprehension costs a call.
        records = []
        for piece, moves in candidates:
            for source in moves:
                if board[source] is piece:
                    records.append(moves[source])
        if len(records) > 1 or len(readings) > 1:
            records = _narrowed(position, records, is_last_reading=candidates is readings[-1])
        if len(records) == 1:
            found = play(position, records[0])
            if found == 0:
                return [records[0].text]
            return [] if found & ~_MARKS else [_marked(records[0], found, position)]
        if records:
            return [record.text for record in records]
    return []


def _narrowed(position: Position, records: list[Record], is_last_reading: bool) -> list[Record]:
    """Trying a move takes a copy of the position, so a lone one is left for `play` to judge."""
    records = [record for record in records if record.castling or not why_impossible(position, record)]
    if len(records) == 1 and is_last_reading:
        return records
    return [record for record in records if _is_legal(position, record)]


def is_mate(position: Position) -> bool:
    if not position.in_check:
        return False
    board, king = position.board, position.own_king
    # Most checks leave the king a safe square. It is lifted meanwhile, so as not to shield one from a line.
    own_king, board[king] = board[king], None
    can_step = any(
        ((piece := board[square]) is None or piece.colour is position.enemy)
        and position.attacker(square, position.enemy) is None
        for square in _STEPS[king]
    )
    board[king] = own_king
    if can_step:
        return False
    for source, piece in enumerate(board):
        if piece is not None and piece.colour is position.mover:
            for record in _moves_from(piece, source):
                if not why_impossible(position, record) and _is_legal(position, record):
                    return False
    return True


def _is_legal(position: Position, record: Record) -> bool:
    return not play(position.copy(), record) & ~_MARKS


def _marked(record: Record, found: int, after: Position) -> str:
    text = record.text.replace("-", ":") if found & faults.CAPTURE_UNMARKED else record.text
    return text + ("X" if is_mate(after) else "+") if after.in_check else text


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
def _readings(word: str, colour: Colour, latin_k: Kind) -> list[list[_Candidate]]:
    move = read_move(word)
    return [_candidates(each, colour, latin_k) for each in (move, move and move.otherwise) if each]


def _candidates(move: WrittenMove, colour: Colour, latin_k: Kind) -> list[_Candidate]:
    kinds = KINDS | {LATIN_K: latin_k}
    in_coordinates = not move.piece and len(move.sources) == len(move.targets) == 1
    candidates = []
    for wing in ("0-0", "0-0-0"):
        king, rook, _, goal = CASTLING_SQUARES[colour, wing]
        # In coordinates the king goes to its goal, or onto its rook.
        is_named = (
            in_coordinates and not move.promotion and king in move.sources and move.targets & {rook, goal}
        )
        if move.castling == wing or is_named:
            candidates.append((PIECES[colour, KING], {king: read_record(wing)}))
    promotion = kinds[move.promotion] if move.promotion else ""
    for kind in Kind if in_coordinates else [kinds.get(move.piece, PAWN)]:
        piece = PIECES[colour, kind]
        moves = {
            source: _record(kind, source, target, promotion)
            for source in move.sources
            for target in move.targets
            if piece.moves[source][target] is not None
        }
        candidates.append((piece, moves))
    return candidates
