"""The `stress` command."""

from typing import Annotated

import typer

from reports.language import tr
from vasyuki.cli import options


def stress(
    solution: Annotated[
        list[str],
        typer.Argument(metavar="PATH | -- CMD", help="A source, or a command after --.", show_default=False),
    ],
    seconds: options.Time = 60,
    seed: options.Seed = None,
    disputed: Annotated[
        bool, typer.Option("--disputed", help="Also play the games that no test may hold.")
    ] = False,
    accept: options.Accept = None,
    limit: options.Limit = None,
    memory: options.Memory = None,
    encoding: options.SolutionEncoding = None,
    languages: options.Languages = None,
    no_sandbox: options.NoSandbox = False,
    lang: options.Lang = options.Language.EN,
    jobs: options.Jobs = None,
    out: options.Out = None,
) -> None:
    """Find and shrink a game on which a solution is wrong.

    Exits 0 if none is found in the time, 1 with one, 2 if the solution could not be run.
    """
    from reports.wording.solutions import stress_report, ungraded_report
    from vasyuki.authoring.solutions.appeals import check_names
    from vasyuki.authoring.solutions.stress import Stress, StressOptions, stress_command, stress_submission
    from vasyuki.authoring.solutions.submissions import read_submission
    from vasyuki.cli.reporting import chosen_seed, conclude, progress, report_folder
    from vasyuki.cli.runner import Target, chosen_limits

    check_names(accept or [])
    target = Target(solution, jobs, languages, no_sandbox)
    encodings = [encoding] if encoding else target.languages.input_encodings
    asked = StressOptions(chosen_seed(seed), seconds, encodings, accept or [], disputed)
    with report_folder("stress", out) as folder:
        with (
            target.builder(chosen_limits(limit, memory), [folder], None) as builder,
            progress(lambda: tr("trying games")) as show,
        ):
            if target.path:
                submission = read_submission(target.path.resolve(), target.languages)
                result = stress_submission(submission, builder, target.languages, asked, show)
            else:
                result = stress_command(target.command(), builder, asked, show)
        if isinstance(result, Stress):
            conclude(stress_report(result, target.arguments), folder)
        conclude(ungraded_report("stress", result), folder)
