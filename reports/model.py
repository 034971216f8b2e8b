"""What a report shows, already in words. One renderer serves every command."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from vasyuki.keys import grouped_by

GAME_FILE = "\0"
"""In a replay command, stands for the file in which the game is saved. No real argument can hold it."""


@dataclass(frozen=True)
class Diagram:
    """The board before the deciding move. Squares are named as `e4`."""

    fen: str
    caption: str
    arrow: tuple[str, str] | None = None
    marked: tuple[str, ...] = ()
    is_illegal: bool = False
    """Whether the arrow's move breaks a rule."""


@dataclass(frozen=True)
class Finding:
    """A discrepancy that a person can act on."""

    kind: str
    summary: str
    input: str = ""
    test: str | None = None
    cause: str = ""
    """Findings of one kind and one cause are shown once. It is a name, never a sentence."""
    outputs: Mapping[str, str] = field(default_factory=dict)
    """By who gave them. The first is the one that the others are compared with."""
    notes: Sequence[str] = ()
    diagram: Diagram | None = None
    game: str | None = None
    """The shortest game that shows it, to be saved as a contest file."""
    answer: str | None = None
    """That game's official output, saved beside it."""
    replay: Sequence[str] = ()
    count: int = 1
    paste: Sequence[str] = ()
    """Lines to give the program, to see it again."""
    lists: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By their titles: details too long for the terminal."""
    more_games: Mapping[str, str] = field(default_factory=dict)
    """Further games for report.json, each with its official output."""
    extra: Mapping[str, object] = field(default_factory=dict)
    """The command's own keys in report.json."""
    label: str = ""
    """A few words above the summary, such as what the mistake cost."""
    is_folded: bool = False
    """Whether the page shows only the summary until it is clicked."""


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    brief: bool = False
    """Whether it stands before the findings, and the terminal summary shows it too."""
    links: Sequence[str] = ()
    """There is one for each row, relative to the report."""
    linked_column: int = 0
    wide_columns: int | None = None
    """If given, the columns after so many hold small numbers. They are narrow, and go on in further parts."""


@dataclass(frozen=True)
class Protocol:
    """A sheet for a jury to sign. It stands before all else."""

    table: Table
    notes: Sequence[str]


@dataclass(frozen=True)
class Plot:
    """A count that grows with time toward a ceiling."""

    title: str
    points: Sequence[tuple[float, int]]
    ceiling: int


@dataclass(frozen=True)
class Report:
    command: str
    headline: str
    findings: Sequence[Finding] = ()
    figures: Mapping[str, str] = field(default_factory=dict)
    tables: Sequence[Table] = ()
    plot: Plot | None = None
    warnings: Sequence[str] = ()
    failure: str | None = None
    """Why the command could not do its job, if it could not."""
    extra: Mapping[str, object] = field(default_factory=dict)
    """The command's own keys in report.json."""
    notes: Sequence[str] = ()
    """Sentences under the headline."""
    protocol: Protocol | None = None
    parts: Mapping[str, "Report"] = field(default_factory=dict)
    """Further reports, by the subfolder for each."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """Further files, by their names in the report's folder."""
    seconds: float = 0
    started: datetime = field(default_factory=lambda: datetime.now().astimezone())


@dataclass(frozen=True)
class FindingGroup:
    """The findings of one cause, and the one with the shortest game to stand for them."""

    shown: Finding
    members: Sequence[Finding]

    @property
    def count(self) -> int:
        return sum(finding.count for finding in self.members)

    @property
    def tests(self) -> list[str]:
        return [finding.test for finding in self.members if finding.test is not None]


def grouped(findings: Sequence[Finding]) -> list[FindingGroup]:
    causes = grouped_by(findings, lambda finding: (finding.kind, finding.cause))
    return [
        FindingGroup(min(members, key=lambda finding: len(finding.game or finding.input)), members)
        for members in causes.values()
    ]
