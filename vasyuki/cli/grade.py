"""The `grade` command."""

from functools import partial
from typing import Annotated

import typer

from vasyuki.cli import options


def grade(
    tests: options.Tests,
    solution: Annotated[
        list[str],
        typer.Argument(
            metavar="PATH | -- CMD",
            help="A source, a class's folder or zip, or a command after --.",
            show_default=False,
        ),
    ],
    accept: options.Accept = None,
    show_tests: Annotated[
        bool, typer.Option("--show-tests", help="Put the secret tests that a pupil fails into their folder.")
    ] = False,
    limit: options.Limit = None,
    memory: options.Memory = None,
    encoding: options.SolutionEncoding = None,
    tests_encoding: options.TestsEncoding = None,
    languages: options.Languages = None,
    no_sandbox: options.NoSandbox = False,
    lang: options.Lang = options.Language.EN,
    jobs: options.Jobs = None,
    out: options.Out = None,
) -> None:
    """Score a solution, or a whole class, out of 50 and explain the failures.

    Exits 0 if every test is passed, 1 if not, 2 if grading could not be done.
    """
    from reports.wording.solutions import grade_report, ungraded_report
    from vasyuki.authoring.solutions.exam import Exam
    from vasyuki.authoring.solutions.grade import Grade, Grader
    from vasyuki.authoring.solutions.submissions import read_submission
    from vasyuki.cli.reporting import conclude, report_folder
    from vasyuki.cli.runner import Target, chosen_limits, graded_class, grading_progress

    target = Target(solution, jobs, languages, no_sandbox)
    with report_folder("grade", out, target.is_collection) as folder:
        exam = Exam(tests, tests_encoding, accept or [])
        limits = chosen_limits(limit, memory, exam.test_set.system)
        if target.path and target.is_collection:
            conclude(graded_class(target, exam, limits, tests, folder, encoding, show_tests), folder)
        with (
            target.builder(limits, [tests, folder], folder if out else None) as builder,
            grading_progress([""]) as show,
        ):
            grader = Grader(exam, builder, target.languages, encoding)
            if target.path:
                submission = read_submission(target.path.resolve(), target.languages)
                result = grader.grade(submission, partial(show, 0))
            else:
                result = grader.grade_command(target.command(), partial(show, 0))
        if isinstance(result, Grade):
            conclude(grade_report(exam, result, target.arguments), folder)
        conclude(ungraded_report("grade", result), folder)
