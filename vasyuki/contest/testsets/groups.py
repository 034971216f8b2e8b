"""The groups of a test set and their points, and the table that states them, `groups.csv`."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from pathlib import PurePosixPath

from vasyuki.contest.decoding import decode_game
from vasyuki.contest.runner.runs import Channels
from vasyuki.contest.testsets.refusals import Refusal
from vasyuki.referee.errors import UnreadableInput

TABLE_NAME = "groups.csv"
TABLE_COLUMNS = ("test", "group", "points")
SAMPLES = "samples"


@dataclass(frozen=True)
class System:
    """The contest system that a package is for, and what the package allows a solution, as far as it says."""

    name: str
    channels: Channels
    seconds: float | None = None
    mebibytes: float | None = None


@dataclass
class Grouping:
    """What one file states: its tests, each with its group, and each group's points."""

    file: str
    groups: dict[str, str] = field(default_factory=dict)
    points: dict[str, int] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    system: System | None = None
    unscorable: UnreadableInput | None = None
    """This says why we cannot give exactly the file's score. It stops only the commands that give scores."""
    _titles: dict[str, str] = field(default_factory=dict)
    """The file knows each group by the name that is given here."""
    _requires: dict[str, list[str]] = field(default_factory=dict)

    def cannot_score(self, reason: Enum, word: str, line: int | None = None) -> None:
        self.unscorable = self.unscorable or UnreadableInput(reason, line, word)

    def worth(self, text: str, line: int | None = None) -> int:
        """Return the points that this text states. A fraction makes the set unscorable."""
        if not re.fullmatch(r"[0-9]{1,9}([.,][0-9]*)?([eE]-?[0-9])?", text):
            raise UnreadableInput(Refusal.WRONG_POINTS, line, text)
        points = float(text.replace(",", "."))
        if not points.is_integer():
            self.cannot_score(Refusal.FRACTION, text.rstrip("0"), line)
        return int(points)

    def add(self, test: str, group: str, points: int) -> None:
        self.groups[test], self.points[group], self._titles[group] = group, points, group

    def add_alone(self, test: str, title: str | None, points: int) -> None:
        """Add a test that earns its points by itself, as a group of its own."""
        group = f"{title or 'test'} {PurePosixPath(test).name}" if points else title or "(no points)"
        self.add(test, group, points)
        self._titles[group] = title or group

    def require(self, test: str, titles: list[str]) -> None:
        self._requires[self.groups[test]] = titles

    def prerequisites(self) -> dict[str, list[str]]:
        """Return, for each group that has any, the groups that it requires directly or through others."""
        direct = {self._titles[group]: titles for group, titles in self._requires.items()}
        found = {}
        for group, titles in self._requires.items():
            needed = list(titles)
            for title in needed:
                needed += [further for further in direct.get(title, ()) if further not in needed]
            if needed:
                found[group] = [other for other, title in self._titles.items() if title in needed]
        return found

    def entry(self, test: str) -> tuple[str, int] | None:
        return (self.groups[test], self.points.get(self.groups[test], 0)) if test in self.groups else None


def read_table(file: str, data: bytes, tests: Iterable[str]) -> Grouping:
    """Read `groups.csv`, which names each of these tests from its own folder, in full or in part."""
    folder = file[: -len(TABLE_NAME)]
    known: dict[str, list[str]] = {}
    for test in tests:
        for spelling in _spellings(test.removeprefix(folder)):
            known.setdefault(spelling, []).append(test)

    table = Grouping(file)
    groups, points = table.groups, table.points
    names: dict[str, str] = {}
    for line, (cell, group, worth) in _rows(decode_game(data)):
        matches = known.get(cell.replace("\\", "/").removeprefix("./").lower(), [])
        if folder + cell in matches:
            matches = [folder + cell]
        if not matches:
            raise UnreadableInput(Refusal.NO_SUCH_TEST, line, cell)
        if len(matches) > 1:
            raise UnreadableInput(Refusal.AMBIGUOUS_TEST, line, cell, names=matches)
        if matches[0] in groups:
            raise UnreadableInput(Refusal.LISTED_TWICE, line, cell)
        # A slip in one cell would otherwise make a new group, worth its full points.
        usual = names.setdefault(re.sub(r"\W", "", unicodedata.normalize("NFKC", group).casefold()), group)
        if usual != group:
            raise UnreadableInput(Refusal.RESPELLED_GROUP, line, group, usual=usual)
        groups[matches[0]] = group
        value = table.worth(worth, line)
        if points.setdefault(group, value) != value:
            raise UnreadableInput(Refusal.POINTS_DIFFER, line, group, earlier=points[group], points=value)
    if not groups:
        raise UnreadableInput(Refusal.EMPTY_TABLE)
    return table


def _spellings(test: str) -> set[str]:
    path = PurePosixPath(test.lower())
    spellings = {str(path), path.name, path.stem, str(path.parent / path.stem)}
    if path.stem == "input":
        spellings |= {str(path.parent), path.parent.name}
    # A spreadsheet turns `01` into `1`.
    return spellings | {spelling.lstrip("0") or "0" for spelling in spellings if spelling.isdigit()}


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and the three cells of each row under the header."""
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
                        raise UnreadableInput(Refusal.EMPTY_COLUMN, reader.line_num, column=column)
                yield reader.line_num, [named[column] for column in TABLE_COLUMNS]
            else:
                header = [cell.lower() for cell in cells]
                if not set(TABLE_COLUMNS) <= set(header):
                    raise UnreadableInput(Refusal.WRONG_HEADER, reader.line_num)
    except csv.Error as error:
        raise UnreadableInput(Refusal.NOT_CSV, reader.line_num, error=str(error)) from None


def limit_in(text: str | None, unit: int = 1) -> float | None:
    """Read a limit that a package states as a whole number, and divide it by `unit`. A 0 states no limit."""
    text = (text or "").strip()
    return int(text) / unit if re.fullmatch("0*[1-9][0-9]{0,14}", text) else None
