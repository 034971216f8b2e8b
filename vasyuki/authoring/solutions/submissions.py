"""A class's folder: one file or subfolder for each pupil."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from vasyuki.authoring.refusals import Refusal
from vasyuki.contest.testsets.layouts import natural_order
from vasyuki.contest.testsets.sources import is_skipped
from vasyuki.referee.errors import VasyukiError

_DOCUMENT = re.compile(r"\.(txt|md|csv|pdf|docx?|xlsx?|html|json|toml|ini|db)", re.IGNORECASE)


def submissions(folder: Path, own: Collection[Path]) -> tuple[list[Path], list[Path]]:
    """The pupils' entries and the documents among them. `own` are the teacher's tests and report."""
    places = [each.resolve() for each in own]
    entries = [
        each
        for each in sorted(
            folder.iterdir(), key=lambda each: natural_order(each.name.lower().replace("ё", "е"))
        )
        if not is_skipped(each.name) and not _is_report(each)
        if each.is_symlink() or not any(place.is_relative_to(each.resolve()) for place in places)
    ]
    documents = [each for each in entries if each.is_file() and _DOCUMENT.fullmatch(each.suffix)]
    if len(documents) == len(entries):
        raise VasyukiError(Refusal.NO_SUBMISSIONS, folder=folder)
    return [each for each in entries if each not in documents], documents


def _is_report(path: Path) -> bool:
    """Of an earlier run on the class. One that a pupil has handed in with a solution has no scores."""
    return all(os.path.exists(path / name) for name in ("report.json", "scores.csv"))  # noqa: PTH110
