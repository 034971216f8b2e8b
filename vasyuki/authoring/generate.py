"""A scored test set that catches every planted mistake and spends the rest on rare situations."""

from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from oracle.mistakes import MISTAKES
from oracle.notation import join_game, split_game
from reports.files import write_whole
from vasyuki.authoring.candidates import Candidate, Search
from vasyuki.authoring.clarifications import clarifications
from vasyuki.authoring.packages import PackagedTest, check_options, write_package
from vasyuki.authoring.scoring import POINTS
from vasyuki.authoring.selection import select
from vasyuki.referee.errors import VasyukiError

STEPS = 800


def generate(
    folder: Path,
    format: str,
    seed: int,
    encoding: str,
    show: Callable[[float, str], None] = lambda share, remark: None,
) -> str:
    """Write the set and return its summary, which its README.md also holds."""
    check_options(format, encoding)
    _require_empty(folder)
    search = Search(seed)
    chosen = _choose(search, show)
    tests = [PackagedTest(join_game(each.game), search.answer(each.game), each.group) for each in chosen]

    caught = frozenset().union(*(each.caught for each in chosen))
    situations = frozenset().union(*(each.situations for each in chosen))
    disputed = [str(number) for number, each in enumerate(chosen, start=1) if each.disputed]
    summary = (
        f"- {len(tests)} tests, worth {sum(POINTS.values())} points, each answer confirmed by both judges.\n"
        f"- They catch {len(caught)} of {len(MISTAKES)} planted mistakes "
        f"and hold {len(situations):,} situations.\n"
        f"- Disputed tests: {', '.join(disputed) or 'none'}. Announce clarifications.md to make them fair.\n"
        f"- Seed {seed}. With Vasyuki {version('vasyuki')}, this makes the same set again:\n"
        f"  `vasyuki generate DIR --format {format} --encoding {encoding} --seed {seed}`\n"
    )
    # The search took a while, so look again.
    _require_empty(folder)
    write_package(folder, format, tests, POINTS, encoding)
    write_whole(folder / "clarifications.md", clarifications(encoding))
    write_whole(folder / "README.md", f"# Tests for New Васюки\n\n{summary}")
    return summary


def _choose(search: Search, show: Callable[[float, str], None]) -> list[Candidate]:
    for step in range(STEPS):
        show(step / STEPS / 2, "searching")
        search.step()
    found = [search.as_test(game) for game in dict.fromkeys(search.coverage.games.values())]
    games = list(dict.fromkeys(found + search.longest_games()))
    pool = []
    for index, game in enumerate(games):
        show(0.5 + index / len(games) / 2, "measuring")
        pool.append(search.candidate(game))
    # These games are public, so a contestant could have tried them all.
    spares = [search.candidate(split_game(mistake.witness)) for mistake in MISTAKES]
    return select(pool, spares, search.coverage.seen)


def _require_empty(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise VasyukiError(f"{folder} is a file; name a new or empty folder")
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise VasyukiError(f"{folder} already holds files; name a new or empty folder")
