"""What a search has seen. Workers each fill one of these, and the campaign adds them up."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from fuzz.search.tables import Table
from fuzz.situations.family import Situation
from fuzz.subjects.causes import Cause
from fuzz.subjects.subject import Difference
from oracle.game import Game


@dataclass
class Coverage:
    seen: Counter[Situation] = field(default_factory=Counter)
    attempts: Counter[Situation] = field(default_factory=Counter)
    """At staging each situation's scene."""
    verdicts: Counter[int] = field(default_factory=Counter)
    """Records compared, by the first rule that they break; 0 is legal."""
    whole_games: Counter[str] = field(default_factory=Counter)
    """By the key in report.json of the engine that made them."""
    tables: Counter[Table] = field(default_factory=Counter)
    """Entries compared."""
    differences: Counter[Cause] = field(default_factory=Counter)
    games: dict[Situation, Game] = field(default_factory=dict)
    """A short game for each situation."""
    examples: dict[Cause, Difference] = field(default_factory=dict)
    """The shortest of each cause."""
    found_at: dict[Cause, int] = field(default_factory=dict)
    """How many whole games the search had compared when each cause first showed."""

    @property
    def compared(self) -> int:
        return self.verdicts.total()

    @property
    def violations(self) -> int:
        return self.compared - self.verdicts[0]

    def note(self, found: Difference | None) -> Difference | None:
        if found:
            self.differences[found.cause] += 1
            self.found_at.setdefault(found.cause, self.whole_games["search"])
            self._keep(found)
        return found

    def copy(self) -> "Coverage":
        return Coverage(*map(copy, vars(self).values()))

    def add(self, other: "Coverage") -> None:
        for cause, count in other.found_at.items():
            self.found_at.setdefault(cause, self.whole_games["search"] + count)
        for own, more in zip(self._counters(), other._counters(), strict=True):
            own.update(more)
        for situation, game in other.games.items():
            self.games[situation] = min(self.games.get(situation, game), game, key=len)
        for found in other.examples.values():
            self._keep(found)

    def since(self, earlier: "Coverage") -> "Coverage":
        """What this one, begun as a copy of `earlier`, has that is new."""
        new = Coverage()
        for counter, now, before in zip(new._counters(), self._counters(), earlier._counters(), strict=True):
            counter.update(now - before)
        new.games = {each: game for each, game in self.games.items() if game is not earlier.games.get(each)}
        new.examples = {
            each: found for each, found in self.examples.items() if found is not earlier.examples.get(each)
        }
        new.found_at = {each: count - earlier.whole_games["search"] for each, count in self.found_at.items()}
        return new

    def _counters(self) -> list[Counter[Any]]:
        return [each for each in vars(self).values() if isinstance(each, Counter)]

    def _keep(self, found: Difference) -> None:
        self.examples[found.cause] = min(
            self.examples.get(found.cause, found), found, key=lambda each: each.size
        )
