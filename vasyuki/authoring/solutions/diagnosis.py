"""Why an output that is not the official one came about."""

from dataclasses import dataclass

from oracle.game import Game
from oracle.variants.mistakes import MISTAKES
from oracle.variants.rivals import RIVALS, Rival
from oracle.variants.survey import differing_outputs
from oracle.variants.variant import Variant
from vasyuki.contest.comparing import readings, same_output
from vasyuki.contest.near_misses import Slip, near_miss

_LONGEST_NEAR_MISS = 4096


@dataclass(frozen=True)
class Survey:
    """The outputs on one game of the mistakes and the rivals that differ from the rules."""

    outputs: dict[Variant, str]

    @classmethod
    def of(cls, game: Game) -> "Survey":
        return cls(differing_outputs(game, (*MISTAKES, *RIVALS)))

    @property
    def caught(self) -> list[Variant]:
        return [mistake for mistake in MISTAKES if mistake in self.outputs]

    @property
    def disputed_by(self) -> list[Rival]:
        return [rival for rival in RIVALS if rival in self.outputs]


@dataclass(frozen=True)
class Diagnosis:
    """What gives exactly the output in question."""

    slips: tuple[Slip, ...] = ()
    variants: tuple[Variant, ...] = ()
    """Rival readings first, then planted mistakes."""

    @classmethod
    def of(cls, survey: Survey, expected: str, output: bytes) -> "Diagnosis":
        texts = readings(output) if len(output) < _LONGEST_NEAR_MISS else []
        variants = (*survey.disputed_by, *survey.caught)
        return cls(
            next(filter(None, (near_miss(expected, text) for text in texts)), ()),
            tuple(each for each in variants if same_output(survey.outputs[each], output)),
        )

    @property
    def cause(self) -> str:
        """The likeliest explanation's name, or nothing."""
        return "+".join(slip.name.lower() for slip in self.slips) or "".join(
            each.name for each in self.variants[:1]
        )


def is_disputed(game: Game) -> bool:
    return bool(differing_outputs(game, RIVALS))
