"""Small test sets and solutions, for the tests of `grade` and `stress`."""

import os
import shutil
from pathlib import Path

import pytest

from vasyuki.authoring.game_files import GAME_OF_RULE
from vasyuki.authoring.solutions.exam import Exam
from vasyuki.authoring.solutions.grade import Grader
from vasyuki.authoring.solutions.submissions import read_submission
from vasyuki.authoring.solutions.ways import PROBES
from vasyuki.contest.cache import Cache
from vasyuki.contest.runner.building import Builder
from vasyuki.contest.runner.languages import load_languages
from vasyuki.contest.runner.runs import Limits, Run
from vasyuki.contest.runner.sandbox import Sandbox
from vasyuki.referee.errors import VasyukiError
from vasyuki.referee.verdict import judge

GAMES = ["1. Кg1-f3\n", "1. e2-e4 e7-e4\n", "1. e2:e3\n", "1. Кg1:f3\n"]
"""A set of these is worth 26 points: 20 for the first, 3 for the second and 3 for the last two."""

LIMITS = Limits(30)


def _sandbox_works():
    try:
        return bool(Sandbox([]))
    except VasyukiError:
        return False


needs_sandbox = pytest.mark.skipif(not _sandbox_works(), reason="bubblewrap cannot work here")
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX")


def need(tool):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")


def written(folder, files, encoding="utf-8"):
    """Write the files, and return the first part of the last one's path."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return folder / Path(name).parts[0]


def written_tests(folder, games=GAMES):
    return written(folder, {f"tests/{number}.in": game for number, game in enumerate(games, 1)})


def answering(encoding="utf-8", change="output", games=GAMES):
    """Return a Python solution that knows these games' answers and the grader's, and prints `change`."""
    known = [*games, *(case.text for case in PROBES), *map(str, GAME_OF_RULE.values())]
    answers = {game: judge(game).output for game in known}
    reading = f"text = open('input.txt', encoding={encoding!r}).read()"
    return f"{reading}\noutput = {answers}.get(text, '')\nprint({change})\n"


def graded(tests, submission, limits=LIMITS, languages=None, cache=None, is_confined=True, granted=()):
    builder = Builder(Sandbox([tests]) if is_confined else None, limits, 2, cache or Cache())
    table = load_languages(languages)
    grader = Grader(Exam(tests, granted=granted), builder, table, None)
    return grader.grade(read_submission(submission, table), lambda share, hangs: None)


class InProcess:
    """A solution that is a function from a game's text to an output, with no program to start."""

    limits, jobs = LIMITS, 1

    def __init__(self, answer):
        self._answer = answer

    def run_all(self, inputs, on_run, groups):
        return [Run(self._answer(data.decode()).encode()) for data in inputs]

    def close(self):
        pass


class InProcessBuilder:
    limits, cache, sandbox = LIMITS, Cache(), None

    def __init__(self, answer):
        self._answer = answer

    def command(self, launch, channels):
        return InProcess(self._answer)
