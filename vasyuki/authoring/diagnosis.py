"""Why an output that is not the official one came about."""

import re
from dataclasses import dataclass

from fuzz.trail import Game
from oracle.mistakes import MISTAKES
from oracle.notation import join_game
from oracle.rivals import RIVALS, Rival
from oracle.survey import differing_outputs
from oracle.variant import Variant
from vasyuki.contest.comparing import readings, same_output
from vasyuki.contest.decoding import decode
from vasyuki.contest.near_misses import near_miss
from vasyuki.referee.errors import UnreadableInput
from vasyuki.referee.explanation import reasons
from vasyuki.referee.verdict import judge

_MOST_SUSPECTS = 3
_LONGEST_NEAR_MISS = 4096


@dataclass(frozen=True)
class Survey:
    """The outputs on one game, by name, of the mistakes and the rivals that differ from the rules."""

    outputs: dict[str, str]

    @classmethod
    def of(cls, game: Game) -> "Survey":
        return cls(differing_outputs(join_game(game), (*MISTAKES, *RIVALS)))

    @property
    def caught(self) -> list[Variant]:
        return [mistake for mistake in MISTAKES if mistake.name in self.outputs]

    @property
    def disputed_by(self) -> list[Rival]:
        return [rival for rival in RIVALS if rival.name in self.outputs]


@dataclass(frozen=True)
class Diagnosis:
    """What gives exactly the output in question."""

    slip: str | None
    rivals: list[Rival]
    mistakes: list[Variant]

    @classmethod
    def of(cls, survey: Survey, expected: str, output: bytes) -> "Diagnosis":
        texts = readings(output) if len(output) < _LONGEST_NEAR_MISS else []
        return cls(
            next(filter(None, (near_miss(expected, text) for text in texts)), None),
            [each for each in survey.disputed_by if same_output(survey.outputs[each.name], output)],
            [each for each in survey.caught if same_output(survey.outputs[each.name], output)],
        )

    @property
    def cause(self) -> str:
        """The likeliest explanation's name, or nothing."""
        return self.slip or next((each.name for each in (*self.rivals, *self.mistakes)), "")

    @property
    def notes(self) -> list[str]:
        notes = [self.slip] if self.slip else []
        notes += [f"It matches the rival reading {each.name}: {each.description}" for each in self.rivals]
        suspects = self.mistakes[:_MOST_SUSPECTS]
        return notes + [f"It matches the mistake {each.name}: {each.description}" for each in suspects]


def is_disputed(game: Game) -> bool:
    return bool(differing_outputs(join_game(game), RIVALS))


def until_blamed(game: Game, output: str) -> Game:
    """The game up to the move that a wrong output blames, since the two outputs part there at the latest."""
    blamed = re.search("(бел|черн)ых #([1-9][0-9]{0,5})", output)
    return game[: 2 * int(blamed[2]) - (blamed[1] == "бел")] if blamed else game


def why(game: Game) -> str:
    """The referee's reason for its verdict, as a sentence."""
    violation = judge(join_game(game)).violation
    if violation is None:
        last = f"{(len(game) + 1) // 2}, {game[-1]}" if game else ""
        return f"Every move is legal up to and including move {last}." if game else "The game has no moves."
    return f"In move {violation.move_number}, {violation.record}: {reasons(violation)[0].sentence}."


def shown(data: bytes) -> str:
    """Bytes for a reader's eyes, whether or not they are text."""
    try:
        return decode(data[: 2**16]) if data else ""
    except UnreadableInput:
        return data[: 2**16].decode("utf-8", "backslashreplace")
