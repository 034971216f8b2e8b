"""What a search has seen. Each batch fills one of these, and the campaign adds them up."""

from collections import Counter
from collections.abc import Hashable
from copy import copy
from dataclasses import dataclass, field, fields
from typing import Generic, Self

from fuzz.campaign.differences import AnyDifference, AnyGame, Cause
from fuzz.situations.family import Situation


@dataclass
class Coverage(Generic[AnyGame, AnyDifference]):
    asked: int = 0
    """The subject has been given this many games or positions."""
    counts: Counter[Hashable] = field(default_factory=Counter)
    """The subject counts here whatever else its report needs."""
    seen: Counter[Situation] = field(default_factory=Counter)
    tries: Counter[Situation] = field(default_factory=Counter)
    games: dict[Situation, AnyGame] = field(default_factory=dict)
    """Each situation that has been seen has a short game here."""
    sightings: Counter[Cause] = field(default_factory=Counter)
    examples: dict[Cause, AnyDifference] = field(default_factory=dict)
    """Each cause has its smallest difference here."""
    found_at: dict[Cause, int] = field(default_factory=dict)
    """This is the value that `asked` had when each cause first showed."""

    def note_situation(self, situation: Situation, game: AnyGame) -> None:
        self.seen[situation] += 1
        self._keep_game(situation, game)

    def note_difference(self, difference: AnyDifference) -> None:
        self.sightings[difference.cause] += 1
        self.found_at.setdefault(difference.cause, self.asked)
        self._keep_example(difference)

    def copy(self) -> Self:
        return type(self)(*(copy(getattr(self, part.name)) for part in fields(self)))

    def add(self, new: Self) -> None:
        for cause, count in new.found_at.items():
            self.found_at.setdefault(cause, self.asked + count)
        self.asked += new.asked
        self.counts.update(new.counts)
        self.seen.update(new.seen)
        self.tries.update(new.tries)
        self.sightings.update(new.sightings)
        for situation, game in new.games.items():
            self._keep_game(situation, game)
        for difference in new.examples.values():
            self._keep_example(difference)

    def since(self, earlier: Self) -> Self:
        """Return what is new in this coverage, which began as a copy of the earlier one."""
        return type(self)(
            self.asked - earlier.asked,
            self.counts - earlier.counts,
            self.seen - earlier.seen,
            self.tries - earlier.tries,
            {key: game for key, game in self.games.items() if game is not earlier.games.get(key)},
            self.sightings - earlier.sightings,
            {key: found for key, found in self.examples.items() if found is not earlier.examples.get(key)},
            {cause: count - earlier.asked for cause, count in self.found_at.items()},
        )

    def _keep_game(self, situation: Situation, game: AnyGame) -> None:
        if len(game) < len(self.games.setdefault(situation, game)):
            self.games[situation] = game

    def _keep_example(self, difference: AnyDifference) -> None:
        if difference.size < self.examples.setdefault(difference.cause, difference).size:
            self.examples[difference.cause] = difference
