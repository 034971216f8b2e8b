"""The two judges side by side: on a whole text, or a move at a time after a shared start."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import vasyuki
from fuzz.situations.rule_sets import kind_of_move
from fuzz.trail import Game, Trail, legal_start
from oracle import Oracle
from oracle import notation as oracle_notation
from vasyuki.referee import notation as referee_notation
from vasyuki.referee.faults import rules_broken
from vasyuki.referee.position import Position
from vasyuki.referee.rules import play


class Answer(NamedTuple):
    output: str
    rule: int = 0
    crash: str = ""


class Cause(NamedTuple):
    """What a disagreement is about. Those with the same cause count once."""

    subject: str
    move: str = ""
    """Empty for an ordinary move."""

    @property
    def is_crash(self) -> bool:
        return " crashes with " in self.subject


# Messages 5 and 7 rest on one question, and so do 6 and 8.
_SUBJECTS = {
    1: "whether a move is possible",
    2: "whether the mover's king is attacked",
    3: "the rules of castling",
    4: "a missing promotion",
    **dict.fromkeys([5, 7], "whether a move captures"),
    **dict.fromkeys([6, 8], "whether a move gives check"),
}
FINAL_BOARD = "the final board"


def _subject(referee_rule: int, oracle_rule: int) -> str:
    """The earliest rule that one judge names and the other does not."""
    if referee_rule == oracle_rule:
        return "the text of a message" if referee_rule else FINAL_BOARD
    return _SUBJECTS[min(rule for rule in (referee_rule, oracle_rule) if rule)]


def _special_move(trail: Trail, word: str) -> str:
    kind = kind_of_move(trail.board, oracle_notation.read_record(word))
    return "castling" if "castling" in kind else kind if kind in ("en passant", "promotion") else ""


def _crash(judge: str, error: Exception) -> str:
    return f"the {judge} crashes with {type(error).__name__}"


def _ask_referee(text: str) -> Answer:
    verdict = vasyuki.judge(text)
    return Answer(verdict.output, verdict.violation.rule if verdict.violation else 0)


def _guarded(judge: str, ask: Callable[[str], Answer], text: str) -> Answer:
    try:
        return ask(text)
    except Exception as error:
        return Answer(f"{type(error).__name__}: {error}\n", crash=_crash(judge, error))


class Judges:
    """The referee against an oracle: the true one, or one with a planted mistake."""

    def __init__(self, oracle: Oracle | None = None) -> None:
        self.oracle = oracle or Oracle()

    def answers(self, text: str) -> tuple[Answer, Answer]:
        return _guarded("referee", _ask_referee, text), _guarded("oracle", self._ask_oracle, text)

    def agreed(self, game: Game) -> Answer | None:
        """The answer that both give to the game's text, if they do."""
        referee, oracle = self.answers(oracle_notation.join_game(game))
        return referee if referee.output == oracle.output and not referee.crash else None

    def first_difference(self, game: Game) -> Game:
        """A start of the game on which they differ, though they agree without its last move."""
        return game[: bisect_left(range(len(game)), True, key=lambda end: not self.agreed(game[:end]))]

    def cause(self, game: Game) -> Cause | None:
        """What they disagree about in a game cut by `first_difference`; None if they agree."""
        referee, oracle = self.answers(oracle_notation.join_game(game))
        if referee.crash or oracle.crash:
            return Cause(referee.crash or oracle.crash)
        if referee.output == oracle.output:
            return None
        start = legal_start(game[:-1])
        if len(start.words) < len(game) - 1:
            return Cause("the moves after a violation")
        return Cause(_subject(referee.rule, oracle.rule), _special_move(start, game[-1]) if game else "")

    def _ask_oracle(self, text: str) -> Answer:
        verdict = self.oracle.judge(text)
        return Answer(verdict.output, verdict.rule)


@cache
def _rules(faults: int) -> tuple[int, ...]:
    return tuple(map(int, rules_broken(faults)))


class Cursor:
    """Both judges after the same legal moves, through the very functions that their `judge` calls."""

    def __init__(self, judges: Judges) -> None:
        self.trail = Trail()
        self._oracle = judges.oracle
        self._board = judges.oracle.start()
        self._position = Position()

    def attempt(self, word: str) -> tuple[int, ...] | Cause:
        """The rules that the record breaks, if both name the same one first. Nothing moves."""
        try:
            rules = _rules(play(self._position.copy(), referee_notation.read_record(word)))
        except Exception as error:
            return Cause(_crash("referee", error))
        try:
            rule = self._oracle.first_broken(self._board, oracle_notation.read_record(word))
        except Exception as error:
            # The crash may have left a move on its board.
            while len(self._board.move_stack) > len(self.trail.words):
                self._board.pop()
            return Cause(_crash("oracle", error))
        first = rules[0] if rules else 0
        return rules if rule == first else Cause(_subject(first, rule), _special_move(self.trail, word))

    def advance(self, word: str) -> bool:
        """Play a legal record. False if a judge objects or crashes, which ends the cursor's use."""
        self.trail.follow(word)
        try:
            self._oracle.play(self._board, oracle_notation.read_record(word))
            return not play(self._position, referee_notation.read_record(word))
        except Exception:
            return False

    def boards_agree(self) -> bool:
        try:
            return str(self._position) == self._oracle.draw(self._board)
        except Exception:
            return False
