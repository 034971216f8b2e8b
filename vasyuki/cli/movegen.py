"""`vasyuki movegen`."""

from typing import Annotated

import typer

from vasyuki.cli.options import CorpusFolder, Jobs, Out, Seed, Time


def movegen(
    command: Annotated[
        list[str],
        typer.Argument(
            metavar="CMD", help="The command that runs the program, after --.", show_default=False
        ),
    ],
    seconds: Time = 60,
    seed: Seed = None,
    jobs: Jobs = None,
    corpus: CorpusFolder = None,
    out: Out = None,
) -> None:
    """Find and shrink games on which a chess program's legal moves are not those of python-chess.

    The program must answer UCI's `go perft 1`. Exits 0 if it agrees, 1 with findings, 2 if the search failed.
    """
    from fuzz.campaign.campaign import Campaign
    from fuzz.campaign.corpus import Corpus
    from fuzz.campaign.schedule import program_schedule
    from fuzz.campaign.workers import local_workers
    from fuzz.subjects.program import Program
    from reports.wording.movegen import movegen_report, movegen_status
    from vasyuki.cli.reporting import chosen_seed, conclude, progress, report_folder, stop_event

    with report_folder("movegen", out) as folder:
        program = Program.probed(command)
        stop = stop_event()
        with local_workers(jobs) as workers:
            campaign = Campaign(
                program, program_schedule(), chosen_seed(seed), seconds, Corpus(corpus) if corpus else None
            )
            with progress(lambda: movegen_status(campaign)) as show:
                campaign.run(workers, stop, lambda: show(campaign.share_done))
        conclude(movegen_report(campaign, program, workers.jobs), folder)
