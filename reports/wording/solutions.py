"""The reports of `grade` and `stress`."""

import signal
from collections.abc import Sequence
from dataclasses import replace

from reports.model import GAME_FILE, Finding, Report, Table
from reports.text import plural
from reports.wording.games import TITLES, diagnosis_notes, diagram, odd_total, until_blamed, why
from vasyuki.authoring.games import shown
from vasyuki.authoring.scoring import Scheme
from vasyuki.authoring.solutions.grade import Grade
from vasyuki.authoring.solutions.tester import Failure, Tester
from vasyuki.contest.runner.process import BadExit, Flood, Run, Timeout
from vasyuki.contest.runner.solution import CONFIRMATIONS

_KINDS = {
    type(None): ("wrong-output", "The solution's answer is wrong."),
    Timeout: ("timeout", "The solution ran out of time."),
    BadExit: ("crash", "The solution crashed."),
    Flood: ("flood", "The solution printed too much."),
}


def grade_report(grade: Grade) -> Report:
    scheme, passed, appeals = grade.scheme, grade.passed, grade.appeals
    findings = []
    for failure in grade.failures:
        finding = _finding(grade.tester, failure)
        names = [each.name for each in failure.diagnosis.variants if each.name in appeals]
        scores = [f"Under {name} the score would be {appeals[name]} of {scheme.maximum}." for name in names]
        findings.append(replace(finding, notes=[*finding.notes, *scores]))
    figures = {"Tests passed": f"{sum(passed):,} of {len(passed):,}", "Slowest run": f"{grade.slowest:.2f} s"}
    if scheme.empty:
        figures["Groups with no tests, which lower the maximum"] = ", ".join(scheme.empty)
    figures |= {f"Score under {name}": f"{score} of {scheme.maximum}" for name, score in appeals.items()}
    unscored = [f"{test.path} is in no group, so it scores nothing." for test in grade.test_set.unscored]
    return Report(
        "grade",
        f"Score: {scheme.score(passed)} of {scheme.maximum}",
        findings,
        figures,
        [_score_table(scheme, passed)],
        warnings=odd_total(grade.test_set) + unscored,
        extra={"score": scheme.score(passed), "maximum": scheme.maximum, "appeals": appeals},
    )


def stress_report(tester: Tester, tried: int, failure: Failure | None, seed: int, disputed: bool) -> Report:
    findings = [_finding(tester, failure)] if failure else []
    return Report(
        "stress",
        f"The solution fails on game {tried:,}"
        if failure
        else f"The solution passes {plural(tried, 'game')}",
        [
            replace(each, notes=[f"The game: {' '.join(each.input.split()) or 'empty'}", *each.notes])
            for each in findings
        ],
        {"Seed": str(seed), "Disputed games": "included" if disputed else "left out"},
        extra={"games": tried, "seed": seed},
    )


def _score_table(scheme: Scheme, passed: Sequence[bool]) -> Table:
    rows = []
    for group, points in scheme.points.items():
        results = [success for each, success in zip(scheme.groups, passed, strict=True) if each == group]
        tally = [f"{sum(results)} of {len(results)}", f"{points * all(results)} of {points}"]
        rows.append([group, *(tally if results else ["no tests", "-"]), TITLES.get(group, "")])
    return Table("Score by group", ["Group", "Passed", "Points", "What it holds"], rows, brief=True)


def _finding(tester: Tester, failure: Failure) -> Finding:
    case, run, shortest = failure.case, failure.run, failure.shortest or failure.case
    outputs = {"Expected": case.expected}
    if run.output or not run.failure:
        outputs["The solution printed"] = shown(run.output) if run.output.strip() else "(nothing)"
    options = [
        "--limit",
        f"{tester.solution.limit:g}",
        *(["--encoding", tester.encoding] if tester.encoding else []),
    ]
    return Finding(
        *_KINDS[type(run.failure)],
        case.text,
        case.test,
        failure.diagnosis.cause,
        outputs,
        [failed_run(run)] if run.failure else _what_is_wrong(failure),
        diagram(until_blamed(case.game, shown(run.output))),
        str(shortest.game),
        shortest.expected,
        ["vasyuki", "grade", GAME_FILE, *options, "--", *tester.solution.command],
    )


def failed_run(run: Run) -> str:
    match run.failure:
        case Timeout(limit, rerun_skipped):
            skipped = f" Not rerun alone: it finished no test, even the {CONFIRMATIONS} shortest run alone."
            what = f"did not finish in {limit:g} s.{skipped * rerun_skipped}"
        case Flood(stream, limit):
            what = f"wrote over {limit // 2**20} MiB to {stream.value}."
        case BadExit(code) if code < 0:
            names = {each.value: each.name for each in signal.Signals}
            what = f"was ended by signal {names.get(-code, -code)}."
        case BadExit(code):
            # Windows reports a fault as a large code that people know in hexadecimal.
            what = f"exited with code {code:#x}." if code > 0xFFFF else f"exited with code {code}."
    return f"The solution {what}" + (f" Its standard error ends: {run.error_tail}" if run.error_tail else "")


def _what_is_wrong(failure: Failure) -> list[str]:
    expected, printed = failure.case.expected.strip(), shown(failure.run.output).replace("\r", "").strip()
    if not printed:
        return ["It wrote nothing, either to output.txt or to standard output."]
    if expected in printed and not failure.diagnosis.slips:
        return ["The right answer is there, but with other text around it."]
    due, given = ("a board" if text.count("\n") == 7 else f"«{text[:60]}»" for text in (expected, printed))
    both_boards = expected.count("\n") == printed.count("\n") == 7
    contrast = "It printed another board." if both_boards else f"Expected {due}, got {given}."
    reason = why(until_blamed(failure.case.game, printed))
    return [contrast.replace("\n", " "), reason, *diagnosis_notes(failure.diagnosis)]
