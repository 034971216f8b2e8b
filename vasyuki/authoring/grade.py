"""A solution's score on a test set, with each failure explained."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from oracle.notation import join_game
from oracle.rivals import RIVALS
from oracle.survey import differing_outputs
from reports.model import Finding, Report, grouped
from vasyuki.authoring.diagnosis import Diagnosis, is_disputed
from vasyuki.authoring.examiner import Examiner, Question, encoded
from vasyuki.authoring.games import exact_game
from vasyuki.authoring.score import Scheme, odd_total
from vasyuki.contest.comparing import same_output
from vasyuki.contest.decoding import decode_game, detect_encoding
from vasyuki.contest.running import Run
from vasyuki.contest.testsets import StoredTest, load_tests
from vasyuki.referee.errors import UnreadableInput, VasyukiError
from vasyuki.referee.verdict import judge

_MOST_SHRUNK = 3
_SHRINK_SECONDS = 1.5


def grade(
    path: Path, examiner: Examiner, show: Callable[[float, str], None] = lambda share, remark: None
) -> Report:
    started = time.monotonic()
    test_set = load_tests(path)
    questions = [_question(test, path, examiner.encoding) for test in test_set.tests]
    finished = count(1)
    runs = examiner.ask(questions, lambda: show(next(finished) / len(questions), "running"))
    examiner.rule_out_encoding(questions, runs)

    passed = list(map(Question.is_passed_by, questions, runs))
    failures = [
        (question, run) for question, run, success in zip(questions, runs, passed, strict=True) if not success
    ]
    # Any further game is put to the solution in the tests' own encoding.
    russian = next((question.data for question in questions if not question.text.isascii()), None)
    if russian and not examiner.encoding:
        examiner = replace(examiner, encoding=detect_encoding(russian))
    diagnoses = examiner.diagnose(failures)
    scheme = Scheme.of(test_set, [question.game for question in questions])
    appeals = _appeals(scheme, questions, runs, passed)
    show(1, "explaining")
    findings = _findings(examiner, failures, diagnoses, appeals, scheme.maximum)

    figures = {
        "Tests passed": f"{sum(passed):,} of {len(passed):,}",
        "Slowest run": f"{max(run.seconds for run in runs):.2f} s",
    }
    if scheme.empty:
        figures["Groups with no tests, which lower the maximum"] = ", ".join(scheme.empty)
    figures |= {f"Score under {name}": f"{score} of {scheme.maximum}" for name, score in appeals.items()}
    return Report(
        "grade",
        f"Score: {scheme.score(passed)} of {scheme.maximum}",
        time.monotonic() - started,
        findings,
        figures,
        [scheme.table(passed)],
        warnings=odd_total(test_set)
        + [f"{test.path} is in no group, so it scores nothing." for test in test_set.unscored],
        extra={"score": scheme.score(passed), "maximum": scheme.maximum, "appeals": appeals},
    )


def _question(test: StoredTest, path: Path, encoding: str | None) -> Question:
    """A test without an answer expects the referee's; one with a rival's answer expects that."""
    advice = f"run `vasyuki audit` on {path}"
    try:
        text = decode_game(test.input)
        game = exact_game(text)
    except UnreadableInput as error:
        raise VasyukiError(
            f"{test.path}: {error}. Tests must be readable without --encoding; {advice}"
        ) from None
    expected: str | None = judge(text).output
    if test.answer is not None and not same_output(expected or "", test.answer):
        rivals = differing_outputs(join_game(game), RIVALS).values()
        expected = next((output for output in rivals if output and same_output(output, test.answer)), None)
    if expected is None:
        raise VasyukiError(f"{test.path}: no reading of the statement gives the stored answer; {advice}")
    return Question(game, text, encoded(text, encoding) if encoding else test.input, expected, test.path)


def _appeals(
    scheme: Scheme, questions: Sequence[Question], runs: Sequence[Run], passed: Sequence[bool]
) -> dict[str, int]:
    """The score if a reading's answers were accepted as well, for each reading that a failure matches."""
    excused: dict[str, set[int]] = {}
    for index, (question, run) in enumerate(zip(questions, runs, strict=True)):
        if not passed[index] and not run.failure:
            text = join_game(question.game)
            for name, output in (
                differing_outputs(text, RIVALS) | {"the rulings": judge(text).output}
            ).items():
                if same_output(output, run.output):
                    excused.setdefault(name, set()).add(index)
    if len(excused) > 1:
        excused["all these readings together"] = set().union(*excused.values())
    return {
        name: scheme.score([success or index in indices for index, success in enumerate(passed)])
        for name, indices in excused.items()
    }


def _findings(
    examiner: Examiner,
    failures: Sequence[tuple[Question, Run]],
    diagnoses: Sequence[Diagnosis | None],
    appeals: dict[str, int],
    maximum: int,
) -> list[Finding]:
    findings = {}
    for (question, run), diagnosis in zip(failures, diagnoses, strict=True):
        finding = examiner.finding(question, run, diagnosis)
        names = [rival.name for rival in diagnosis.rivals] if diagnosis else []
        scores = [f"Under {name} the score would be {appeals[name]} of {maximum}." for name in names]
        notes = [*finding.notes, *scores]
        findings[question.test] = replace(
            finding, notes=notes, game=join_game(question.game), answer=question.expected
        )

    by_test = {question.test: (question, run) for question, run in failures}
    for group in grouped(list(findings.values()))[:_MOST_SHRUNK]:
        question, run = by_test[group.shown.test]
        if run.failure != "timeout":
            small, _ = examiner.shortest(question, run, _SHRINK_SECONDS, is_disputed(question.game))
            findings[question.test] = replace(group.shown, game=join_game(small.game), answer=small.expected)
    return list(findings.values())
