"""A solution's score on a test set, with each failure looked into."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from oracle.variants.rivals import RIVALS
from oracle.variants.survey import differing_outputs
from oracle.variants.variant import Variant
from vasyuki.authoring.games import exact_game
from vasyuki.authoring.refusals import Refusal
from vasyuki.authoring.scoring import Scheme
from vasyuki.authoring.solutions.failures import Failure, diagnose, explanations, shrunk
from vasyuki.authoring.solutions.tester import Case, Tester, encoded
from vasyuki.contest.comparing import same_output
from vasyuki.contest.decoding import decode_game, detect_encoding
from vasyuki.contest.runner.process import Run
from vasyuki.contest.testsets.loading import StoredTest, TestSet, load_tests
from vasyuki.referee.errors import UnreadableInput, VasyukiError
from vasyuki.referee.verdict import judge

_MOST_SHRUNK = 5
_SHRINK_SECONDS = 1.5

# Keys of `appeals` in report.json, beside the rivals' names.
_RULINGS, _ALL_READINGS = "the rulings", "all these readings together"


@dataclass(frozen=True)
class Grade:
    tester: Tester
    test_set: TestSet
    scheme: Scheme
    passed: list[bool]
    slowest: float
    appeals: dict[str, int]
    causes: list[list[Failure]]
    explanations: list[Variant]


def grade(
    path: Path,
    tester: Tester,
    show: Callable[[float], None] = lambda share: None,
    tests_encoding: str | None = None,
) -> Grade:
    test_set = load_tests(path)
    if missing := test_set.missing:
        raise VasyukiError(Refusal.MISSING_TESTS, count=len(missing), test=missing[0])
    cases = [_case(test, path, tester.encoding, tests_encoding) for test in test_set.tests]
    finished = count(1)
    runs = tester.run(cases, lambda: show(next(finished) / len(cases)))
    tester.rule_out_encoding(cases, runs)

    # Any further game is put to the solution in the tests' own encoding.
    russian = next((case.data for case in cases if not case.text.isascii()), None)
    if russian and not tester.encoding:
        tester.encoding = tests_encoding or detect_encoding(russian)
    passed = list(map(Case.is_passed_by, cases, runs))
    failed = [(case, run) for case, run, success in zip(cases, runs, passed, strict=True) if not success]
    causes = _by_cause(tester, diagnose(tester, failed))
    scheme = Scheme.of(test_set, [case.game for case in cases])
    slowest, appeals = max(run.seconds for run in runs), _appeals(scheme, cases, runs, passed)
    return Grade(
        tester, test_set, scheme, passed, slowest, appeals, causes, explanations(tester) if failed else []
    )


def _case(test: StoredTest, path: Path, encoding: str | None, stored_in: str | None) -> Case:
    """A test without an answer expects the referee's; one with a rival's answer expects that."""
    try:
        text = decode_game(test.input, stored_in)
        game = exact_game(text)
    except UnreadableInput as error:
        raise VasyukiError(Refusal.UNREADABLE_TEST, test=test.path, error=error, tests=path) from None
    expected: str | None = judge(text).output
    if test.answer is not None and not same_output(expected or "", test.answer):
        rivals = differing_outputs(game, RIVALS).values()
        expected = next((output for output in rivals if output and same_output(output, test.answer)), None)
    if expected is None:
        raise VasyukiError(Refusal.WRONG_STORED_ANSWER, test=test.path, tests=path)
    return Case(game, text, encoded(text, encoding) if encoding else test.input, expected, test.path)


def _appeals(
    scheme: Scheme, cases: Sequence[Case], runs: Sequence[Run], passed: Sequence[bool]
) -> dict[str, int]:
    """The score if a reading's answers were accepted as well, for each reading that a failure matches."""
    excused: dict[str, set[int]] = {}
    for index, (case, run) in enumerate(zip(cases, runs, strict=True)):
        if not passed[index] and not run.failure:
            readings = {rival.name: output for rival, output in differing_outputs(case.game, RIVALS).items()}
            for name, output in (readings | {_RULINGS: judge(case.text).output}).items():
                if same_output(output, run.output):
                    excused.setdefault(name, set()).add(index)
    if len(excused) > 1:
        excused[_ALL_READINGS] = set().union(*excused.values())
    return {
        name: scheme.score([success or index in indices for index, success in enumerate(passed)])
        for name, indices in excused.items()
    }


def _by_cause(tester: Tester, failures: list[Failure]) -> list[list[Failure]]:
    """The broadest cause first, and in each the shortest game first, shrunk for the first few causes."""
    causes: dict[str, list[Failure]] = {}
    for failure in sorted(failures, key=lambda each: len(each.start.case.game)):
        causes.setdefault(failure.start.diagnosis.cause, []).append(failure)
    groups = sorted(causes.values(), key=len, reverse=True)
    for group in groups[:_MOST_SHRUNK]:
        group[0] = shrunk(tester, group[0], _SHRINK_SECONDS)
    return groups
