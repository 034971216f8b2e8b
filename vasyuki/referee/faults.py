"""The statement's eight rules, and the faults that break each. A set of faults is an integer of bits."""

from enum import IntEnum
from typing import Final

NO_SUCH_PIECE: Final = 1 << 0
OWN_PIECE_ON_TARGET: Final = 1 << 1
WRONG_SHAPE: Final = 1 << 2
PATH_BLOCKED: Final = 1 << 3
PAWN_BLOCKED: Final = 1 << 4
PAWN_HAS_NO_PREY: Final = 1 << 5
FALSE_PROMOTION: Final = 1 << 6

KING_ATTACKED: Final = 1 << 7

KING_AWAY: Final = 1 << 8
ROOK_AWAY: Final = 1 << 9
CASTLING_BLOCKED: Final = 1 << 10
KING_HAS_MOVED: Final = 1 << 11
ROOK_HAS_MOVED: Final = 1 << 12
OUT_OF_CHECK: Final = 1 << 13
THROUGH_CHECK: Final = 1 << 14

PROMOTION_MISSING: Final = 1 << 15
CAPTURE_UNMARKED: Final = 1 << 16
CHECK_UNMARKED: Final = 1 << 17
FALSE_CAPTURE: Final = 1 << 18
FALSE_CHECK: Final = 1 << 19


class Rule(IntEnum):
    """In the statement's order, which is their priority."""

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

RULE_OF: Final = {
    NO_SUCH_PIECE: Rule.IMPOSSIBLE_MOVE,
    OWN_PIECE_ON_TARGET: Rule.IMPOSSIBLE_MOVE,
    WRONG_SHAPE: Rule.IMPOSSIBLE_MOVE,
    PATH_BLOCKED: Rule.IMPOSSIBLE_MOVE,
    PAWN_BLOCKED: Rule.IMPOSSIBLE_MOVE,
    PAWN_HAS_NO_PREY: Rule.IMPOSSIBLE_MOVE,
    FALSE_PROMOTION: Rule.IMPOSSIBLE_MOVE,
    KING_ATTACKED: Rule.KING_IN_CHECK,
    KING_AWAY: Rule.CASTLING,
    ROOK_AWAY: Rule.CASTLING,
    CASTLING_BLOCKED: Rule.CASTLING,
    KING_HAS_MOVED: Rule.CASTLING,
    ROOK_HAS_MOVED: Rule.CASTLING,
    OUT_OF_CHECK: Rule.CASTLING,
    THROUGH_CHECK: Rule.CASTLING,
    PROMOTION_MISSING: Rule.NO_PROMOTION,
    CAPTURE_UNMARKED: Rule.CAPTURE_NOT_MARKED,
    CHECK_UNMARKED: Rule.CHECK_NOT_MARKED,
    FALSE_CAPTURE: Rule.NO_CAPTURE,
    FALSE_CHECK: Rule.NO_CHECK,
}


def rules_broken(faults: int) -> list[Rule]:
    """The rules that a set of faults breaks, the one to report first."""
    return sorted({rule for fault, rule in RULE_OF.items() if faults & fault})
