"""The statement's groups of tests and their points."""

from collections.abc import Sequence
from dataclasses import dataclass

from oracle.game import Game
from vasyuki.contest.testsets.loading import TestSet
from vasyuki.referee.faults import Rule, rules_broken
from vasyuki.referee.notation import read_record
from vasyuki.referee.position import Position
from vasyuki.referee.rules import play

LEGAL = "legal"
SEVERAL = "several"
_UNGROUPED = "(no group)"


def message_group(rule: int) -> str:
    return f"message-{rule}"


POINTS = {LEGAL: 20, **{message_group(rule): 3 for rule in Rule}, SEVERAL: 6}


def group_of(game: Game) -> str:
    """A move with a wrong mark still stands, so the count goes on past it. Any other fault ends the game."""
    position = Position()
    broken: list[Rule] = []
    for record in game:
        broken += rules_broken(faults) if (faults := play(position, read_record(str(record)))) else []
        if len(broken) > 1:
            return SEVERAL
        if broken and broken[0] < Rule.CAPTURE_NOT_MARKED:
            break
    return message_group(broken[0]) if broken else LEGAL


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
