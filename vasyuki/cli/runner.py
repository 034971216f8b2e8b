"""What `grade` and `stress` share: the solution named on the command line, and how it is to be run."""

import math
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from enum import Enum
from pathlib import Path

from reports.folders import CACHE, pupil_folders, require_same_class, result_paths
from reports.language import tr, trn
from reports.model import Report
from reports.text import printable
from reports.wording.scoreboard import class_report
from vasyuki.authoring.solutions.classes import grade_class
from vasyuki.authoring.solutions.exam import Exam
from vasyuki.authoring.solutions.grade import Grader
from vasyuki.authoring.solutions.submissions import read_class
from vasyuki.cli.reporting import progress
from vasyuki.cli.terminal import complain
from vasyuki.contest.cache import Cache
from vasyuki.contest.decoding import is_folder_or_zip
from vasyuki.contest.process_pool import usable_cores
from vasyuki.contest.runner.building import Builder
from vasyuki.contest.runner.commands import anchored_command, anchored_environment
from vasyuki.contest.runner.languages import load_languages
from vasyuki.contest.runner.runs import MEBIBYTES, SECONDS, Launch, Limits
from vasyuki.contest.runner.sandbox import Sandbox
from vasyuki.contest.signals import on_stop_signals
from vasyuki.contest.testsets.groups import System
from vasyuki.referee.errors import VasyukiError


class Refusal(Enum):
    SEVERAL_SOURCES = "name one source, or one folder with a file or a subfolder for each pupil"


class Target:
    """The target is the solution that `words` name: a path, or a command if there was a `--` before them."""

    def __init__(self, words: list[str], jobs: int | None, languages: Path | None, no_sandbox: bool) -> None:
        # As an exception, a signal passes through the code that ends the solution's processes.
        on_stop_signals(signal.default_int_handler)
        self._words, self._jobs = words, jobs or usable_cores()
        self._no_sandbox = no_sandbox
        self.languages = load_languages(languages)

        # Typer does not tell whether there was a `--`.
        has_dashes = "--" in sys.argv
        if len(words) > 1 and not has_dashes and self.languages.of(words[0]):
            raise VasyukiError(Refusal.SEVERAL_SOURCES)
        self.path = Path(words[0]) if len(words) == 1 and not has_dashes else None
        if self.path:
            # A mistyped name is the user's error, not a submission with no source.
            self.path.stat()
        self.is_collection = self.path is not None and is_folder_or_zip(self.path)

        self.arguments = ["--languages", str(languages)] if languages else []
        """A command line that runs the same solution ends with these words."""
        self.arguments += ["--no-sandbox"] if no_sandbox else []
        self.arguments += [str(self.path.resolve())] if self.path else ["--", *words]

    def command(self) -> Launch:
        """Return the user's command, with its relative paths taken from the current folder."""
        return Launch(anchored_command(self._words), anchored_environment(self._words))

    @contextmanager
    def builder(self, limits: Limits, hidden: Sequence[Path], out: Path | None) -> Iterator[Builder]:
        """Open a builder that hides the paths in `hidden` from sources, and stores outputs in `out`."""
        sandbox = Sandbox([*hidden, self.path]) if self.path and not self._no_sandbox else None
        with closing(Cache(out / CACHE if out and self.path else None)) as cache:
            yield Builder(sandbox, limits, self._jobs, cache)


def chosen_limits(seconds: float | None, mebibytes: int | None, system: System | None = None) -> Limits:
    """Each limit is the user's, or else the package's, or else the statement's."""
    if system:
        seconds, mebibytes = seconds or system.seconds, mebibytes or math.ceil(system.mebibytes or 0)
    return Limits(float(seconds or SECONDS), mebibytes or MEBIBYTES)


def graded_class(
    target: Target, exam: Exam, limits: Limits, tests: Path, out: Path, encoding: str | None, show_tests: bool
) -> Report:
    assert target.path
    folders = pupil_folders(out)
    # Results may have been written among the submissions.
    submissions, others = read_class(target.path, target.languages, [tests, out, *result_paths(target.path)])
    names = [submission.name for submission in submissions]
    require_same_class(out, target.path, names)
    try:
        with target.builder(limits, [tests, out], out) as builder, grading_progress(names) as show:
            results = grade_class(Grader(exam, builder, target.languages, encoding), submissions, show)
    except KeyboardInterrupt:
        complain(tr("Stopped. To go on from here, run it again with --out {folder}", folder=out))
        raise
    return class_report(exam, results, target.path, folders, others, show_tests)


@contextmanager
def grading_progress(names: Sequence[str]) -> Iterator[Callable[[int, float, int], None]]:
    """Show a bar, and yield a function of the submission's place, its share done and its time-outs."""
    remark = ""

    def show(place: int, share: float, hangs: int) -> None:
        nonlocal remark
        remark = f"{place + 1}/{len(names)} {names[place]}" if names[place] else tr("grading")
        if hangs:
            remark += ": " + trn(
                "{n} test has run out of time, and each such test is waited for",
                "{n} tests have run out of time, and each such test is waited for",
                hangs,
            )
        advance((place + share) / len(names))

    with progress(lambda: printable(remark)) as advance:
        yield show
