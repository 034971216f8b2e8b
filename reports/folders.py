"""Making room for a report in a folder that may hold an earlier one, and the user's own files."""

import json
import re
from contextlib import suppress
from enum import Enum
from pathlib import Path

from vasyuki.referee.errors import VasyukiError

SCORES = "scores.csv"
_PAGES = ["report.html", "report.md", "report.json"]
_SAVED_GAME = re.compile(r"[a-z-]+-[0-9a-f]{8}\.(txt|a)")


class Refusal(Enum):
    NOT_OURS = (
        "{path} is not from an earlier report, and would be overwritten; name another folder with --out"
    )


def clear_report(folder: Path) -> bool:
    """Remove an earlier report, and say if there was one. Its games stay: a command may be replaying one."""
    earlier = _report_in(folder)
    if earlier is None:
        for name in _PAGES:
            require_free(folder / name)
        return False
    if "solutions" in earlier:
        (folder / SCORES).unlink(missing_ok=True)
    for pupil in pupil_folders(folder):
        _remove_pupil(pupil)
    for name in _PAGES:
        (folder / name).unlink(missing_ok=True)
    return True


def pupil_folders(folder: Path) -> list[Path]:
    """Those of the class's report that is in this folder, if one is."""
    solutions = (_report_in(folder) or {}).get("solutions")
    pages = (
        [each.get("report") for each in solutions if isinstance(each, dict)]
        if isinstance(solutions, list)
        else []
    )
    # Matched against what is there, so that a name in the file leads nowhere else.
    return [each for each in folder.iterdir() if f"{each.name}/report.html" in pages]


def require_free(path: Path) -> None:
    if path.exists():
        raise VasyukiError(Refusal.NOT_OURS, path=path)


def _report_in(folder: Path) -> dict[str, object] | None:
    with suppress(OSError, ValueError):
        data = json.loads((folder / "report.json").read_bytes())
        if isinstance(data, dict) and {"version", "command", "findings"} <= data.keys():
            return data
    return None


def _remove_pupil(folder: Path) -> None:
    """What the teacher has added stays, and then so does the folder."""
    games = [each for each in folder.glob("games/*") if _SAVED_GAME.fullmatch(each.name)]
    for path in [*games, *(folder / name for name in _PAGES)]:
        path.unlink(missing_ok=True)
    for path in (folder / "games", folder):
        with suppress(OSError):
            path.rmdir()
