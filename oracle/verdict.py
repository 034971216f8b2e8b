"""The oracle's answer, and the statement's eight rules in their order of priority."""

from dataclasses import dataclass

LEGAL = 0
IMPOSSIBLE_MOVE = 1
KING_IN_CHECK = 2
BAD_CASTLING = 3
NO_PROMOTION = 4
UNMARKED_CAPTURE = 5
UNMARKED_CHECK = 6
FALSE_CAPTURE = 7
FALSE_CHECK = 8

MESSAGES = {
    IMPOSSIBLE_MOVE: "Ход невозможен",
    KING_IN_CHECK: "Король оказался под шахом",
    BAD_CASTLING: "Нарушение правил рокировки",
    NO_PROMOTION: "Пешка не превратилась в фигуру",
    UNMARKED_CAPTURE: "Не указано взятие",
    UNMARKED_CHECK: "Не указан шах или мат",
    FALSE_CAPTURE: "Нет взятия",
    FALSE_CHECK: "Нет шаха или мата",
}


@dataclass(frozen=True, slots=True)
class Verdict:
    """The official output, and the rule that it names: 1 to 8, or 0 for a legal game."""

    output: str
    rule: int
    other_rules: tuple[int, ...] = ()
    """The same move breaks these rules too."""
