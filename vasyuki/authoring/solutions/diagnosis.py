"""What is known of a wrong output: how it is wrong, and at which move. Nothing here is a guess."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import chess

from fuzz.generation.legal_game import deciding_move
from fuzz.search.situations import situations_of
from fuzz.search.situations.family import Family, Situation
from oracle.game import Game
from oracle.verdict import MESSAGES
from vasyuki.contest.comparing import readings, same_output
from vasyuki.contest.runner.process import BadExit, Flood, NotRun, OverMemory, Run, Timeout
from vasyuki.contest.slips import LONGEST_ANSWER, Slip, slips_in, without_slips

# As `without_slips` leaves them, so that a slip of spelling does not hide what an output says.
_RULES = {without_slips(message): rule for rule, message in MESSAGES.items()}
_MESSAGE = re.compile(rf"ход(бел|черн)ых#([0-9]{{1,6}})({'|'.join(_RULES)})")
_BOARD = re.compile(r"(\.\.\.|[бч]..){64}")


class Symptom(Enum):
    TIMEOUT = auto()
    MEMORY = auto()
    CRASH = auto()
    FLOOD = auto()
    NO_OUTPUT = auto()
    NEAR_MISS = auto()
    EXTRA_TEXT = auto()
    LOST_LETTERS = auto()
    NO_ANSWER = auto()
    ACCEPTS = auto()
    REFUSES = auto()
    OTHER_MESSAGE = auto()
    OTHER_MOVE = auto()
    OTHER_BOARD = auto()
    LATER_MOVES = auto()


_RUN_FAILURES = {
    Timeout: Symptom.TIMEOUT,
    NotRun: Symptom.TIMEOUT,
    OverMemory: Symptom.MEMORY,
    BadExit: Symptom.CRASH,
    Flood: Symptom.FLOOD,
}


class Claim(NamedTuple):
    """What an output says: the ply that it blames and for which rule, or with rule 0 a board."""

    rule: int
    ply: int = 0

    @classmethod
    def read(cls, output: bytes) -> "Claim | None":
        for text in map(without_slips, readings(output[:LONGEST_ANSWER])):
            if found := _MESSAGE.fullmatch(text):
                return cls(_RULES[found[3]], 2 * int(found[2]) - 1 - (found[1] == "бел"))
            if _BOARD.fullmatch(text):
                return cls(0)
        return None


@dataclass(frozen=True)
class Diagnosis:
    symptom: Symptom
    slips: tuple[Slip, ...] = ()
    printed_rule: int = 0
    situations: tuple[Situation, ...] = ()
    """Of the game's deciding move, the most particular first."""

    @classmethod
    def of(cls, game: Game, expected: str, run: Run) -> "Diagnosis":
        """Of a game that `parting_ply` has cut, so that its deciding move is the one in question."""
        ply, situations = 0, tuple[Situation, ...]()
        if game:
            start, record = deciding_move(game)
            ply, situations = len(start.records), tuple(situations_of(start, record))
        if run.failure:
            return cls(_RUN_FAILURES[type(run.failure)], situations=situations)
        if slips := slips_in(run.output, expected):
            return cls(Symptom.NEAR_MISS, slips)
        if same_output(re.sub("[а-яА-Я]", "?", expected), run.output):
            return cls(Symptom.LOST_LETTERS)
        due, given = Claim.read(expected.encode()), Claim.read(run.output)
        if due is None or given is None:
            is_there = any(expected.strip() in text.replace("\r", "") for text in readings(run.output))
            wrong = Symptom.EXTRA_TEXT if is_there else Symptom.NO_ANSWER
            return cls(wrong if run.output.strip() else Symptom.NO_OUTPUT, situations=situations)
        if not given.rule:
            symptom = Symptom.ACCEPTS if due.rule else Symptom.OTHER_BOARD
        elif given.ply != ply:
            symptom = Symptom.OTHER_MOVE
        else:
            symptom = Symptom.OTHER_MESSAGE if due.rule else Symptom.REFUSES
        return cls(symptom, (), given.rule, situations)

    @property
    def cause(self) -> str:
        """A name that failures share if one bug is likely to explain them all."""
        parts: list[object] = [self.symptom.name, *(slip.name for slip in self.slips)]
        if self.symptom in (Symptom.ACCEPTS, Symptom.OTHER_MESSAGE):
            parts += [situation.theme.name for situation in self.situations[:1]]
        if self.symptom in (Symptom.REFUSES, Symptom.OTHER_MESSAGE):
            parts.append(self.printed_rule)
        return "-".join(map(str, parts)).lower().replace("_", "-")


def parting_ply(game: Game, expected: str, output: bytes) -> int:
    """The first move that either output blames, or else the last: the two part there at the latest."""
    claims = filter(None, map(Claim.read, (expected.encode(), output)))
    return min([len(game) - 1, *(claim.ply for claim in claims if claim.rule and claim.ply >= 0)])


@dataclass(frozen=True)
class Shared:
    """A family that some moves are all in. A value or the colour is None where they differ in it."""

    family: Family
    values: tuple[object, ...]
    colour: chess.Color | None

    @classmethod
    def among(cls, diagnoses: Sequence[Diagnosis]) -> "Shared | None":
        by_family = [{each.family: each for each in reversed(one.situations)} for one in diagnoses]
        for family in (each.family for each in diagnoses[0].situations):
            if all(family in one for one in by_family):
                members = [one[family] for one in by_family]
                columns = zip(*((each.colour, *each.values) for each in members), strict=True)
                colour, *values = (column[0] if len(set(column)) == 1 else None for column in columns)
                return cls(family, tuple(values), colour)
        return None
