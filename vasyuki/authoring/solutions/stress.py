"""A search for a game on which a solution is wrong."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, count, islice

from fuzz.search.situations import REQUIRED
from fuzz.search.situations.family import Legal, Situation
from fuzz.search.suite import Suite, SuiteGame
from oracle.game import Game
from oracle.variants.mistakes import MISTAKES
from oracle.variants.rivals import RIVALS, is_ruled_out
from oracle.variants.variant import Variant
from vasyuki.authoring.game_files import confirmed_answer
from vasyuki.authoring.solutions.failures import Failure, diagnose, explanations, shrunk
from vasyuki.authoring.solutions.tester import Case, Tester
from vasyuki.contest.runner.process import Run

_SHRINK_SECONDS = 10
_MORE_GAMES = 250
"""Run after a failure, to refute a planted mistake that only seems to explain it."""
_BATCH_SECONDS, _MOST_RUNS_A_JOB = 0.3, 16


@dataclass
class Stress:
    tester: Tester
    seed: int
    disputed: bool
    """Whether the solution is held to the rulings."""
    tried: int = 0
    excused: int = 0
    """Games on which it gave the output of a rival reading."""
    held: set[Situation] = field(default_factory=set)
    suite_finished: bool = False
    failure: Failure | None = None
    explanations: list[Variant] = field(default_factory=list)

    @property
    def required_held(self) -> int:
        return sum(each.is_met_by(self.held) for each in REQUIRED)

    def run(self, seconds: float, show: Callable[[float], None] = lambda share: None) -> "Stress":
        started, games = time.monotonic(), stress_games(self.seed, self.disputed)
        size = self.tester.jobs
        while (self.tried == 0 or time.monotonic() - started < seconds) and (
            batch := list(islice(games, size))
        ):
            show((time.monotonic() - started) / seconds)
            cases = [self.tester.case(game) for game, _ in batch]
            runs = self.tester.run(cases)
            for case, run, (_, situations) in zip(cases, runs, batch, strict=True):
                self.tried += 1
                if not case.is_passed_by(run):
                    if self.disputed or not case.is_excused(run):
                        return self._look_into(case, run, (game for game, _ in islice(games, _MORE_GAMES)))
                    self.excused += 1
                self.held |= situations or set()
                self.suite_finished |= situations is None
            # Batches stay short, so that a slow solution neither overruns the time nor outlasts its failure.
            slowest = max(run.seconds for run in runs)
            size = self.tester.jobs * max(1, min(_MOST_RUNS_A_JOB, int(_BATCH_SECONDS / (slowest + 0.001))))
        return self

    def _look_into(self, case: Case, run: Run, more: Iterator[Game]) -> "Stress":
        tester = self.tester
        # The solution is blamed only on an answer that both judges give.
        confirmed_answer(case.game)
        self.failure = shrunk(tester, diagnose(tester, [(case, run)])[0], _SHRINK_SECONDS)
        self.explanations = explanations(tester, more)
        return self


def stress_games(seed: int, disputed: bool = False) -> Iterator[tuple[Game, frozenset[Situation] | None]]:
    """The suite, each game with its situations; then without end other games for the same, each with None.

    Games that no test may hold come only with `disputed`.
    """
    for round in count():
        suite = Suite(seed << 32 | round)
        required = _with_situations(chain(suite.required(), suite.second_violations()), round)
        yield from islice(required, len(Legal))
        witnesses = dict.fromkeys(each.witness for each in (*MISTAKES, *RIVALS) if not round)
        yield from ((game, frozenset()) for game in witnesses if disputed or not is_ruled_out(game))
        yield from required
        yield from _with_situations(chain(suite.optional_legal_games(), suite.optional_violations()), round)


def _with_situations(
    games: Iterator[SuiteGame], round: int
) -> Iterator[tuple[Game, frozenset[Situation] | None]]:
    return ((each.game, None if round else each.situations) for each in games)
