"""The solver: it follows a stored strategy where there is one, and otherwise asks what tells it most."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from vasyuki.games.bulls import strategy
from vasyuki.games.bulls.rules import BullsAndCows, BullsVariant
from vasyuki.games.bulls.scoring import Integers, Scorer, uncertainty
from vasyuki.games.bulls.search import WIDTHS

# The work allowed for one guess, in symbols compared. It keeps time and memory flat as a word list grows.
COMPARISONS = 50_000_000
# Counting the replies costs about as much for each pair of codes as this many comparisons.
COUNTING_COST = 25


@dataclass(frozen=True, eq=False)
class Solver:
    """What is known at one point of a game. A reply gives a new solver and leaves this one as it was."""

    variant: BullsVariant
    scorer: Scorer
    stored: strategy.Strategy
    candidates: Integers
    replies: tuple[BullsAndCows, ...] = ()

    @classmethod
    def start(cls, variant: BullsVariant) -> Self:
        stored = strategy.stored(variant.name) if variant.name in WIDTHS else {}
        return cls(variant, Scorer(variant.codes), stored, np.arange(len(variant.codes)))

    @property
    def guess(self) -> str:
        return self.variant.codes[self._guess_index]

    def after(self, reply: BullsAndCows) -> Self | None:
        """Return the solver once its guess has had this reply, or None if no code fits all the replies."""
        if not self.variant.allows_reply(reply):
            return None
        [numbers] = self.scorer.table(np.array([self._guess_index]), self.candidates)
        left = self.candidates[numbers == self.scorer.number(reply)]
        return replace(self, candidates=left, replies=(*self.replies, reply)) if len(left) else None

    @cached_property
    def _guess_index(self) -> int:
        if guess := self.stored.get(strategy.key(self.replies)):
            return self.variant.codes.index(guess)
        if len(self.candidates) <= 2:
            return int(self.candidates[0])
        cost = len(self.candidates) * (self.variant.length**2 + COUNTING_COST)
        half = max(1, COMPARISONS // cost // 2)
        # Some candidates are always tried, and each rules out itself at least, so every game ends.
        everything = np.arange(len(self.variant.codes))
        guesses = np.concatenate([_sample(self.candidates, half), _sample(everything, half)])
        sizes = self.scorer.group_sizes(self.scorer.table(guesses, self.candidates))
        sizes[:, self.scorer.number(self.variant.win)] = 0
        return int(guesses[uncertainty(sizes).argmin()])


def _sample(codes: Integers, limit: int) -> Integers:
    """Pick codes at even steps and not at random, so that the same replies give the same guesses."""
    count = min(limit, len(codes))
    return codes[np.arange(count) * len(codes) // count]
