"""The branch and bound that finds the stored strategies. It does not run during a game."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vasyuki.games.bulls.rules import BullsAndCows, BullsVariant
from vasyuki.games.bulls.scoring import Integers, Scorer, uncertainty
from vasyuki.games.bulls.strategy import Strategy, key

# How many of the most promising guesses to try at each turn; a game may take no more turns than are listed.
# These reach the published optima, so a wider search has nothing more to find.
WIDTHS = {
    "classic": (1, 2, 100, 100, 20, 10, 1),
    "mastermind": (5, 20, 20, 20, 1),
}
# A handful of candidates is cheap to search, so it gets at least this many guesses divided by its size.
SMALL_GROUP_EFFORT = 100
UNREACHABLE = 10**9


class Outcome(NamedTuple):
    """A set of candidates takes `total` guesses in all. With no first `guess`, that is only a lower bound."""

    total: int
    guess: int | None = None


def find_strategy(variant: BullsVariant, widths: tuple[int, ...]) -> Strategy:
    """Return the strategy with the fewest guesses over all secrets that a search of these widths can find."""
    return dict(_Search(variant, widths).entries(np.arange(len(variant.codes)), ()))


class _Search:
    def __init__(self, variant: BullsVariant, widths: tuple[int, ...]) -> None:
        self.codes = variant.codes
        self.widths = widths
        self.scorer = Scorer(variant.codes)
        self.win = self.scorer.number(variant.win)
        everything = np.arange(len(variant.codes))
        self.table = self.scorer.table(everything, everything)
        possible_replies = len(np.unique(self.table))
        self.floors = _floors(len(everything), branches=possible_replies - 1)
        self.known: dict[tuple[int, bytes], Outcome] = {}

    def entries(self, candidates: Integers, replies: tuple[BullsAndCows, ...]) -> Iterator[tuple[str, str]]:
        # With one or two candidates left, the solver needs no advice.
        if len(candidates) <= 2:
            return
        guess = self.best(candidates, len(replies), UNREACHABLE).guess
        if guess is None:
            raise ValueError(f"no strategy of these widths wins in {len(self.widths)} turns")
        yield key(replies), self.codes[guess]
        for number, group in self.groups(guess, candidates):
            yield from self.entries(group, (*replies, self.scorer.reply(number)))

    def groups(self, guess: int, candidates: Integers) -> list[tuple[int, Integers]]:
        """Group the candidates by their reply to a guess. Small groups, the cheapest, come first."""
        replies = self.table[guess, candidates]
        groups = [(number, candidates[replies == number]) for number in set(replies.tolist()) - {self.win}]
        return sorted(groups, key=lambda group: (len(group[1]), group[0]))

    def best(self, candidates: Integers, turn: int, bound: int) -> Outcome:
        """Return the best outcome under the bound, or else a total that is no lower than the bound."""
        if turn + min(len(candidates), 2) > len(self.widths):
            return Outcome(UNREACHABLE)
        if len(candidates) <= 2:
            return Outcome(int(self.floors[len(candidates)]), int(candidates[0]))
        position = (turn, candidates.tobytes())
        outcome = self.known.get(position)
        if outcome is None or (outcome.guess is None and outcome.total < bound):
            outcome = Outcome(bound)
            width = max(self.widths[turn], SMALL_GROUP_EFFORT // len(candidates))
            for guess, floor in self.promising(candidates, width, bound):
                total = self.total(guess, floor, candidates, turn, outcome.total)
                if total < outcome.total:
                    outcome = Outcome(total, guess)
            self.known[position] = outcome
        return outcome

    def total(self, guess: int, floor: int, candidates: Integers, turn: int, bound: int) -> int:
        """Raise a guess's floor to its true total, group by group, and give up on reaching the bound."""
        total = floor
        if total < bound:
            for _, group in self.groups(guess, candidates):
                others = total - int(self.floors[len(group)])
                total = others + self.best(group, turn + 1, bound - others).total
                if total >= bound:
                    break
        return total

    def promising(self, candidates: Integers, width: int, bound: int) -> Iterator[tuple[int, int]]:
        """Yield the guesses worth trying, each with the floor of its total."""
        guesses = candidates
        sizes, floors = self.split(self.table[np.ix_(candidates, candidates)])
        # A guess that is no candidate takes two turns for each secret at the very least.
        outsider_floor = 2 * len(candidates)
        if outsider_floor <= floors.min() and outsider_floor < bound:
            guesses = np.arange(len(self.codes))
            sizes, floors = self.split(self.table[candidates].T)
        hopeful = np.flatnonzero(floors < bound)
        if len(hopeful) == 0:
            return
        # Guesses with the same group sizes are mostly one guess with its symbols or places renamed.
        shapes = np.ascontiguousarray(sizes[hopeful]).view(f"V{sizes[0].nbytes}")
        hopeful = hopeful[np.unique(shapes, return_index=True)[1]]
        for row in hopeful[np.argsort(uncertainty(sizes[hopeful]), kind="stable")[:width]]:
            yield int(guesses[row]), int(floors[row])

    def split(self, table: Integers) -> tuple[Integers, Integers]:
        """Return the sizes of the groups that each guess of a table leaves, and the floor of its total."""
        sizes = self.scorer.group_sizes(table)
        sizes[:, self.win] = 0
        return sizes, table.shape[1] + self.floors[sizes].sum(axis=1)


def _floors(largest: int, branches: int) -> Integers:
    """Return the least total for each count of candidates: 1, `branches`, `branches`²... can win a turn."""
    turns: list[int] = []
    turn = 0
    while len(turns) < largest:
        turns += [turn + 1] * branches**turn
        turn += 1
    return np.cumsum([0, *turns[:largest]])
