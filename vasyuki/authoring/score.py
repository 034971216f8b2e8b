"""A solution's score by group."""

from collections.abc import Sequence
from dataclasses import dataclass

from fuzz.trail import Game
from reports.model import Table
from vasyuki.authoring.scoring import POINTS, TITLES, group_of
from vasyuki.contest.testsets import TestSet

_UNGROUPED = "(no group)"


@dataclass(frozen=True)
class Scheme:
    """Each test's group, and each group's points."""

    groups: list[str]
    points: dict[str, int]

    @classmethod
    def of(cls, test_set: TestSet, games: Sequence[Game]) -> "Scheme":
        """The set's own groups where it says what they are worth, and otherwise the statement's."""
        stated = [test.group or _UNGROUPED for test in test_set.tests]
        if test_set.points:
            points = dict(test_set.points) | {group: 0 for group in stated if group not in test_set.points}
            # A set in the statement's groups is shown in their order, with those that it lacks.
            return cls(stated, POINTS | points if points.keys() <= POINTS.keys() else points)
        return cls(stated if set(stated) <= POINTS.keys() else [group_of(game) for game in games], POINTS)

    @property
    def empty(self) -> list[str]:
        return [group for group in self.points if group not in self.groups]

    @property
    def maximum(self) -> int:
        return self.score([True] * len(self.groups))

    def score(self, passed: Sequence[bool]) -> int:
        """A group scores only if it has tests and they all pass."""
        failed = {group for group, success in zip(self.groups, passed, strict=True) if not success}
        return sum(self.points[group] for group in set(self.groups) - failed)

    def table(self, passed: Sequence[bool]) -> Table:
        rows = []
        for group, points in self.points.items():
            results = [success for each, success in zip(self.groups, passed, strict=True) if each == group]
            tally = [f"{sum(results)} of {len(results)}", f"{points * all(results)} of {points}"]
            rows.append([group, *(tally if results else ["no tests", "-"]), TITLES.get(group, "")])
        return Table("Score by group", ["Group", "Passed", "Points", "What it holds"], rows, brief=True)


def odd_total(test_set: TestSet) -> list[str]:
    """A warning, if the set states points that are not the statement's in sum."""
    total, due = sum(test_set.points.values()), sum(POINTS.values())
    return [f"The set's groups are worth {total} points in all, not {due}."] if total not in (0, due) else []
