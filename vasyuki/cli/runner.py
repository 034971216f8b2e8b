"""What `grade` and `stress` share: building and running the solutions named on the command line."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum
from pathlib import Path

from reports.folders import SCORES, clear_report, pupil_folders, require_free
from reports.language import tr
from reports.model import Report
from reports.rendering import write_report
from reports.wording.scoreboard import Pupil, scoreboard, scores_csv
from reports.wording.solutions import not_built_report
from vasyuki.authoring.solutions.grade import Exam, Grade
from vasyuki.authoring.solutions.submissions import submissions
from vasyuki.authoring.solutions.tester import Tester, testers
from vasyuki.cli.reporting import progress
from vasyuki.cli.terminal import complain, on_stop_signals
from vasyuki.contest.files import write_whole
from vasyuki.contest.process_pool import usable_cores
from vasyuki.contest.runner.building import Builder, NotBuilt, Status
from vasyuki.contest.runner.languages import load_languages
from vasyuki.contest.runner.process import Limits
from vasyuki.contest.runner.sandbox import Sandbox
from vasyuki.contest.runner.solution import Solution
from vasyuki.referee.errors import VasyukiError


class Refusal(Enum):
    SEVERAL_SOURCES = "name one source, or one folder with a file or a subfolder for each pupil"


class Runner:
    """`words` are a path or a command. `hidden` are the user's own folders, which no solution may see."""

    def __init__(
        self,
        words: list[str],
        limits: Limits,
        encoding: str | None,
        jobs: int | None,
        languages: Path | None,
        no_sandbox: bool,
        hidden: list[Path],
    ) -> None:
        # As an exception, a signal passes through the code that ends the solution's processes.
        on_stop_signals(signal.default_int_handler)
        self._words, self._limits, self._encoding, self._hidden = words, limits, encoding, hidden
        self._jobs = jobs or usable_cores()
        self._options = ["--languages", str(languages)] if languages else []
        if no_sandbox:
            self._options.append("--no-sandbox")

        # Typer does not tell whether there was a `--`.
        self.path = Path(words[0]) if len(words) == 1 and "--" not in sys.argv else None
        table = load_languages(languages)
        if len(words) > 1 and "--" not in sys.argv and Path(words[0]).suffix.lower() in table:
            raise VasyukiError(Refusal.SEVERAL_SOURCES)
        if self.path:
            # A mistyped name is the user's error, not a submission with no source.
            self.path.stat()
        sandbox = self._sandbox(self.path) if self.path and not no_sandbox else None
        self._builder = Builder(table, sandbox, limits.memory)

    def report(self, command: str, work: Callable[[list[Tester]], Report]) -> Report:
        """Of the one solution. If that cannot be built, the command has not done its job."""
        try:
            with self._testers(self.path and self.path.resolve()) as testers:
                return work(testers)
        except NotBuilt as error:
            report = not_built_report(command, error)
            failure = report.findings[0].summary
            if error.status == Status.NO_SOURCE:
                failure += " " + tr("To run a program that is already built, put -- before it.")
            return replace(report, failure=failure)

    def class_report(self, place: Path, exam: Exam, folder: Path) -> Report:
        """The scoreboard. Each pupil's own report, and the scores, are written into the folder."""
        require_free(folder / SCORES)
        # An earlier report may have been written among the submissions.
        earlier = [*pages, place / "games"] if (pages := pupil_folders(place)) else []
        entries, documents = submissions(place, [*self._hidden, *earlier])
        pupils: list[Pupil] = []
        with progress(lambda: f"{len(pupils) + 1}/{len(entries)} {entries[len(pupils)].name}") as show:
            for number, entry in enumerate(entries, 1):
                show(len(pupils) / len(entries))
                started = time.monotonic()
                result = self._grade(entry, exam, lambda share: show((len(pupils) + share) / len(entries)))
                pupil = Pupil.of(number, entry.name, result)
                clear_report(folder / pupil.folder)
                write_report(replace(pupil.report, seconds=time.monotonic() - started), folder / pupil.folder)
                pupils.append(pupil)
        write_whole(folder / SCORES, scores_csv(exam, pupils))
        return scoreboard(exam, pupils, self._builder.sandbox is not None, [each.name for each in documents])

    def _grade(self, path: Path, exam: Exam, show: Callable[[float], None]) -> Grade | NotBuilt:
        try:
            with self._testers(path) as testers:
                return exam.grade(testers, show)
        except NotBuilt as error:
            return error

    def _sandbox(self, path: Path) -> Sandbox | None:
        try:
            return Sandbox([*self._hidden, path])
        except VasyukiError:
            if path.is_dir():
                raise
            complain(tr("bubblewrap is missing or cannot work here, so the solution runs unconfined"))
            return None

    @contextmanager
    def _testers(self, path: Path | None) -> Iterator[list[Tester]]:
        """Raises NotBuilt."""
        if path is None:
            yield testers(Solution.of_command(self._words, self._limits), self._jobs, self._encoding)
            return
        with self._builder.built(path) as launch:
            solution = Solution(launch, self._limits, [*self._options, str(path)])
            yield testers(solution, self._jobs, self._encoding)
