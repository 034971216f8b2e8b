"""A scored test set that catches every planted mistake and spends the rest on rare situations."""

from collections.abc import Callable
from pathlib import Path

from fuzz.search.coverage import Coverage
from fuzz.search.sweep import Search
from fuzz.subjects.referee import Judges
from oracle.variants.mistakes import MISTAKES
from vasyuki.authoring.generate.candidates import Candidate, as_test, confirmed_answer, longest_games
from vasyuki.authoring.generate.selection import select
from vasyuki.authoring.refusals import Refusal
from vasyuki.authoring.scoring import POINTS
from vasyuki.contest.packages import PackagedTest, check_options, write_package
from vasyuki.referee.errors import VasyukiError

_STEPS = 800
"""Of the search. Counting steps, not seconds, makes a seed repeat anywhere."""


def generate(
    folder: Path, format: str, seed: int, encoding: str, show: Callable[[float], None]
) -> list[Candidate]:
    """Write the set and return its tests."""
    check_options(format, encoding)
    _require_empty(folder)
    chosen = _choose(Search(Judges(), Coverage(), seed), show)
    tests = [PackagedTest(str(each.game), confirmed_answer(each.game), each.group) for each in chosen]
    # The search took a while, so look again.
    _require_empty(folder)
    write_package(folder, format, tests, POINTS, encoding)
    return chosen


def _choose(search: Search, show: Callable[[float], None]) -> list[Candidate]:
    for step in range(_STEPS):
        show(step / _STEPS / 2)
        search.step()
    found = [as_test(game, search.rng) for game in dict.fromkeys(search.coverage.games.values())]
    games = list(dict.fromkeys(found + longest_games(search.rng)))
    pool = []
    for index, game in enumerate(games):
        show(0.5 + index / len(games) / 2)
        pool.append(Candidate.of(game))
    # These games are public, so a contestant could have tried them all.
    spares = [Candidate.of(mistake.witness) for mistake in MISTAKES]
    return select(pool, spares, search.coverage.seen)


def _require_empty(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise VasyukiError(Refusal.FOLDER_IS_A_FILE, folder=folder)
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise VasyukiError(Refusal.FOLDER_NOT_EMPTY, folder=folder)
