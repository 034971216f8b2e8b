"""The report of `grade` on a class."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from reports.language import tr, trn
from reports.model import Finding, Report, Table, grouped
from reports.text import printable, some_of
from reports.wording.common import of, row_title
from reports.wording.solutions import (
    STATUSES,
    appeal_option,
    appeal_words,
    exam_figures,
    exam_warnings,
    grade_report,
    not_built_report,
)
from vasyuki.authoring.solutions.appeals import NAMES, TOGETHER
from vasyuki.authoring.solutions.grade import Exam, Grade
from vasyuki.contest.runner.building import NotBuilt, Status

_COMMONEST, _OF_EACH_PUPIL, _NOTES = 10, 3, 2


@dataclass(frozen=True)
class Pupil:
    """Only what the scoreboard needs, since a grade holds every run."""

    name: str
    folder: str
    """Of their own report, inside the class's."""
    report: Report
    status: Status
    points: Sequence[int] = ()
    """By row."""
    appeals: dict[str, int] | None = None
    warning: str = ""
    """For the teacher."""

    @classmethod
    def of(cls, number: int, name: str, result: Grade | NotBuilt) -> "Pupil":
        folder = f"{number:02}-" + re.sub(r"[^\w.-]+", "_", name)[:60].rstrip(".")
        if isinstance(result, NotBuilt):
            pupil = cls(name, folder, not_built_report("grade", result), result.status)
        else:
            scheme = result.exam.scheme
            points = [scheme.score(result.passed, groups) for groups in _rows(result.exam).values()]
            # The warnings are about the tests, and so for the teacher.
            pupil = cls(
                name,
                folder,
                replace(grade_report(result), warnings=[]),
                Status.GRADED,
                points,
                result.appeals,
                _sources_warning(name, result),
            )
        return replace(pupil, report=replace(pupil.report, headline=f"{name}. {pupil.report.headline}"))

    @property
    def score(self) -> int:
        return sum(self.points)


def _sources_warning(name: str, grade: Grade) -> str:
    launch = grade.tester.solution.launch
    if all(grade.passed) or not launch.passed_over:
        return ""
    return tr(
        "{name}: only {built} was built. Sources in deeper folders were passed over: {others}",
        name=name,
        built=some_of(launch.sources),
        others=some_of(launch.passed_over),
    )


def _rows(exam: Exam) -> dict[str, list[str]]:
    return {
        row: groups for row, groups in exam.scheme.rows.items() if any(map(exam.scheme.points.get, groups))
    }


def scoreboard(exam: Exam, pupils: Sequence[Pupil], is_confined: bool, passed_over: list[str]) -> Report:
    rows, maximum = _rows(exam), exam.scheme.maximum
    links = [f"{pupil.folder}/report.html" for pupil in pupils]
    titles = list(map(row_title, rows))
    results = [
        [
            each.name,
            of(each.score, maximum),
            tr(STATUSES[each.status]),
            str(each.report.extra.get("encoding", "")),
        ]
        for each in pupils
    ]
    by_row = [
        [each.name, str(each.score), *(map(str, each.points) if each.points else ["-"] * len(rows))]
        for each in pupils
    ]
    tables = [
        Table(tr("Scores"), [tr("Pupil"), tr("Score"), tr("Status"), tr("Encoding")], results, True, links),
        Table(tr("Points by row"), [tr("Pupil"), tr("Score"), *titles], by_row, links=links, is_leading=True),
    ]
    appeals = [
        [appeal_option(name), "; ".join(gains), appeal_words(name)]
        for name in [*NAMES, TOGETHER]
        if (
            gains := [
                f"{each.name}: {each.score} → {each.appeals[name]}"
                for each in pupils
                if each.appeals and each.appeals.get(name, 0) > each.score
            ]
        )
    ]
    if appeals:
        tables.append(Table(tr("Appeals"), [tr("With"), tr("Scores"), tr("What it accepts")], appeals, True))
    full = sum(each.score == maximum and each.status == Status.GRADED for each in pupils)
    warnings = exam_warnings(exam) + [each.warning for each in pupils if each.warning]
    if passed_over:
        warnings.append(tr("Passed over, as no submissions: {files}", files=some_of(passed_over)))
    return Report(
        "grade",
        trn(
            "{n} submission, {full} with full marks",
            "{n} submissions, {full} with full marks",
            len(pupils),
            full=full,
        ),
        _commonest(pupils),
        {tr("Sandbox"): "bubblewrap" if is_confined else tr("none")} | exam_figures(exam),
        tables,
        warnings=warnings,
        extra={
            "maximum": maximum,
            "solutions": [
                {"name": each.name, **each.report.extra, "report": link}
                for each, link in zip(pupils, links, strict=True)
            ],
        },
    )


def _commonest(pupils: Sequence[Pupil]) -> list[Finding]:
    """One finding for each cause, with the shortest of the pupils' games, and who else has it."""
    own = [
        replace(group.shown, test=pupil.name, count=1)
        for pupil in pupils
        for group in grouped(pupil.report.findings)[:_OF_EACH_PUPIL]
    ]
    findings = []
    for group in sorted(grouped(own), key=lambda group: -group.count)[:_COMMONEST]:
        who = trn(
            "{n} pupil: {names}",
            "{n} pupils, of whom the example is the first's: {names}",
            group.count,
            names=some_of([*dict.fromkeys([group.shown.test or "", *group.tests])], 40),
        )
        notes = [who, *group.shown.notes[: _NOTES if group.shown.game else None]]
        findings.append(replace(group.shown, test=None, notes=notes, input=group.shown.game or "", replay=()))
    return findings


def scores_csv(exam: Exam, pupils: Sequence[Pupil]) -> bytes:
    """As a Russian Excel opens it."""

    def text(cell: str) -> str:
        # Excel would take it for a formula.
        return ("'" if cell.lstrip().startswith(("=", "+", "-", "@")) else "") + printable(cell)

    table, titles = io.StringIO(), [text(row_title(row)) for row in _rows(exam)]
    writer = csv.writer(table, delimiter=";")
    writer.writerow([tr("Pupil"), tr("Score"), *titles, tr("Status")])
    writer.writerows(
        [text(each.name), each.score, *(each.points or [0] * len(titles)), tr(STATUSES[each.status])]
        for each in pupils
    )
    return table.getvalue().encode("utf-8-sig")
