"""`vasyuki grade`."""

from typing import Annotated

import typer

from reports.language import tr
from vasyuki.cli.options import (
    Jobs,
    Lang,
    Language,
    Languages,
    Limit,
    Memory,
    NoSandbox,
    Out,
    SolutionEncoding,
    Tests,
    TestsEncoding,
)
from vasyuki.contest.limits import MEBIBYTES, SECONDS


def grade(
    tests: Tests,
    solution: Annotated[
        list[str],
        typer.Argument(
            metavar="PATH | -- CMD",
            help="A source, a folder of submissions, or a command after --.",
            show_default=False,
        ),
    ],
    accept: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Grant everyone this appeal. Repeatable.")
    ] = None,
    limit: Limit = SECONDS,
    memory: Memory = MEBIBYTES,
    encoding: SolutionEncoding = None,
    tests_encoding: TestsEncoding = None,
    languages: Languages = None,
    no_sandbox: NoSandbox = False,
    lang: Lang = Language.EN,
    jobs: Jobs = None,
    out: Out = None,
) -> None:
    """Score a solution, or a whole class, out of 50 and explain the failures.

    Exits 0 if every test is passed, 1 if not, 2 if grading could not be done.
    """
    from reports.wording.solutions import grade_report
    from vasyuki.authoring.solutions.grade import Exam
    from vasyuki.cli.reporting import conclude, progress, report_folder
    from vasyuki.cli.runner import Runner
    from vasyuki.contest.runner.process import Limits

    with report_folder("grade", out) as folder:
        runner = Runner(
            solution, Limits(limit, memory), encoding, jobs, languages, no_sandbox, hidden=[tests, folder]
        )
        exam = Exam(tests, tests_encoding, accept or [])
        if runner.path and runner.path.is_dir():
            conclude(runner.class_report(runner.path, exam, folder), folder)
        with progress(lambda: tr("grading")) as show:
            report = runner.report("grade", lambda testers: grade_report(exam.grade(testers, show)))
        conclude(report, folder)
