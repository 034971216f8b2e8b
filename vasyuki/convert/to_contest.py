"""Turning a written game into the statement's records, by playing its main line on a board."""

from dataclasses import dataclass, field

from vasyuki.convert.refusals import AMBIGUOUS_MOVE, ILLEGAL_MOVE, Notice, Refusal
from vasyuki.convert.resolving import Unresolved, is_mate, resolve
from vasyuki.referee import faults
from vasyuki.referee.errors import UnreadableInput
from vasyuki.referee.notation import Record, read_record
from vasyuki.referee.pieces import KING, KNIGHT, Kind
from vasyuki.referee.position import Position
from vasyuki.referee.reading import exact_lines
from vasyuki.referee.reading.written_game import WrittenGame
from vasyuki.referee.reading.written_move import ENGLISH, LATIN_K, RUSSIAN, WrittenMove
from vasyuki.referee.rules import play


@dataclass(slots=True)
class Translation:
    """A translation is a game's records. If it has a `fault`, `moves` are only those before that."""

    moves: list[Record] = field(default_factory=list)
    notes: list[UnreadableInput] = field(default_factory=list)
    fault: UnreadableInput | None = None

    @property
    def text(self) -> str:
        """Return the text of the contest file."""
        return "".join(exact_lines(self.moves))


def translate(written: WrittenGame) -> Translation:
    letters = {move.piece for move in written.moves} | {move.promotion for move in written.moves}
    if LATIN_K not in letters:
        return _replay(written, KING)
    latin_k = _latin_k_by_style(written, letters)
    return _settle_latin_k(written) if latin_k is None else _replay(written, latin_k)


def _latin_k_by_style(written: WrittenGame, letters: set[str]) -> Kind | None:
    """Return what a Latin K stands for, if the way the rest of the game is written tells."""
    english, russian = not letters.isdisjoint(ENGLISH), not letters.isdisjoint(RUSSIAN)
    if english != russian:
        return KING if english else KNIGHT
    is_pgn = written.is_tagged or (written.result == "*" and written.why_not_long_notation() is not None)
    if is_pgn and not russian and not any(map(_is_typed_in_russian, written.moves)):
        return KING
    return None


def _is_typed_in_russian(move: WrittenMove) -> bool:
    return len(move.target) == 1 or ":" in move.text or not move.text.isascii()


def _settle_latin_k(written: WrittenGame) -> Translation:
    """Try both readings, and accept one only if the other fails."""
    king, knight = _replay(written, KING), _replay(written, KNIGHT)
    if king.fault and knight.fault:
        return max(king, knight, key=lambda reading: len(reading.moves))
    first = next(ply for ply, move in enumerate(written.moves) if LATIN_K in (move.piece, move.promotion))
    if not king.fault and not knight.fault:
        return Translation(fault=written.error_at(first, Refusal.LATIN_K))
    legal, note = (knight, Notice.K_IS_KNIGHT) if king.fault else (king, Notice.K_IS_KING)
    legal.notes.append(written.error_at(first, note))
    return legal


def _replay(written: WrittenGame, latin_k: Kind) -> Translation:
    position = Position()
    records: list[Record] = []
    notes: list[UnreadableInput] = []
    # The judge would call a missing check a violation, so mending one in its notation changes the verdict.
    needs_checks = not written.is_tagged and written.why_not_long_notation() is None
    for move in written.moves:
        record = resolve(position, move, latin_k)
        if isinstance(record, Unresolved):
            return Translation(records, notes, _why_unplayed(written, len(records), record))
        if unmarked := play(position, record):
            record = _marked(record, unmarked, position)
        has_marks = move.sign or move.check or needs_checks
        if has_marks and not notes and _has_false_mark(move, record, needs_checks):
            notes.append(written.error_at(len(records), Notice.FALSE_MARK, record=record.text))
        records.append(record)
    fault = written.fault
    if fault is None and written.lacks_promised_result and not is_mate(position):
        fault = UnreadableInput(Refusal.CUT_SHORT, written.line, "Result")
        if records:
            fault = written.error_at(-1, Refusal.CUT_SHORT)
    return Translation(records, notes, fault)


def _marked(record: Record, unmarked: int, after: Position) -> Record:
    text = record.text
    if unmarked & faults.CAPTURE_UNMARKED:
        text = text.replace("-", ":")
    if unmarked & faults.CHECK_UNMARKED:
        text += "X" if is_mate(after) else "+"
    return read_record(text)


def _has_false_mark(move: WrittenMove, truth: Record, needs_checks: bool) -> bool:
    """Tell whether a mark is untrue, which hints at a slip. Short notation may leave marks out."""
    if move.sign and (move.sign == ":") != truth.says_capture:
        return True
    if move.check:
        return not truth.says_check
    return needs_checks and truth.says_check


def _why_unplayed(written: WrittenGame, ply: int, why: Unresolved) -> UnreadableInput:
    if why is Unresolved.NO_PROMOTION:
        return written.error_at(ply, Refusal.NO_PROMOTION)
    reasons = AMBIGUOUS_MOVE if why is Unresolved.AMBIGUOUS else ILLEGAL_MOVE
    return written.error_at(ply, reasons[ply % 2], number=ply // 2 + 1)
