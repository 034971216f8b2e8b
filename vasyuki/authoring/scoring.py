"""The statement's ten rows of points, the fifty groups under them, and a solution's score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import chess

from fuzz.referee.records import deciding_move
from fuzz.situations.family import Illegal, Legal, Theme
from oracle import Oracle
from oracle.game import Game
from oracle.verdict import MESSAGES, UNMARKED_CAPTURE
from vasyuki.contest.testsets.groups import SAMPLES
from vasyuki.contest.testsets.loading import TestSet
from vasyuki.keys import grouped_by, key_of
from vasyuki.referee.faults import rules_broken
from vasyuki.referee.notation import read_record
from vasyuki.referee.position import Position
from vasyuki.referee.rules import play

LEGAL, SEVERAL = "legal", "several"
MESSAGE_ROWS = {rule: f"message-{rule}" for rule in MESSAGES}
_UNGROUPED = "(no group)"


_CASTLING_THEMES: dict[Theme, str] = {
    Illegal.CASTLING_HISTORY: "history",
    Illegal.CASTLING_ATTACKS: "attacks",
}
_BY_MOVE = ["pieces", "pawns", "special-moves"]
_THEMES = {
    LEGAL: list(map(key_of, Legal)),
    MESSAGE_ROWS[1]: ["pieces", "pawns", "en-passant"],
    MESSAGE_ROWS[2]: ["king", "others", "special-moves"],
    MESSAGE_ROWS[3]: ["places", "history", "attacks"],
    MESSAGE_ROWS[4]: ["white", "black", "captures"],
    **{MESSAGE_ROWS[rule]: _BY_MOVE for rule in (5, 6, 7, 8)},
    SEVERAL: ["king-in-check", "castling-into-check", "castling", "promotion", "marks", "later-move"],
}
ROW_POINTS = {row: len(themes) for row, themes in _THEMES.items()}


def _group(row: str, theme: str) -> str:
    # Polygon and ejudge take no hyphen in a group's name.
    return f"{row}-{theme}".replace("-", "_")


ROW_OF_GROUP = {_group(row, theme): row for row, themes in _THEMES.items() for theme in themes}
"""Each of these groups is worth one point, and keeps to one theme, so that a rare bug fails only one."""


def row_of(game: Game) -> str:
    """Return the game's row of points. Counting goes on past a wrong mark, but any other fault ends it."""
    position = Position()
    broken: list[int] = []
    for record in game:
        if faults := play(position, read_record(str(record))):
            broken += rules_broken(faults)
        if len(broken) > 1:
            return SEVERAL
        if broken and broken[0] < UNMARKED_CAPTURE:
            break
    return MESSAGE_ROWS[broken[0]] if broken else LEGAL


def group_of(game: Game, theme: Theme) -> str:
    row = row_of(game)
    return _group(row, key_of(theme) if row == LEGAL else _violation_theme(game, row, theme))


def _violation_theme(game: Game, row: str, theme: Theme) -> str:
    start, record = deciding_move(game)
    board = start.board
    rule, *others = Oracle().broken_rules(board, record)
    move, is_pawn = record.move(board.turn), record.piece == chess.PAWN
    is_on_last_rank = chess.square_rank(record.target) in (0, 7)
    is_special = record.castling or (is_pawn and (board.is_en_passant(move) or is_on_last_rank))
    mover = "pawns" if is_pawn else "pieces"
    if row == SEVERAL:
        first = {
            2: "castling-into-check" if record.castling else "king-in-check",
            3: "castling",
            4: "promotion",
        }
        return first.get(rule, "marks") if others else "later-move"
    match rule:
        case 1:
            return "en-passant" if theme == Illegal.EN_PASSANT else mover
        case 2 if is_special:
            return "special-moves"
        case 2:
            return "king" if record.piece == chess.KING else "others"
        case 3:
            return _CASTLING_THEMES.get(theme, "places")
        case 4:
            return "captures" if record.capture else chess.COLOR_NAMES[board.turn]
    return "special-moves" if is_special else mover


@dataclass(frozen=True)
class Scheme:
    """Each test's group, and each group's points."""

    groups: list[str]
    points: dict[str, int]
    all_or_nothing: bool
    """If this is false, a group earns the share of its points that its passed tests make, rounded down."""
    requires: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, test_set: TestSet, games: Sequence[Game]) -> "Scheme":
        """Take the set's own groups if it says what they are worth, and otherwise the statement's rows."""
        stated = [test.group or _UNGROUPED for test in test_set.tests]
        if test_set.points:
            return cls(stated, dict.fromkeys(stated, 0) | dict(test_set.points), True, test_set.requires)
        rows = [ROW_OF_GROUP.get(group, group) for group in stated]
        return cls(rows if set(rows) <= ROW_POINTS.keys() else list(map(row_of, games)), ROW_POINTS, False)

    @cached_property
    def rows(self) -> dict[str, list[str]]:
        """Return the groups under each of the statement's rows. Any other group is a row of its own."""
        rows = grouped_by(self.points, lambda group: ROW_OF_GROUP.get(group, group))
        is_usual = rows.keys() - {SAMPLES} <= ROW_POINTS.keys()
        return {row: [] for row in ROW_POINTS} | rows if is_usual else rows

    @cached_property
    def maximum(self) -> int:
        return self.worth(list(self.points))

    @cached_property
    def _tests_of(self) -> dict[str, list[int]]:
        return grouped_by(range(len(self.groups)), lambda index: self.groups[index])

    def results(self, passed: Sequence[bool], groups: Sequence[str]) -> list[bool]:
        """Tell whether each test of these groups is passed."""
        return [passed[index] for group in groups for index in self._tests_of.get(group, ())]

    def worth(self, groups: Sequence[str]) -> int:
        """Return the most that these groups can earn."""
        return self.score([True] * len(self.groups), groups)

    def score(self, passed: Sequence[bool], groups: Sequence[str] | None = None) -> int:
        """Return the points earned in these groups, or in all. A group with no tests earns nothing."""
        total = 0
        for group in self.points if groups is None else groups:
            may_score = all(self.results(passed, self.requires.get(group, ())))
            results = self.results(passed, [group])
            if may_score and results and (all(results) or not self.all_or_nothing):
                total += self.points[group] * sum(results) // len(results)
        return total
