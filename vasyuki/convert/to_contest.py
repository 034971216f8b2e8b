"""A written game to the statement's records, by playing its main line on a board."""

from dataclasses import dataclass, field

import chess

from oracle.game import Game
from oracle.notation import Record
from vasyuki.convert.remarks import Note, Refusal, Remark
from vasyuki.convert.splitting import WrittenGame
from vasyuki.convert.tokens import Kind, Token
from vasyuki.convert.written_move import NULL_MOVES, WrittenMove, read_move

_KING, _KNIGHT = "K", "N"
# An endless game's history would fill the memory, but python-chess is slower with none at all.
_LONGEST_HISTORY = 1000
# The records of moves that gave no check, by piece, move and whether the target held a piece.
_unmarked: dict[tuple[int | None, int, int, int | None, int], Record] = {}


@dataclass(slots=True)
class Translation:
    """With a `fault` the game cannot be converted, and `game` is only the moves before it."""

    game: Game = field(default_factory=Game)
    notes: list[Remark] = field(default_factory=list)
    fault: Remark | None = None


def translate(written: WrittenGame) -> Translation:
    if written.fault:
        return Translation(fault=written.fault)
    moves = {word.text: move for word in written.words if (move := read_move(word.text))}
    doubtful = {text for text, move in moves.items() if move.has_latin_k}
    if latin_k := _latin_k_by_style(written, list(moves.values())) if doubtful else _KING:
        return _replay(written, latin_k)
    return _settle_latin_k(written, next(word for word in written.words if word.text in doubtful))


def _latin_k_by_style(written: WrittenGame, moves: list[WrittenMove]) -> str | None:
    """What a Latin K stands for, if the way the rest of the game is written tells."""
    english = any(move.has_english_letter for move in moves)
    russian = any(move.has_russian_letter for move in moves)
    if english != russian:
        return _KING if english else _KNIGHT
    if written.is_pgn and not russian and not any(move.typed_in_russian for move in moves):
        return _KING
    return None


def _settle_latin_k(written: WrittenGame, first: Token) -> Translation:
    """Try both readings, and accept one only if the other fails."""
    king, knight = _replay(written, _KING), _replay(written, _KNIGHT)
    if king.fault and knight.fault:
        return max(king, knight, key=lambda reading: len(reading.game))
    if not king.fault and not knight.fault:
        return Translation(fault=first.remark(Refusal.LATIN_K))
    legal, note = (knight, Note.K_IS_KNIGHT) if king.fault else (king, Note.K_IS_KING)
    legal.notes.append(first.remark(note))
    return legal


def _replay(written: WrittenGame, latin_k: str) -> Translation:
    board = chess.Board()
    records: list[Record] = []
    notes: list[Remark] = []
    for token in written.main_line:
        refusal = None
        if token.kind == Kind.NUMBER:
            refusal = None if _is_in_step(board, token.text) else Refusal.WRONG_NUMBER
        elif (move := read_move(token.text)) is None:
            refusal = Refusal.NULL_MOVE if token.text.rstrip("!?") in NULL_MOVES else Refusal.UNKNOWN_TEXT
        else:
            try:
                records.append(record := _push(board, move.find(board, latin_k)))
                if not notes and move.has_false_mark(record):
                    notes.append(token.remark(Note.FALSE_MARK, record=record))
            except chess.AmbiguousMoveError:
                refusal = Refusal.AMBIGUOUS_MOVE
            except chess.IllegalMoveError:
                refusal = Refusal.ILLEGAL_MOVE
        if refusal:
            side = chess.COLOR_NAMES[board.turn].capitalize()
            return Translation(
                Game(records), notes, token.remark(refusal, side=side, number=board.fullmove_number)
            )
    return Translation(Game(records), notes)


def _is_in_step(board: chess.Board, text: str) -> bool:
    """A number out of step is often the only sign that a move was lost."""
    number = text.rstrip(". ")
    is_due = not number or number.lstrip("0") == str(board.fullmove_number)
    return is_due and (board.turn == chess.BLACK or text.count(".") < 2)


def _push(board: chess.Board, move: chess.Move) -> Record:
    """Play a legal move. `Record.of` plays it once more, a third of the time, so its answers are kept."""
    if len(board.move_stack) > _LONGEST_HISTORY:
        board.clear_stack()
    piece = board.piece_type_at(move.from_square)
    occupied = board.occupied & chess.BB_SQUARES[move.to_square]
    key = (piece, move.from_square, move.to_square, move.promotion, occupied)
    board.push(move)
    if key in _unmarked and not board.is_check():
        return _unmarked[key]
    record = Record.of(board, board.pop())
    board.push(move)
    if not record.mark:
        _unmarked[key] = record
    return record
