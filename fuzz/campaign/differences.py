"""What a subject gets wrong, in the terms that the campaign needs to count, shrink and merge it."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from fuzz.situations.family import FindingKey, Situation


class Playable(Hashable, Protocol):
    """A game as its subject takes it: a `History` for a chess program, and records for the referee."""

    def __len__(self) -> int: ...

    def first(self, plies: int) -> "Playable": ...


AnyGame = TypeVar("AnyGame", bound=Playable)


class Cause(NamedTuple):
    """What a difference is about. Differences with equal causes count once."""

    topic: Hashable
    """The topic is the subject's own name for what went wrong."""
    key: FindingKey | None = None

    @classmethod
    def of(cls, topic: Hashable, situations: tuple[Situation, ...]) -> "Cause":
        return cls(topic, situations[0].key if situations else None)


@dataclass(frozen=True)
class Difference(Generic[AnyGame]):
    """A game that ends where the subject goes wrong. Each subject adds what it saw there."""

    topic: Hashable
    game: AnyGame
    situations: tuple[Situation, ...]
    """These are the situations that bear on the topic, the most particular first."""

    @property
    def keys(self) -> list[FindingKey]:
        """Return the names of what is special about this difference, the most particular first.

        The first is part of its cause. A finding on the same topic explains this difference if that finding's
        first key is in the list.
        """
        return [situation.key for situation in self.situations]

    @property
    def cause(self) -> Cause:
        return Cause(self.topic, *self.keys[:1])

    @property
    def place(self) -> Hashable | None:
        """Differences that have the same place are one finding, whatever their topics."""
        return None

    @property
    def size(self) -> int:
        return len(self.game)

    @property
    def is_in_game(self) -> bool:
        """Say whether the game alone shows the difference, so that it can be shrunk and replayed."""
        return True

    def may_become(self, smaller: "Difference[Any]") -> bool:
        """Say whether shrinking may put the smaller difference in place of this one.

        A game may leave a situation that turns out not to matter. It may enter no new one, or it could drift
        to another bug that has a shorter game, and this bug would be lost.
        """
        return smaller.topic == self.topic and smaller.cause.key in [None, *self.keys]


AnyDifference = TypeVar("AnyDifference", bound=Difference[Any])
