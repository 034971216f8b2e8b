"""What a search has seen. Workers each fill one of these, and the campaign adds them up."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, field, fields

from fuzz.search.situations.family import Situation
from fuzz.subjects.causes import Cause
from oracle.game import Game


@dataclass
class Coverage:
    seen: Counter[Situation] = field(default_factory=Counter)
    """How often each situation came up."""
    games: dict[Situation, Game] = field(default_factory=dict)
    """A short game for each situation."""
    attempts: Counter[Situation] = field(default_factory=Counter)
    """How often each scene was staged."""
    verdicts: Counter[int] = field(default_factory=Counter)
    """Records compared, by the referee's first broken rule; 0 is legal."""
    whole_games: int = 0
    replayed: int = 0
    disagreements: Counter[Cause] = field(default_factory=Counter)
    examples: dict[Cause, Game] = field(default_factory=dict)

    @property
    def compared(self) -> int:
        return self.verdicts.total()

    @property
    def violations(self) -> int:
        return self.compared - self.verdicts[0]

    def copy(self) -> "Coverage":
        return Coverage(*(copy(getattr(self, each.name)) for each in fields(self)))

    def add(self, other: "Coverage") -> None:
        self.seen.update(other.seen)
        self.attempts.update(other.attempts)
        self.verdicts.update(other.verdicts)
        self.disagreements.update(other.disagreements)
        self.whole_games += other.whole_games
        self.replayed += other.replayed
        for each, game in other.games.items():
            self.games[each] = min(self.games.get(each, game), game, key=len)
        for cause, game in other.examples.items():
            self.examples[cause] = min(self.examples.get(cause, game), game, key=len)

    def since(self, earlier: "Coverage") -> "Coverage":
        """What this one, begun as a copy of `earlier`, has that is new."""
        return Coverage(
            self.seen - earlier.seen,
            {each: game for each, game in self.games.items() if game is not earlier.games.get(each)},
            self.attempts - earlier.attempts,
            self.verdicts - earlier.verdicts,
            self.whole_games - earlier.whole_games,
            self.replayed - earlier.replayed,
            self.disagreements - earlier.disagreements,
            {cause: game for cause, game in self.examples.items() if cause not in earlier.examples},
        )
