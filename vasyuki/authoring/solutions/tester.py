"""Putting games to a solution: what `grade` and `stress` share."""

from collections.abc import Callable, Hashable, Sequence
from copy import copy
from dataclasses import dataclass, field

from oracle.game import Game
from oracle.variants.rivals import other_readings
from vasyuki.contest.comparing import same_output
from vasyuki.contest.runner.process import NotRun, Run
from vasyuki.contest.runner.solution import Solution
from vasyuki.referee.verdict import judge

UTF_8, CP1251 = "utf-8", "cp1251"

# None ends in message 1, which a solution may give by luck for any letter that it cannot read.
_PROBES = [
    "Кg1-f3 Кb8-c6 e2-e4 d7-d6 Фd1-e2 Сc8-g4 Крe1-d1 Лa8-b8",
    "Кg1-f3 Кb8:c6",
    "e2-e4 d7-d5 Сf1-b5",
    "Кg1-f3 e7-e5 Кf3-e5",
]


@dataclass(frozen=True)
class Case:
    game: Game
    text: str
    """What the solution is given."""
    expected: str
    test: str | None = None

    def is_passed_by(self, run: Run) -> bool:
        return run.failure is None and same_output(self.expected, run.output)

    def is_excused(self, run: Run) -> bool:
        """Whether some rival reading of the statement gives this output."""
        return run.failure is None and any(
            same_output(each, run.output) for each in other_readings(self.game)
        )


@dataclass
class Tester:
    __test__ = False  # Or pytest takes it for a class of tests.

    solution: Solution
    jobs: int
    encoding: str
    seen: list[tuple[Case, Run]] = field(default_factory=list)
    """Every game run, since a diagnosis must agree with them all."""

    def case(self, game: Game) -> Case:
        text = str(game)
        return Case(game, text, judge(text).output)

    def run(
        self, cases: Sequence[Case], done: Callable[[], None] = lambda: None, groups: Sequence[Hashable] = ()
    ) -> list[Run]:
        inputs = [case.text.encode(self.encoding) for case in cases]
        runs = self.solution.run_all(inputs, self.jobs, done, groups)
        self.seen += [each for each in zip(cases, runs, strict=True) if each[1].failure != NotRun()]
        return runs

    def passes(self, cases: Sequence[Case]) -> int:
        """Of games that are run only to try the encoding."""
        return sum(map(Case.is_passed_by, cases, Tester(self.solution, self.jobs, self.encoding).run(cases)))


def testers(solution: Solution, jobs: int, encoding: str | None) -> list[Tester]:
    """One for each encoding that the solution may read, the likeliest first."""
    # Copies, so that a hang in the wrong encoding does not lower the limit in the right one.
    both = [Tester(copy(solution), jobs, each) for each in ([encoding] if encoding else [UTF_8, CP1251])]
    probes = [both[0].case(Game.of_words(moves.split())) for moves in _PROBES]
    if len(both) > 1 and (passed := both[0].passes(probes)) < len(probes):
        if both[0].solution.has_hung:
            # It is not waited for in full a second time, unless the other encoding turns out to be its own.
            trial = Tester(copy(both[0].solution), jobs, CP1251)
            both[1] = both[1] if trial.passes(probes) > passed else trial
        if both[1].passes(probes) > passed:
            both.reverse()
    return both
