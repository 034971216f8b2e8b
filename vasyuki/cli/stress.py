"""`vasyuki stress`."""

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
    Seed,
    SolutionEncoding,
    Time,
)
from vasyuki.contest.limits import MEBIBYTES, SECONDS


def stress(
    solution: Annotated[
        list[str],
        typer.Argument(metavar="PATH | -- CMD", help="A source, or a command after --.", show_default=False),
    ],
    seconds: Time = 60,
    seed: Seed = None,
    disputed: Annotated[
        bool, typer.Option("--disputed", help="Hold it to the jury's rulings, and accept no rival reading.")
    ] = False,
    limit: Limit = SECONDS,
    memory: Memory = MEBIBYTES,
    encoding: SolutionEncoding = None,
    languages: Languages = None,
    no_sandbox: NoSandbox = False,
    lang: Lang = Language.EN,
    jobs: Jobs = None,
    out: Out = None,
) -> None:
    """Find and shrink a game on which a solution is wrong.

    Exits 0 if none is found in the time, 1 with one, 2 if the solution could not be run.
    """
    from reports.wording.solutions import stress_report
    from vasyuki.authoring.solutions.stress import Stress
    from vasyuki.cli.reporting import chosen_seed, conclude, progress, report_folder
    from vasyuki.cli.runner import Runner
    from vasyuki.contest.runner.process import Limits

    seed = chosen_seed(seed)
    with report_folder("stress", out) as folder:
        runner = Runner(
            solution, Limits(limit, memory), encoding, jobs, languages, no_sandbox, hidden=[folder]
        )
        with progress(lambda: tr("trying games")) as show:
            report = runner.report(
                "stress", lambda testers: stress_report(Stress(testers[0], seed, disputed).run(seconds, show))
            )
        conclude(report, folder)
