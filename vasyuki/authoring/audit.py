"""Whether a test set is right, fair and strong. It changes nothing."""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from fuzz.comparison import Judges
from fuzz.diagrams import diagram
from fuzz.reporting import disagreement
from fuzz.trail import Game
from oracle.mistakes import MISTAKES
from oracle.notation import join_game
from reports.model import Finding, Report, Table
from reports.text import plural
from vasyuki.authoring.diagnosis import Diagnosis, Survey, shown, until_blamed, why
from vasyuki.authoring.games import exact_game
from vasyuki.authoring.repairs import closest_repair
from vasyuki.authoring.score import odd_total
from vasyuki.authoring.scoring import POINTS, TITLES, group_of
from vasyuki.authoring.weakness import EXPLAIN, uncaught_mistakes, untested_messages
from vasyuki.contest.comparing import same_output
from vasyuki.contest.decoding import decode_game
from vasyuki.contest.testsets import StoredTest, load_tests
from vasyuki.referee.errors import UnreadableInput
from vasyuki.referee.reading import read_game

# The gravest first.
_KINDS = ["crash", "disagreement", "wrong-answer", "unreadable-input", "inexact-notation", "missing-answer"]
_KINDS += [
    "stray-answer",
    "ungrouped-test",
    "duplicate-test",
    "disputed-test",
    "untested-message",
    "uncaught-mistake",
]


def audit(
    path: Path, encoding: str | None = None, show: Callable[[float, str], None] = lambda share, remark: None
) -> Report:
    started = time.monotonic()
    test_set = load_tests(path)
    auditor = _Auditor(encoding)
    unscored = {test.name for test in test_set.unscored}
    findings: list[Finding] = []
    for index, test in enumerate(test_set.tests):
        show(index / len(test_set.tests), "auditing")
        findings += auditor.examine(test, is_scored=test.name not in unscored)
    for name in test_set.stray_answers:
        findings.append(Finding("stray-answer", "This answer has no input.", "", str(path / name)))
    if auditor.groups:
        findings += [*untested_messages(auditor.rules), *uncaught_mistakes(auditor.caught)]
    findings.sort(key=lambda finding: _KINDS.index(finding.kind))

    kinds = Counter(finding.kind for finding in findings)
    figures = {kind.replace("-", " ").capitalize(): str(count) for kind, count in kinds.items()}
    groups = [[group, TITLES[group], str(auditor.groups[group])] for group in POINTS]
    found = plural(len(findings), "finding") if findings else "No findings"
    return Report(
        "audit",
        f"{found} in {plural(len(test_set.tests), 'test')}",
        time.monotonic() - started,
        findings,
        figures | {"Planted mistakes caught": f"{len(auditor.caught)} of {len(MISTAKES)}"},
        [Table("Tests by the referee's analysis", ["Group", "What it holds", "Tests"], groups)],
        warnings=odd_total(test_set),
        failure=None if auditor.groups else "no test could be judged",
    )


class _Auditor:
    """Examines tests one by one, and remembers what they cover together."""

    def __init__(self, encoding: str | None) -> None:
        self._encoding = encoding
        self.rules: set[int] = set()
        self.caught: set[str] = set()
        self.groups: Counter[str] = Counter()
        self._judges = Judges()
        self._first_with: dict[Game, str] = {}

    def examine(self, test: StoredTest, is_scored: bool) -> Iterator[Finding]:
        try:
            text = decode_game(test.input, self._encoding)
            game = exact_game(text)
        except UnreadableInput as error:
            yield _notation_finding(
                "unreadable-input", "The input cannot be read", error, shown(test.input), test
            )
            return
        try:
            read_game(text, strict=True)
        except UnreadableInput as error:
            yield _notation_finding(
                "inexact-notation", "The input is not in exact notation", error, text, test
            )

        first = self._first_with.setdefault(game, test.path)
        if first != test.path:
            yield Finding("duplicate-test", f"This test is the same game as {first}.", text, test.path)

        answer = self._judges.agreed(game)
        if answer is None:
            start = self._judges.first_difference(game)
            if cause := self._judges.cause(start):
                yield replace(disagreement(self._judges, cause, start), input=text, test=test.path)
            return
        survey = Survey.of(game)
        if is_scored:
            self.rules.add(answer.rule)
            self.caught.update(mistake.name for mistake in survey.caught)
        else:
            summary = f"This test is in no group, so it scores nothing; it belongs in {group_of(game)}."
            yield Finding("ungrouped-test", summary, text, test.path)
        self.groups[group_of(game)] += 1

        if test.answer is None:
            outputs = {"The rules give": answer.output}
            yield Finding("missing-answer", "This test has no answer.", text, test.path, outputs=outputs)
        elif not same_output(answer.output, test.answer):
            stored = test.answer.decode(self._encoding, "replace").encode() if self._encoding else test.answer
            yield _wrong_answer(test.path, text, game, answer.output, stored, survey)
        if survey.disputed_by:
            yield _disputed(test.path, text, game, answer.output, survey)


def _notation_finding(kind: str, what: str, error: UnreadableInput, text: str, test: StoredTest) -> Finding:
    # Tests spoilt by one habit differ in their moves, which the message quotes in backticks.
    cause = re.sub("`.*`", "…", error.cause)
    return Finding(kind, f"{what}: {error}.", text, test.path, cause)


def _wrong_answer(path: str, text: str, game: Game, official: str, stored: bytes, survey: Survey) -> Finding:
    diagnosis = Diagnosis.of(survey, official, stored)
    outputs = {"The rules give": official, "The stored answer": shown(stored)}
    start = until_blamed(game, shown(stored))
    repair = None if diagnosis.slip else closest_repair(game, shown(stored))
    if repair and repair.left_over:
        # The stored answer goes first, so that its marks show what the repair leaves.
        outputs = {"The stored answer": shown(stored), "The repaired game gives": repair.output} | outputs
    return Finding(
        "wrong-answer",
        f"The stored answer is {'not what the rules give' if stored.strip() else 'empty'}.",
        text,
        path,
        diagnosis.cause or path,
        outputs,
        [why(start), *(repair.notes if repair else []), *diagnosis.notes],
        diagram(start),
        game=join_game(game),
        answer=official,
        replay=EXPLAIN,
    )


def _disputed(path: str, text: str, game: Game, official: str, survey: Survey) -> Finding:
    rivals = survey.disputed_by
    return Finding(
        "disputed-test",
        f"The answer changes under the rival reading {' and '.join(rival.name for rival in rivals)}.",
        text,
        path,
        outputs={"The ruling gives": official}
        | {f"{rival.name} gives": survey.outputs[rival.name] or "(no valid test)" for rival in rivals},
        notes=[rival.description for rival in rivals]
        + [f"Announce: {rival.announcement}" for rival in rivals],
        diagram=diagram(game),
        game=min(join_game(game), rivals[0].witness, key=len),
        replay=EXPLAIN,
    )
