"""A solution's score on a test set, with each failure looked into."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from oracle.variants.rivals import RIVALS
from oracle.variants.survey import differing_outputs
from oracle.variants.variant import Variant
from vasyuki.authoring.game_files import read_test
from vasyuki.authoring.refusals import Refusal
from vasyuki.authoring.scoring import Scheme
from vasyuki.authoring.solutions import appeals
from vasyuki.authoring.solutions.failures import Failure, diagnose, explanations, shrunk
from vasyuki.authoring.solutions.tester import Case, Tester
from vasyuki.contest.comparing import same_output
from vasyuki.contest.runner.process import NotRun, Run
from vasyuki.contest.testsets.loading import StoredTest, load_tests
from vasyuki.referee.errors import UnreadableInput, VasyukiError
from vasyuki.referee.reading import read_game
from vasyuki.referee.verdict import judge

_MOST_SHRUNK = 5
_SHRINK_SECONDS = 1.5
_RETRIED = 4
"""Failed tests that are tried in the other encoding, to see whether all should be."""


@dataclass(frozen=True)
class Grade:
    exam: "Exam"
    tester: Tester
    passed: list[bool]
    not_run: int
    slowest: float
    appeals: dict[str, int]
    causes: list[list[Failure]]
    explanations: list[Variant]

    @property
    def score(self) -> int:
        return self.exam.scheme.score(self.passed)


class Exam:
    """A test set, read once for any number of solutions. `granted` are the appeals that all of them get."""

    def __init__(self, path: Path, encoding: str | None = None, granted: Collection[str] = ()) -> None:
        appeals.check_names(granted)
        self.test_set, self.granted = load_tests(path), granted
        if missing := self.test_set.missing:
            raise VasyukiError(Refusal.MISSING_TESTS, count=len(missing), test=missing[0])
        self.rewritten: list[str] = []
        """Tests that solutions get in exact notation, which is all that the statement has them read."""
        self.cases = [self._case(test, path, encoding) for test in self.test_set.tests]
        self.scheme = Scheme.of(self.test_set, [case.game for case in self.cases])

    def grade(self, testers: Sequence[Tester], show: Callable[[float], None] = lambda share: None) -> Grade:
        """In the encoding of the first tester, unless the solution does better in that of the second."""
        tester, runs = testers[0], self._run(testers[0], show)
        grounds = list(map(appeals.grounds, self.cases, runs))
        failed = [
            case
            for case, each in zip(self.cases, grounds, strict=True)
            if not each and not case.text.isascii()
        ]
        # A garbled game gives message 1 by luck, so such a test says least.
        telling = [case for case in failed if "Ход невозможен" not in case.expected] or failed
        for other in testers[1:]:
            if other.passes(telling[:: 1 + len(telling) // _RETRIED]):
                other_runs = self._run(other, show)
                other_grounds = list(map(appeals.grounds, self.cases, other_runs))
                if self._merit(other_grounds) > self._merit(grounds):
                    tester, runs, grounds = other, other_runs, other_grounds

        passed = appeals.passed(grounds, self.granted)
        wrong = [
            (case, run)
            for case, run, success in zip(self.cases, runs, passed, strict=True)
            if not success and run.failure != NotRun()
        ]
        return Grade(
            self,
            tester,
            passed,
            sum(run.failure == NotRun() for run in runs),
            max(run.seconds for run in runs),
            appeals.scores(self.scheme, grounds, self.granted),
            _by_cause(tester, diagnose(tester, wrong)),
            explanations(tester) if wrong else [],
        )

    def _run(self, tester: Tester, show: Callable[[float], None]) -> list[Run]:
        finished, groups = count(1), self.scheme.groups if self.scheme.all_or_nothing else ()
        return tester.run(self.cases, lambda: show(next(finished) / len(self.cases)), groups)

    def _merit(self, grounds: list[list[frozenset[str]]]) -> tuple[int, int]:
        return self.scheme.score(appeals.passed(grounds, self.granted)), sum(map(bool, grounds))

    def _case(self, test: StoredTest, path: Path, encoding: str | None) -> Case:
        """A test without an answer expects the referee's; one with a rival's answer expects that."""
        try:
            text, game = read_test(test.input, encoding)
        except UnreadableInput as error:
            raise VasyukiError(Refusal.UNREADABLE_TEST, test=test.path, error=error, tests=path) from None
        try:
            read_game(text, strict=True)
        except UnreadableInput:
            text = str(game)
            self.rewritten.append(test.path)
        expected: str | None = judge(text).output
        if test.answer is not None and not same_output(expected or "", test.answer):
            rivals = differing_outputs(game, RIVALS).values()
            expected = next(
                (output for output in rivals if output and same_output(output, test.answer)), None
            )
        if expected is None:
            raise VasyukiError(Refusal.WRONG_STORED_ANSWER, test=test.path, tests=path)
        return Case(game, text, expected, test.path)


def _by_cause(tester: Tester, failures: list[Failure]) -> list[list[Failure]]:
    """The broadest cause first, and in each the shortest game first, shrunk for the first few causes."""
    causes: dict[str, list[Failure]] = {}
    for failure in sorted(failures, key=lambda each: len(each.start.case.game)):
        causes.setdefault(failure.start.diagnosis.cause, []).append(failure)
    groups = sorted(causes.values(), key=len, reverse=True)
    for group in groups[:_MOST_SHRUNK]:
        group[0] = shrunk(tester, group[0], _SHRINK_SECONDS)
    return groups
