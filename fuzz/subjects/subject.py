"""What the search, the shrinker and the campaign need of whatever they hold to the oracle."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from fuzz.referee.records import LegalGame
from fuzz.situations.family import Situation
from fuzz.subjects.causes import Cause
from oracle.game import Game
from oracle.notation import Record

Rules = tuple[int, ...]
"""All that a record breaks, in order."""


@dataclass(frozen=True)
class Difference:
    """A game that ends where the subject goes wrong. Each subject adds what it saw there."""

    cause: Cause
    game: Game
    situations: tuple[Situation, ...]

    @property
    def size(self) -> int:
        return len(self.game)

    @property
    def place(self) -> Game | None:
        """The way to its position, if the report of one difference there shows all the others."""
        return None

    @property
    def is_in_game(self) -> bool:
        """Whether the game alone shows it, so that it can be shrunk and replayed."""
        return True


class Examination(NamedTuple):
    differences: Sequence[Difference]
    asked: int = 1
    """How many games or positions the subject was given that it had not had before."""


class Cursor(Protocol):
    """The subject and the oracle after the same legal moves."""

    game: LegalGame

    def advance(self, records: Sequence[Record]) -> bool:
        """Play legal records. False if the two then differ, which ends the cursor's use."""

    def sweep(self, records: Sequence[Record]) -> list[Rules | Cause]:
        """For each record as the next move, the rules that it breaks or else what is in dispute."""


class Subject(Protocol):
    @property
    def sees_records(self) -> bool:
        """Whether its cursor compares each record. If not, each swept position is examined as a whole."""

    def cursor(self) -> Cursor: ...

    def examine(self, game: Game) -> Examination: ...

    def unconfirmed(self, game: Game) -> Difference | None:
        """What it means that a cursor differed at the game's end, though `examine` finds nothing."""

    def confirmed(self, found: Difference) -> Difference:
        """The same or, if it needs more than its game to show, one whose cause says so."""
