"""A whole game's verdict: the final board, or the first broken rule."""

from dataclasses import dataclass, field
from typing import Literal

from .faults import MESSAGES, Rule, rules_broken
from .notation import Record
from .position import Position
from .reading import OnSkip, read_game
from .rules import play


@dataclass(frozen=True, slots=True)
class Violation:
    """The first move that broke a rule."""

    rule: Rule
    other_rules: tuple[Rule, ...]
    move_number: int
    colour: Literal["white", "black"]
    record: Record
    earlier: tuple[Record, ...] = field(repr=False)

    @property
    def position(self) -> Position:
        """Return the position before the move, replayed on demand since few callers want it."""
        position = Position()
        for record in self.earlier:
            play(position, record)
        return position


@dataclass(frozen=True, slots=True)
class Verdict:
    """A verdict's `output` is the official text. Its `violation` is None for a legal game."""

    output: str
    violation: Violation | None = None


def judge(text: str, strict: bool = False, on_skip: OnSkip | None = None) -> Verdict:
    """Judge a game as people type it, or raise UnreadableInput. `strict` allows only exact notation.

    `on_skip` is given a notice of each title or remark that is passed over.
    """
    return judge_records(read_game(text, strict, on_skip))


def judge_records(records: list[Record]) -> Verdict:
    """Judge a game that is already read. `read_record` gives the record of one word."""
    position = Position()
    unplayed = iter(records)
    for record in unplayed:
        faults = play(position, record)
        if faults != 0:
            # Counted only now, since `enumerate` would cost 3% of the speed.
            ply = len(records) - len(list(unplayed)) - 1
            rule, *others = rules_broken(faults)
            number, white, earlier = ply // 2 + 1, ply % 2 == 0, tuple(records[:ply])
            return Verdict(
                f"Ход {'белых' if white else 'черных'} #{number}. {MESSAGES[rule]}.\n",
                Violation(rule, tuple(others), number, "white" if white else "black", record, earlier),
            )
    return Verdict(str(position))
