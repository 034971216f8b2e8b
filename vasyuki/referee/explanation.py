"""Why a move broke a rule. The faults come from the rules; this module only finds the squares to name."""

from dataclasses import dataclass

from . import faults, phrases
from .attacks import ALL_LINES, find_attacker
from .castling import CASTLING_SQUARES
from .faults import MESSAGES, RULE_OF, Rule
from .geometry import BETWEEN, NAMES, NOWHERE
from .notation import Record
from .phrases import Phrase
from .pieces import Colour
from .position import Position
from .rules import play
from .verdict import Verdict, Violation


@dataclass(frozen=True, slots=True)
class Reason:
    """One fault of a move, with the square of the attacker, blocker or other piece that decides it."""

    rule: Rule
    sentence: str
    square: str


def reasons(violation: Violation, language: str = "en") -> list[Reason]:
    """Every fault of the move, in order of priority. The language is "en" or "ru"."""
    before, after = violation.position, violation.position
    found = play(after, violation.record)
    return [_reason(fault, violation.record, before, after, language) for fault in RULE_OF if found & fault]


def move_squares(record: Record, position: Position) -> tuple[int, int]:
    """Where the move starts and ends; for castling, the king's."""
    if record.castling:
        king, _, _, goal = CASTLING_SQUARES[position.mover, record.castling]
        return king, goal
    return record.source, record.target


def explain(verdict: Verdict, language: str = "en") -> str:
    """The text that `--explain` adds to the official output."""
    violation = verdict.violation
    if violation is None:
        return _say(phrases.LEGAL, language) + "\n"
    lines = []
    for reason in reasons(violation, language):
        if reason.rule == violation.rule:
            lines.append(f"{violation.record}: {reason.sentence}.")
        else:
            lines.append(f"{_say(phrases.ALSO, language)} «{MESSAGES[reason.rule]}»: {reason.sentence}.")
    lines.append(_say(phrases.BEFORE, language))
    lines += [f"{8 - index} {row}" for index, row in enumerate(str(violation.position).splitlines())]
    lines.append("  " + "  ".join("abcdefgh"))
    return "\n".join(lines) + "\n"


def _say(phrase: Phrase, language: str) -> str:
    return {"en": phrase.en, "ru": phrase.ru}[language]


def _reason(fault: int, record: Record, before: Position, after: Position, language: str) -> Reason:
    source, target = move_squares(record, before)
    square = _deciding_square(fault, record, before, after)
    # A piece that gives check is named where it stands after the move.
    other = (after if fault in (faults.KING_ATTACKED, faults.CHECK_UNMARKED) else before).board[square]

    phrase = phrases.REASONS[fault]
    if fault == faults.NO_SUCH_PIECE and (other is None or other.colour is before.enemy):
        phrase = phrases.ENEMY_SOURCE if other else phrases.EMPTY_SOURCE
    if fault == faults.OWN_PIECE_ON_TARGET and source == target:
        phrase = phrases.SAME_SQUARE

    names = {kind: _say(name, language) for kind, name in phrases.PIECE_NAMES.items()}
    sentence = _say(phrase, language).format(
        piece=names[record.kind],
        other=names[other.kind] if other else "",
        at=NAMES[square],
        source=NAMES[source],
        target=NAMES[target],
        crossed=NAMES[(source + target) // 2],
        king=NAMES[after.enemy_king],
        enemy_king=NAMES[before.enemy_king],
    )
    return Reason(RULE_OF[fault], sentence, NAMES[square])


def _deciding_square(fault: int, record: Record, before: Position, after: Position) -> int:
    source, target = move_squares(record, before)
    rook = CASTLING_SQUARES[before.mover, record.castling][1] if record.castling else NOWHERE
    match fault:
        case faults.NO_SUCH_PIECE | faults.KING_AWAY | faults.KING_HAS_MOVED:
            return source
        case faults.ROOK_AWAY | faults.ROOK_HAS_MOVED:
            return rook
        case faults.PATH_BLOCKED | faults.CASTLING_BLOCKED:
            path = BETWEEN[source][rook if record.castling else target]
            return next(square for square in path if before.board[square])
        case faults.KING_ATTACKED:
            return _attacker(after, after.enemy_king, before.enemy)
        case faults.OUT_OF_CHECK:
            return _attacker(before, source, before.enemy)
        case faults.THROUGH_CHECK:
            return _attacker(before, (source + target) // 2, before.enemy)
        case faults.CHECK_UNMARKED:
            return _attacker(after, before.enemy_king, before.mover)
        case faults.CAPTURE_UNMARKED:
            return target if before.board[target] else source - source % 8 + target % 8
        case faults.FALSE_CHECK:
            return before.enemy_king
    return target


def _attacker(position: Position, square: int, colour: Colour) -> int:
    return find_attacker(position.board, ALL_LINES[square], colour)
