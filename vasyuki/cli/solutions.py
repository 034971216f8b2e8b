"""`vasyuki grade` and `vasyuki stress`: the commands that run a contestant's solution."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reports.language import tr
from vasyuki.cli.options import (
    Jobs,
    Lang,
    Language,
    Out,
    Seed,
    Tests,
    TestsEncoding,
    Time,
    known_encoding,
    positive_seconds,
)
from vasyuki.cli.terminal import complain
from vasyuki.referee.errors import VasyukiError

if TYPE_CHECKING:
    from reports.model import Report
    from vasyuki.authoring.solutions.grade import Exam
    from vasyuki.authoring.solutions.tester import Tester

STATEMENT_SECONDS, STATEMENT_MEBIBYTES = 10, 256

Limit = Annotated[
    float, typer.Option(metavar="SECONDS", callback=positive_seconds, help="Wall time allowed for one run.")
]
Memory = Annotated[int, typer.Option(metavar="MIB", min=1, help="Resident memory allowed for one run.")]
Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        callback=known_encoding,
        help="The one that the solution reads. Default: try UTF-8 and cp1251.",
    ),
]
NoSandbox = Annotated[bool, typer.Option("--no-sandbox", help="Build and run sources unconfined.")]
Languages = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A table of further programming languages.")
]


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
    limit: Limit = STATEMENT_SECONDS,
    memory: Memory = STATEMENT_MEBIBYTES,
    encoding: Encoding = None,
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

    with report_folder("grade", out) as folder:
        runner = _Runner(solution, [tests, folder], limit, memory, encoding, languages, no_sandbox, jobs)
        exam = Exam(tests, tests_encoding, accept or [])
        if runner.path and runner.path.is_dir():
            conclude(_grade_class(runner, runner.path, exam, [tests, folder], folder), folder)
        with progress(lambda: tr("grading")) as show:
            report = runner.report("grade", lambda testers: grade_report(exam.grade(testers, show)))
        conclude(report, folder)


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
    limit: Limit = STATEMENT_SECONDS,
    memory: Memory = STATEMENT_MEBIBYTES,
    encoding: Encoding = None,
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

    with report_folder("stress", out) as folder:
        runner = _Runner(solution, [folder], limit, memory, encoding, languages, no_sandbox, jobs)
        with progress(lambda: tr("trying games")) as show:
            report = runner.report(
                "stress",
                lambda testers: stress_report(
                    Stress(testers[0], chosen_seed(seed), disputed).run(seconds, show)
                ),
            )
        conclude(report, folder)


class _Runner:
    """How the solutions named on the command line are built and run."""

    def __init__(
        self,
        words: list[str],
        secrets: list[Path],
        seconds: float,
        memory: int,
        encoding: str | None,
        table: Path | None,
        no_sandbox: bool,
        jobs: int | None,
    ) -> None:
        from fuzz.campaign.workers import usable_cores
        from vasyuki.cli.reporting import on_stop_signals
        from vasyuki.contest.runner.building import Builder
        from vasyuki.contest.runner.languages import load_languages
        from vasyuki.contest.runner.process import Limits
        from vasyuki.contest.runner.sandbox import Sandbox

        # As an exception, a signal passes through the code that ends the solution's processes.
        on_stop_signals(signal.default_int_handler)
        self._words, self._limits, self._encoding, self._jobs = (
            words,
            Limits(seconds, memory),
            encoding,
            jobs or usable_cores(),
        )
        # Typer does not tell whether there was a `--`.
        self.path = Path(words[0]) if len(words) == 1 and "--" not in sys.argv else None
        self._options = [*["--languages", str(table)] * bool(table), *["--no-sandbox"] * no_sandbox]
        sandbox = None
        if self.path and self.path.stat() and not no_sandbox:
            try:
                sandbox = Sandbox([*secrets, self.path])
            except VasyukiError:
                if self.path.is_dir():
                    raise
                complain(tr("bubblewrap is missing or cannot work here, so the solution runs unconfined"))
        self.builder = Builder(load_languages(table), sandbox, memory)

    @contextmanager
    def testers(self, path: Path | None) -> Iterator[list["Tester"]]:
        """Raises NotBuilt."""
        from vasyuki.authoring.solutions.tester import testers
        from vasyuki.contest.runner.solution import Solution

        if path is None:
            yield testers(Solution.of_command(self._words, self._limits), self._jobs, self._encoding)
            return
        with self.builder.built(path) as launch:
            yield testers(
                Solution(launch, self._limits, [*self._options, str(path)]), self._jobs, self._encoding
            )

    def report(self, command: str, work: Callable[[list["Tester"]], "Report"]) -> "Report":
        """Of the one solution. If that cannot be built, the command has not done its job."""
        from reports.wording.solutions import not_built_report
        from vasyuki.contest.runner.building import NotBuilt, Status

        try:
            with self.testers(self.path and self.path.resolve()) as testers:
                return work(testers)
        except NotBuilt as error:
            hint = tr("To run a program that is already built, put -- before it.") * (
                error.status == Status.NO_SOURCE
            )
            report = not_built_report(command, error)
            return replace(report, failure=f"{report.findings[0].summary} {hint}".strip())


def _grade_class(runner: _Runner, place: Path, exam: "Exam", own: list[Path], folder: Path) -> "Report":
    from reports.rendering import write_report
    from reports.wording.scoreboard import Pupil, scoreboard, scores_csv
    from vasyuki.authoring.solutions.submissions import submissions
    from vasyuki.cli.reporting import progress
    from vasyuki.contest.files import write_whole
    from vasyuki.contest.runner.building import NotBuilt

    entries, documents = submissions(place, own)
    pupils: list[Pupil] = []
    with progress(lambda: f"{len(pupils) + 1}/{len(entries)} {entries[len(pupils)].name}") as show:
        for number, entry in enumerate(entries, 1):
            show(len(pupils) / len(entries))
            started = time.monotonic()
            try:
                with runner.testers(entry) as testers:
                    pupil = Pupil.of(
                        number,
                        entry.name,
                        exam.grade(testers, lambda share: show((len(pupils) + share) / len(entries))),
                    )
            except NotBuilt as error:
                pupil = Pupil.of(number, entry.name, error)
            write_report(replace(pupil.report, seconds=time.monotonic() - started), folder / pupil.folder)
            pupils.append(pupil)
    write_whole(folder / "scores.csv", scores_csv(exam, pupils))
    return scoreboard(exam, pupils, runner.builder.sandbox is not None, [each.name for each in documents])
