"""`vasyuki grade` and `vasyuki stress`: the commands that run a contestant's solution."""

import signal
from typing import TYPE_CHECKING, Annotated

import typer

from vasyuki.cli.options import Command, Jobs, Limit, Out, Seed, SolutionEncoding, Tests, TestsEncoding, Time

if TYPE_CHECKING:
    from vasyuki.authoring.solutions.tester import Tester

STATEMENT_LIMIT = 10


def grade(
    tests: Tests,
    command: Command,
    limit: Limit = STATEMENT_LIMIT,
    encoding: SolutionEncoding = None,
    tests_encoding: TestsEncoding = None,
    jobs: Jobs = None,
    out: Out = None,
) -> None:
    """Score a solution out of 50 and explain its failures. This is no sandbox.

    Exits 0 if it passes every test, 1 if not, 2 if it could not be graded.
    """
    from reports.wording.solutions import grade_report
    from vasyuki.authoring.solutions.grade import grade
    from vasyuki.cli.reporting import conclude, progress, report_folder

    tester = _tester(command, limit, encoding, jobs)
    with report_folder("grade", out) as folder:
        with progress(lambda: "grading") as show:
            report = grade_report(grade(tests, tester, show, tests_encoding))
        conclude(report, folder)


def stress(
    command: Command,
    seconds: Time = 60,
    seed: Seed = None,
    disputed: Annotated[
        bool, typer.Option("--disputed", help="Hold it to the jury's rulings, and accept no rival reading.")
    ] = False,
    limit: Limit = STATEMENT_LIMIT,
    encoding: SolutionEncoding = None,
    jobs: Jobs = None,
    out: Out = None,
) -> None:
    """Find and shrink a game on which a solution is wrong. This is no sandbox.

    Exits 0 if none is found in the time, 1 with one, 2 if the solution could not be run.
    """
    from reports.wording.solutions import stress_report
    from vasyuki.authoring.solutions.stress import Stress
    from vasyuki.cli.reporting import chosen_seed, conclude, progress, report_folder

    tester = _tester(command, limit, encoding, jobs)
    with report_folder("stress", out) as folder:
        with progress(lambda: "trying games") as show:
            result = Stress(tester, chosen_seed(seed), disputed).run(seconds, show)
        conclude(stress_report(result), folder)


def _tester(command: list[str], limit: float, encoding: str | None, jobs: int | None) -> "Tester":
    from fuzz.campaign.workers import usable_cores
    from vasyuki.authoring.solutions.tester import Tester
    from vasyuki.cli.reporting import on_stop_signals
    from vasyuki.contest.runner.solution import Solution

    # As an exception, a signal passes through the code that ends the solution's processes.
    on_stop_signals(signal.default_int_handler)
    return Tester(Solution(command, limit), jobs or usable_cores(), encoding)
