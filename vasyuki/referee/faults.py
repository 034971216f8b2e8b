"""The statement's eight rules, and the faults that break each. A set of faults is an integer of bits."""

from enum import IntEnum
from typing import Final


class Rule(IntEnum):
    """The rules are numbered in the statement's order, which is their priority."""

    IMPOSSIBLE_MOVE = 1
    KING_IN_CHECK = 2
    CASTLING = 3
    NO_PROMOTION = 4
    CAPTURE_NOT_MARKED = 5
    CHECK_NOT_MARKED = 6
    NO_CAPTURE = 7
    NO_CHECK = 8


MESSAGES: Final = {
    Rule.IMPOSSIBLE_MOVE: "Ход невозможен",
    Rule.KING_IN_CHECK: "Король оказался под шахом",
    Rule.CASTLING: "Нарушение правил рокировки",
    Rule.NO_PROMOTION: "Пешка не превратилась в фигуру",
    Rule.CAPTURE_NOT_MARKED: "Не указано взятие",
    Rule.CHECK_NOT_MARKED: "Не указан шах или мат",
    Rule.NO_CAPTURE: "Нет взятия",
    Rule.NO_CHECK: "Нет шаха или мата",
}

RULE_OF: Final[dict[int, Rule]] = {}
"""Every fault is listed here in order of priority, with the rule that it breaks."""


def _fault(rule: Rule) -> int:
    bit = 1 << len(RULE_OF)
    RULE_OF[bit] = rule
    return bit


NO_SUCH_PIECE: Final = _fault(Rule.IMPOSSIBLE_MOVE)
OWN_PIECE_ON_TARGET: Final = _fault(Rule.IMPOSSIBLE_MOVE)
WRONG_SHAPE: Final = _fault(Rule.IMPOSSIBLE_MOVE)
PATH_BLOCKED: Final = _fault(Rule.IMPOSSIBLE_MOVE)
PAWN_BLOCKED: Final = _fault(Rule.IMPOSSIBLE_MOVE)
PAWN_CAPTURES_NOTHING: Final = _fault(Rule.IMPOSSIBLE_MOVE)
FALSE_PROMOTION: Final = _fault(Rule.IMPOSSIBLE_MOVE)
KING_ATTACKED: Final = _fault(Rule.KING_IN_CHECK)
KING_AWAY: Final = _fault(Rule.CASTLING)
ROOK_AWAY: Final = _fault(Rule.CASTLING)
CASTLING_BLOCKED: Final = _fault(Rule.CASTLING)
KING_HAS_MOVED: Final = _fault(Rule.CASTLING)
ROOK_HAS_MOVED: Final = _fault(Rule.CASTLING)
OUT_OF_CHECK: Final = _fault(Rule.CASTLING)
THROUGH_CHECK: Final = _fault(Rule.CASTLING)
PROMOTION_MISSING: Final = _fault(Rule.NO_PROMOTION)
CAPTURE_UNMARKED: Final = _fault(Rule.CAPTURE_NOT_MARKED)
CHECK_UNMARKED: Final = _fault(Rule.CHECK_NOT_MARKED)
FALSE_CAPTURE: Final = _fault(Rule.NO_CAPTURE)
FALSE_CHECK: Final = _fault(Rule.NO_CHECK)


def rules_broken(faults: int) -> list[Rule]:
    """Return the rules that a set of faults breaks, the one to report first."""
    return sorted({rule for fault, rule in RULE_OF.items() if faults & fault})
