"""The reports of `grade` and `stress` on one solution."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fuzz.search.situations import REQUIRED
from fuzz.search.staging import STAGEABLE
from oracle.variants.rivals import RIVALS, Rival
from oracle.variants.variant import Variant
from reports.language import mark, number, tr, trn
from reports.model import Finding, Report, Table
from reports.text import some_of
from reports.wording.common import near_miss_note, of, row_title, set_warnings
from reports.wording.failures import failed_run, failure_finding, shared_note, symptom
from vasyuki.authoring.scoring import Scheme
from vasyuki.authoring.solutions.appeals import RULINGS, SLIP_NAMES, TOGETHER
from vasyuki.authoring.solutions.grade import Exam, Grade
from vasyuki.authoring.solutions.stress import Stress
from vasyuki.authoring.solutions.tester import Tester
from vasyuki.contest.decoding import shown
from vasyuki.contest.runner.building import NotBuilt, Status

STATUSES = {
    Status.GRADED: mark("graded"),
    Status.COMPILE_ERROR: mark("does not compile"),
    Status.NO_COMPILER: mark("no compiler"),
    Status.NO_SOURCE: mark("no source"),
    Status.NO_MAIN: mark("no one main source"),
    Status.UNREADABLE: mark("cannot be read"),
    Status.TOO_LARGE: mark("too large"),
}
_NOT_BUILT = {
    Status.COMPILE_ERROR: mark("The solution does not compile."),
    Status.NO_COMPILER: mark("The solution needs {program}, which is not installed."),
    Status.NO_SOURCE: mark(
        "There is no source. Those looked for end in {program}; --languages adds more. "
        "Archives are not opened, and links are not followed."
    ),
    Status.NO_MAIN: mark(
        "It is not clear what to run. Keep one program, in one language; of several files, main is run."
    ),
    Status.UNREADABLE: mark("The solution's files cannot be read."),
    Status.TOO_LARGE: mark("The solution has over 100 sources, or one of over 1 MiB."),
}
_COMPILER_LINES = 12


def grade_report(grade: Grade) -> Report:
    scheme, passed, tester = grade.exam.scheme, grade.passed, grade.tester
    findings = []
    for failures in grade.causes:
        shared = shared_note([each.start.diagnosis for each in failures])
        findings += [failure_finding(tester, each, grade.explanations, shared) for each in failures]
    figures = {
        tr("Tests passed"): of(sum(passed), len(passed)),
        tr("Encoding of its input"): tester.encoding,
        tr("Slowest run"): tr("{seconds} s", seconds=number(grade.slowest, ".2f")),
    }
    if (launch := tester.solution.launch).passed_over:
        figures[tr("Sources built")] = some_of(launch.sources)
        figures[tr("Sources in deeper folders, passed over")] = some_of(launch.passed_over)
    if grade.not_run:
        figures[tr("Tests not run, after it went over a limit on others")] = str(grade.not_run)
    symptoms = {symptom(each.start.diagnosis) for failures in grade.causes for each in failures}
    if len(symptoms) == 1 < len(grade.causes):
        figures[tr("In every failing test, the solution")] = symptoms.pop()
    appeals = [
        [appeal_option(name), of(score, scheme.maximum), appeal_words(name)]
        for name, score in grade.appeals.items()
    ]
    tables = _score_tables(scheme, passed)
    if appeals:
        tables.append(Table(tr("Appeals"), [tr("With"), tr("Score"), tr("What it accepts")], appeals, True))
    return Report(
        "grade",
        tr("Score: {score}", score=of(grade.score, scheme.maximum)),
        findings,
        figures | exam_figures(grade.exam),
        tables,
        warnings=exam_warnings(grade.exam),
        extra={
            "score": grade.score,
            "maximum": scheme.maximum,
            "appeals": grade.appeals,
            "status": Status.GRADED.value,
        }
        | _known(tester, grade.explanations),
    )


def not_built_report(command: str, error: NotBuilt) -> Report:
    summary = tr(_NOT_BUILT[error.status], program=error.program)
    finding = Finding(error.status.value, summary, cause=error.program)
    if error.run:
        # Line by line, since a compiler quotes the source in its encoding and writes the rest in its own.
        lines = list(map(shown, error.run.output.splitlines()))
        first = next((index for index, line in enumerate(lines) if re.search("(?i)error|fatal", line)), 0)
        # Warnings may come before the error, but so may the lines that say where it is.
        lines = lines[max(0, first - _COMPILER_LINES // 2) :][:_COMPILER_LINES]
        # A line of carets means nothing where the page does not keep its spaces.
        lines = [line for line in lines if re.search(r"\w", line)]
        finding = replace(finding, notes=[tr("The compiler {does}", does=failed_run(error.run)), *lines])
    return Report(
        command, summary.partition(".")[0], [finding], extra={"score": 0, "status": error.status.value}
    )


def exam_figures(exam: Exam) -> dict[str, str]:
    everything = [True] * len(exam.cases)
    empty = [
        row_title(row)
        for row, groups in exam.scheme.rows.items()
        if not exam.scheme.results(everything, groups)
    ]
    figures = {
        tr("Rows with no tests, which lower the maximum"): empty,
        tr("Accepted on appeal"): exam.granted,
    }
    return {label: "; ".join(names) for label, names in figures.items() if names}


def exam_warnings(exam: Exam) -> list[str]:
    unscored = [
        tr("{test} is in no group, so it scores nothing.", test=test.path) for test in exam.test_set.unscored
    ]
    rewritten = tr(
        "These tests are not in exact notation, so solutions were given them rewritten: {tests}",
        tests=some_of(exam.rewritten),
    )
    return set_warnings(exam.test_set) + unscored + ([rewritten] if exam.rewritten else [])


def appeal_option(name: str) -> str:
    if name == TOGETHER:
        return tr("all of these")
    return f'--accept "{name}"' if " " in name else f"--accept {name}"


def appeal_words(name: str) -> str:
    words = {rival.name: tr(rival.description) for rival in RIVALS}
    words |= {key: near_miss_note((slip,))[0] for slip, key in SLIP_NAMES.items()}
    words[RULINGS] = tr("The answer of the rulings, where the set stores another reading's.")
    return words.get(name, "")


def stress_report(stress: Stress) -> Report:
    tester, failure, tried = stress.tester, stress.failure, stress.tried
    held = len(stress.held.intersection(STAGEABLE))
    excused = tr("any reading accepted; a rival in {count}", count=stress.excused)
    figures = {
        tr("Required situations passed"): of(stress.required_held, len(REQUIRED)),
        tr("All situations passed"): of(held, len(STAGEABLE)),
        tr("Disputed games"): tr("held to the rulings") if stress.disputed else excused,
        tr("Encoding of its input"): tester.encoding,
        tr("Seed"): str(stress.seed),
    }
    part = tr("{share} of the suite; more --time would try the rest", share=f"{held / len(STAGEABLE):.0%}")
    extent = tr("the whole suite") if stress.suite_finished else part
    passes = trn(
        "The solution passes {n} game: {extent}",
        "The solution passes {n} games: {extent}",
        tried,
        extent=extent,
    )
    return Report(
        "stress",
        tr("The solution fails on game {number}", number=number(tried)) if failure else passes,
        [failure_finding(tester, failure, stress.explanations)] if failure else [],
        figures,
        extra={
            "games": tried,
            "seed": stress.seed,
            "suite": {"passed": held, "situations": len(STAGEABLE), "finished": stress.suite_finished},
        }
        | _known(tester, stress.explanations),
    )


def _known(tester: Tester, explanations: Sequence[Variant]) -> dict[str, object]:
    return {
        "mistakes": [each.name for each in explanations if not isinstance(each, Rival)],
        "encoding": tester.encoding,
    }


def _score_tables(scheme: Scheme, passed: Sequence[bool]) -> list[Table]:
    def tally(groups: list[str]) -> list[str]:
        results, most = scheme.results(passed, groups), sum(scheme.points[group] for group in groups)
        return (
            [of(scheme.score(passed, groups), most), of(sum(results), len(results))]
            if results
            else ["-", tr("no tests")]
        )

    rows = [[row_title(row), *tally(groups)] for row, groups in scheme.rows.items()]
    groups = [
        [group, *tally([group])] for row, groups in scheme.rows.items() for group in groups if group != row
    ]
    columns = [tr("Points"), tr("Tests")]
    tables = [Table(tr("Score"), [tr("Row"), *columns], rows, brief=True)]
    if groups:
        tables.append(Table(tr("Score by group"), [tr("Group"), *columns], groups))
    return tables
