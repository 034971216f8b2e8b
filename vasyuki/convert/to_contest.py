"""A written game to the statement's records, by playing its main line on a board."""

from dataclasses import dataclass, field

from vasyuki.convert.remarks import AMBIGUOUS_MOVE, ILLEGAL_MOVE, NULL_MOVE, Refusal
from vasyuki.convert.resolving import is_mate, play_word
from vasyuki.convert.tokens import Token
from vasyuki.convert.written_game import WrittenGame
from vasyuki.convert.written_move import ENGLISH, RUSSIAN, WrittenMove, read_move
from vasyuki.referee.errors import UnreadableInput
from vasyuki.referee.notation import read_record
from vasyuki.referee.pieces import KING, KNIGHT, Kind
from vasyuki.referee.position import Position
from vasyuki.referee.rules import play


@dataclass(slots=True)
class Translation:
    """With a `fault` the game cannot be converted, and `moves` are only those before it."""

    moves: list[str] = field(default_factory=list)
    notes: list[UnreadableInput] = field(default_factory=list)
    fault: UnreadableInput | None = None

    @property
    def text(self) -> str:
        """Of the contest file."""
        pairs = enumerate(zip(self.moves[::2], self.moves[1::2], strict=False), start=1)
        text = "".join([f"{number}. {white} {black}\n" for number, (white, black) in pairs])
        return f"{text}{len(self.moves) // 2 + 1}. {self.moves[-1]}\n" if len(self.moves) % 2 else text


def translate(written: WrittenGame) -> Translation:
    doubtful = (word for word in written.words if "K" in word.text and _has_latin_k(word))
    first = next(doubtful, None)
    if first is None:
        return _replay(written, KING)
    latin_k = _latin_k_by_style(written)
    return _settle_latin_k(written, first) if latin_k is None else _replay(written, latin_k)


def _has_latin_k(word: Token) -> bool:
    move = read_move(word.text)
    return move is not None and move.has_latin_k


def _latin_k_by_style(written: WrittenGame) -> Kind | None:
    """What a Latin K stands for, if the way the rest of the game is written tells."""
    moves = list(filter(None, map(read_move, {word.text for word in written.words})))
    letters = {move.piece for move in moves} | {move.promotion for move in moves}
    english, russian = not letters.isdisjoint(ENGLISH), not letters.isdisjoint(RUSSIAN)
    if english != russian:
        return KING if english else KNIGHT
    is_pgn = written.tags or (written.is_pgn and not written.in_contest_notation)
    if is_pgn and not russian and not any(move.typed_in_russian for move in moves):
        return KING
    return None


def _settle_latin_k(written: WrittenGame, first: Token) -> Translation:
    """Try both readings, and accept one only if the other fails."""
    king, knight = _replay(written, KING), _replay(written, KNIGHT)
    if king.fault and knight.fault:
        return max(king, knight, key=lambda reading: len(reading.moves))
    if not king.fault and not knight.fault:
        return Translation(fault=first.remark(Refusal.LATIN_K))
    legal, note = (knight, Refusal.K_IS_KNIGHT) if king.fault else (king, Refusal.K_IS_KING)
    legal.notes.append(first.remark(note))
    return legal


def _replay(written: WrittenGame, latin_k: Kind) -> Translation:
    position = Position()
    moves: list[str] = []
    notes: list[UnreadableInput] = []
    is_contest_game = not written.tags and written.in_contest_notation
    for word in written.words:
        move, named = read_move(word.text), play_word(position, word.text, latin_k)
        if move is None or len(named) != 1:
            return Translation(moves, notes, _why_unplayed(word, moves, len(named), latin_k))
        moves += named
        # The judge would call a missing check a violation, so mending it changes the verdict.
        lacks_check = is_contest_game and position.in_check and not move.check
        is_false = (move.sign or move.check) and _has_false_mark(move, named[0], position)
        if (lacks_check or is_false) and not notes:
            notes.append(word.remark(Refusal.FALSE_MARK, record=named[0]))
    return Translation(moves, notes, written.fault or _why_unfinished(written, position))


def _why_unplayed(word: Token, earlier: list[str], readings: int, latin_k: Kind) -> UnreadableInput:
    # Trying the word may have left a move on the board.
    position = Position()
    for move in earlier:
        play(position, read_record(move))
    if not readings and play_word(position, word.text.rstrip("+#!?") + "Q", latin_k):
        return word.remark(Refusal.NO_PROMOTION)
    reasons = NULL_MOVE if read_move(word.text) is None else AMBIGUOUS_MOVE if readings else ILLEGAL_MOVE
    return word.remark(reasons[len(earlier) % 2], number=len(earlier) // 2 + 1)


def _has_false_mark(move: WrittenMove, truth: str, after: Position) -> bool:
    """Short notation may leave marks out, but a mark that is untrue hints at a slip in the record."""
    return (bool(move.sign) and (move.sign != "-") != (":" in truth)) or (move.check and not after.in_check)


def _why_unfinished(written: WrittenGame, position: Position) -> UnreadableInput | None:
    for word, fault in written.quoted:
        if any(play_word(position.copy(), word.text, kind) for kind in (KING, KNIGHT)):
            return fault
    if "result" in written.tags and not written.result and not is_mate(position):
        return (written.words or [Token("Result", written.line)])[-1].remark(Refusal.CUT_SHORT)
    return None
