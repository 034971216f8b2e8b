"""Why a move broke a rule. The faults come from the rules; this module only finds the squares to name."""

from dataclasses import dataclass

from ...translation import catalogue
from .. import faults
from ..castling import CASTLING_SQUARES
from ..faults import MESSAGES, RULE_OF, Rule
from ..geometry import NAMES
from ..moves import make_move
from ..notation import Record
from ..pieces import PIECES, QUEEN
from ..position import Position
from ..rules import play
from ..verdict import Verdict, Violation
from . import phrases


@dataclass(frozen=True, slots=True)
class Reason:
    """One fault of a move, with the square of the attacker, blocker or other piece that decides it."""

    rule: Rule
    sentence: str
    square: str
    fault: int


def reasons(violation: Violation, language: str = "en") -> list[Reason]:
    """Return every fault of the move, in order of priority. The language is "en" or "ru"."""
    before, after = violation.position, violation.position
    found = play(after, violation.record)
    return [_reason(fault, violation.record, before, after, language) for fault in RULE_OF if found & fault]


def explain(verdict: Verdict, language: str = "en") -> str:
    """Return the text that `--explain` adds to the official output."""
    violation, say = verdict.violation, catalogue(language).gettext
    if violation is None:
        return say(phrases.LEGAL) + "\n"
    lines = []
    for reason in reasons(violation, language):
        if reason.rule == violation.rule:
            lines.append(f"{violation.record}: {reason.sentence}.")
        else:
            lines.append(say(phrases.ALSO).format(message=MESSAGES[reason.rule], reason=reason.sentence))
    lines.append(say(phrases.BEFORE))
    lines += [f"{8 - index} {row}" for index, row in enumerate(str(violation.position).splitlines())]
    lines.append("  " + "  ".join("abcdefgh"))
    return "\n".join(lines) + "\n"


def _reason(fault: int, record: Record, before: Position, after: Position, language: str) -> Reason:
    source, target = record.source, record.target
    if record.castling:
        source, _, _, target = CASTLING_SQUARES[before.mover, record.castling]
    found = _square_at_fault(fault, record, before, after)
    square = target if found is None else found
    # A piece that gives check is named where it stands after the move.
    other = (after if fault in (faults.KING_ATTACKED, faults.CHECK_UNMARKED) else before).board[square]

    phrase = phrases.REASONS[fault]
    if fault == faults.NO_SUCH_PIECE and (other is None or other.colour is before.enemy):
        phrase = phrases.ENEMY_SOURCE if other else phrases.EMPTY_SOURCE
    if fault == faults.OWN_PIECE_ON_TARGET and source == target:
        phrase = phrases.SAME_SQUARE

    say = catalogue(language).gettext
    sentence = say(phrase).format(
        piece=say(phrases.PIECE_NAMES[record.kind]),
        other=say(phrases.PIECE_NAMES[other.kind]) if other else "",
        at=NAMES[square],
        source=NAMES[source],
        target=NAMES[target],
        crossed=NAMES[(source + target) // 2],
        king=NAMES[after.enemy_king],
        enemy_king=NAMES[before.enemy_king],
    )
    return Reason(RULE_OF[fault], sentence, NAMES[square], fault)


def _square_at_fault(fault: int, record: Record, before: Position, after: Position) -> int | None:
    """Return the square that decides a fault, or None if no square but the move's target is to blame."""
    source, end = record.source, record.target
    if record.castling:
        source, end, _, _ = CASTLING_SQUARES[before.mover, record.castling]
    match fault:
        case faults.NO_SUCH_PIECE | faults.KING_AWAY | faults.KING_HAS_MOVED:
            return source
        case faults.ROOK_AWAY | faults.ROOK_HAS_MOVED:
            return end
        case faults.PATH_BLOCKED | faults.CASTLING_BLOCKED:
            path = PIECES[before.mover, QUEEN].moves[source][end]
            return next(square for square in path or () if before.board[square])
        case faults.KING_ATTACKED:
            return after.attacker(after.enemy_king, before.enemy)
        case faults.OUT_OF_CHECK:
            return before.attacker(source, before.enemy)
        case faults.THROUGH_CHECK:
            return before.attacker(source + (1 if end > source else -1), before.enemy)
        case faults.CHECK_UNMARKED:
            return after.attacker(before.enemy_king, before.mover)
        case faults.CAPTURE_UNMARKED:
            return make_move(before.copy(), record)
        case faults.FALSE_CHECK:
            return before.enemy_king
    return None
