"""What can be wrong with a test."""

from dataclasses import dataclass

from fuzz.referee.judges import JudgesDiffer
from oracle.game import Game
from oracle.variants.rivals import Rival
from oracle.variants.variant import Variant
from vasyuki.authoring.audit.repairs import StoredAnswer
from vasyuki.referee.errors import UnreadableInput


@dataclass(frozen=True)
class BadNotation:
    error: UnreadableInput
    is_readable: bool


@dataclass(frozen=True)
class OtherEncoding:
    encoding: str
    usual: str


@dataclass(frozen=True)
class Duplicate:
    first: str


@dataclass(frozen=True)
class Ungrouped:
    due: str


@dataclass(frozen=True)
class MissingAnswer:
    official: str


@dataclass(frozen=True)
class WrongAnswer:
    game: Game
    official: str
    stored: StoredAnswer
    start: Game
    """This is the game up to the first move that either answer blames, or all of it if neither blames one."""
    variants: list[Variant]
    """These variants give the stored answer on this test."""


@dataclass(frozen=True)
class Disputed:
    game: Game
    official: str
    readings: dict[Rival, str]


Flaw = (
    JudgesDiffer
    | BadNotation
    | OtherEncoding
    | Duplicate
    | Ungrouped
    | MissingAnswer
    | WrongAnswer
    | Disputed
)


@dataclass(frozen=True)
class FlawedTest:
    path: str
    text: str
    flaw: Flaw
