"""The referee beside the oracle: on a whole text, or a move at a time after a shared start."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import vasyuki
from fuzz.generation.legal_game import LegalGame, legal_start
from fuzz.generation.scenes import kinds
from fuzz.subjects.causes import TOPIC_OF_RULE, Cause, Crash, Disagreement, Judge, Topic
from oracle import Oracle
from oracle.game import Game
from oracle.notation import Record
from vasyuki.referee import notation as referee_notation
from vasyuki.referee.faults import rules_broken
from vasyuki.referee.position import Position
from vasyuki.referee.rules import play


class Answer(NamedTuple):
    output: str
    rule: int = 0
    crash: Crash | None = None


@dataclass(frozen=True)
class JudgesDiffer:
    """A finding: a game, what each judge says of it, and how often its cause came up."""

    cause: Cause
    game: Game
    referee: Answer
    oracle: Answer
    count: int = 1


class Judges:
    """The referee against an oracle: the true one, or one with a planted mistake."""

    def __init__(self, oracle: Oracle | None = None) -> None:
        self.oracle = oracle or Oracle()

    def agreed(self, game: Game) -> Answer | None:
        """The answer that both give to the game's text, if they do."""
        referee, oracle = self._answers(game)
        return referee if referee.output == oracle.output and not referee.crash else None

    def first_difference(self, game: Game) -> Game:
        """A start of the game on which they differ, though they agree without its last move."""
        return game.first(
            bisect_left(range(len(game)), True, key=lambda end: not self.agreed(game.first(end)))
        )

    def cause(self, game: Game) -> Cause | None:
        """What they disagree about in a game cut by `first_difference`; None if they agree."""
        referee, oracle = self._answers(game)
        if referee.crash or oracle.crash or referee.output == oracle.output:
            return referee.crash or oracle.crash
        start = legal_start(game[:-1])
        if len(start.records) < len(game) - 1:
            return Disagreement(Topic.AFTER_VIOLATION)
        return Disagreement(_topic(referee.rule, oracle.rule), _special_move(start, game[-1]) if game else "")

    def finding(self, cause: Cause, game: Game, count: int = 1) -> JudgesDiffer:
        return JudgesDiffer(cause, game, *self._answers(game), count)

    def examine(self, game: Game) -> JudgesDiffer | None:
        """The finding, if they differ anywhere in the game."""
        start = game if self.agreed(game) else self.first_difference(game)
        cause = self.cause(start)
        return self.finding(cause, start) if cause else None

    def _answers(self, game: Game) -> tuple[Answer, Answer]:
        text = str(game)
        return self._answer(Judge.REFEREE, text), self._answer(Judge.ORACLE, text)

    def _answer(self, judge: Judge, text: str) -> Answer:
        try:
            if judge is Judge.ORACLE:
                second = self.oracle.judge(text)
                return Answer(second.output, second.rule)
            verdict = vasyuki.judge(text)
            return Answer(verdict.output, verdict.violation.rule if verdict.violation else 0)
        except Exception as error:
            return Answer(f"{type(error).__name__}: {error}\n", crash=Crash.of(judge, error))


class Cursor:
    """Both judges after the same legal moves, through the very functions that their `judge` calls."""

    def __init__(self, judges: Judges) -> None:
        self.game = LegalGame()
        self._oracle = judges.oracle
        self._board = judges.oracle.start()
        self._position = Position()

    def attempt(self, record: Record) -> tuple[int, ...] | Cause:
        """The rules that the record breaks, if both name the same one first. Nothing moves."""
        try:
            rules = _rules(play(self._position.copy(), _for_referee(record)))
        except Exception as error:
            return Crash.of(Judge.REFEREE, error)
        try:
            rule = self._oracle.first_broken(self._board, record)
        except Exception as error:
            # The crash may have left a move on its board.
            while len(self._board.move_stack) > len(self.game.records):
                self._board.pop()
            return Crash.of(Judge.ORACLE, error)
        first = rules[0] if rules else 0
        return rules if rule == first else Disagreement(_topic(first, rule), _special_move(self.game, record))

    def advance(self, record: Record) -> bool:
        """Play a legal record. False if a judge objects or crashes, which ends the cursor's use."""
        self.game.play(record)
        try:
            self._oracle.play(self._board, record)
            return not play(self._position, _for_referee(record))
        except Exception:
            return False

    def boards_agree(self) -> bool:
        try:
            return str(self._position) == self._oracle.draw(self._board)
        except Exception:
            return False


def _topic(referee_rule: int, oracle_rule: int) -> Topic:
    """That of the earliest rule that one judge names and the other does not."""
    if referee_rule == oracle_rule:
        return Topic.MESSAGE if referee_rule else Topic.BOARD
    return TOPIC_OF_RULE[min(rule for rule in (referee_rule, oracle_rule) if rule)]


def _special_move(game: LegalGame, record: Record) -> str:
    kind = kinds.kind_of(record, False, record.target == game.board.ep_square)
    return (
        "castling" if record.castling else kind.name if kind in (kinds.EN_PASSANT, *kinds.PROMOTIONS) else ""
    )


@lru_cache(maxsize=2**16)
def _for_referee(record: Record) -> referee_notation.Record:
    """By way of its word, since the two judges share nothing else."""
    return referee_notation.read_record(str(record))


@cache
def _rules(faults: int) -> tuple[int, ...]:
    return tuple(map(int, rules_broken(faults)))
