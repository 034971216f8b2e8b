"""The groups of a test set and their points, from `groups.csv` or from Kattis's folders."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

import yaml

from vasyuki.contest.decoding import decode_game
from vasyuki.referee.errors import UnreadableInput

TABLE_NAME = "groups.csv"
TABLE_COLUMNS = ("test", "group", "points")
KATTIS_SETTINGS = "testdata.yaml"


def read_table(data: bytes, tests: Iterable[str]) -> tuple[dict[str, str], dict[str, int]]:
    """Each listed test's group and each group's points. Tests are named from the table's folder."""
    known: dict[str, list[str]] = {}
    for test in tests:
        for spelling in _spellings(test):
            known.setdefault(spelling, []).append(test)

    groups: dict[str, str] = {}
    points: dict[str, int] = {}
    names: dict[str, str] = {}
    for line, (cell, group, worth) in _rows(decode_game(data)):
        matches = known.get(cell.replace("\\", "/").removeprefix("./").lower(), [])
        if cell in matches:
            matches = [cell]
        if not matches:
            raise UnreadableInput("there is no such test; restore it or remove the line", line, cell)
        if len(matches) > 1:
            raise UnreadableInput(f"may be {matches[0]!r} or {matches[1]!r}; give the path", line, cell)
        if matches[0] in groups:
            raise UnreadableInput("the test is listed twice", line, cell)
        # A slip in one cell would otherwise make a new group, worth its full points.
        usual = names.setdefault(re.sub(r"\W", "", unicodedata.normalize("NFKC", group).casefold()), group)
        if usual != group:
            raise UnreadableInput(f"an earlier line spells this group {usual!r}", line, group)
        groups[matches[0]] = group
        value = _whole_points(worth, line)
        if points.setdefault(group, value) != value:
            cause = f"an earlier line gives this group {points[group]} points, and this one {value}"
            raise UnreadableInput(cause, line, group)
    if not groups:
        raise UnreadableInput("no tests are listed")
    return groups, points


def read_accept_score(data: bytes) -> int | None:
    """The points that a Kattis `testdata.yaml` states, if it does."""
    try:
        settings = yaml.safe_load(decode_game(data))
    except (yaml.YAMLError, ValueError, RecursionError):
        raise UnreadableInput("not valid YAML") from None
    score = settings.get("accept_score") if isinstance(settings, dict) else None
    if isinstance(score, list | dict):
        raise UnreadableInput("accept_score must be a number")
    return None if score is None else _whole_points(str(score))


def _spellings(test: str) -> set[str]:
    path = PurePosixPath(test.lower())
    spellings = {str(path), path.name, path.stem, str(path.parent / path.stem)}
    if path.stem == "input":
        spellings |= {str(path.parent), path.parent.name}
    # A spreadsheet turns `01` into `1`.
    return spellings | {spelling.lstrip("0") or "0" for spelling in spellings if spelling.isdigit()}


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """The line number and the three cells of each row under the header."""
    # Spreadsheets separate with `;` in a Russian locale, and may open with a line `sep=;`.
    delimiter = re.search(r"[,;\t]", text)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter[0] if delimiter else ",", skipinitialspace=True
    )
    header: list[str] = []
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if not any(cells) or cells[0] == "sep=":
                continue
            if header:
                named = dict(zip(header, cells, strict=False))
                for column in TABLE_COLUMNS:
                    if not named.get(column):
                        raise UnreadableInput(f"the column {column!r} is empty", reader.line_num)
                yield reader.line_num, [named[column] for column in TABLE_COLUMNS]
            else:
                header = [cell.lower() for cell in cells]
                if not set(TABLE_COLUMNS) <= set(header):
                    cause = f"the header must name the columns {', '.join(TABLE_COLUMNS)}"
                    raise UnreadableInput(cause, reader.line_num)
    except csv.Error as error:
        raise UnreadableInput(str(error), reader.line_num) from None


def _whole_points(text: str, line: int | None = None) -> int:
    number = re.fullmatch(r"([0-9]{1,9})([.,]0*)?", text)
    if not number:
        raise UnreadableInput("points must be a whole number, 0 or more", line, text)
    return int(number[1])
