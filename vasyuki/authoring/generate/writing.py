"""A scored test set, written as a package."""

from collections.abc import Callable
from pathlib import Path

from vasyuki.authoring.games import confirmed_answer
from vasyuki.authoring.generate.selection import Test, select
from vasyuki.authoring.refusals import Refusal
from vasyuki.authoring.scoring import ROW_OF_GROUP
from vasyuki.contest.packages import PackagedTest, check_options, write_package
from vasyuki.referee.errors import VasyukiError


def generate(
    folder: Path, format: str, seed: int, encoding: str, count: int | None, show: Callable[[float], None]
) -> list[Test]:
    """Write the set and return its tests."""
    check_options(format, encoding)
    _require_empty(folder)
    chosen = select(seed, count, show)
    tests = [PackagedTest(str(each.game), confirmed_answer(each.game), each.group) for each in chosen]
    # Making them took a while, so look again.
    _require_empty(folder)
    write_package(folder, format, tests, dict.fromkeys(ROW_OF_GROUP, 1), encoding)
    return chosen


def _require_empty(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise VasyukiError(Refusal.FOLDER_IS_A_FILE, folder=folder)
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise VasyukiError(Refusal.FOLDER_NOT_EMPTY, folder=folder)
