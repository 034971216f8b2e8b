"""An oracle with one rule changed, and the game that shows the change."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from oracle.game import Game
from oracle.rules import Oracle

OracleClass = TypeVar("OracleClass", bound=type[Oracle])


@dataclass(frozen=True, eq=False)
class Variant:
    """A planted mistake or a rival reading.

    The witness is a game on which `oracle` and the true oracle give different outputs.
    """

    name: str
    description: str
    oracle: Oracle
    witness: Game


def describe(changed: type[Oracle], moves: str) -> Variant:
    """Make a variant, named after its class and described by its docstring. `moves` are its witness."""
    name = re.sub("(?<=.)(?=[A-Z])", "-", changed.__name__).lower()
    # Python drops docstrings under -OO.
    description = " ".join((changed.__doc__ or name).split())
    return Variant(name, description, changed(), Game.of_words(moves.split()))


class MistakeList(list[Variant]):
    """The planted mistakes of one module, in the order written."""

    def shown_by(self, *moves: str) -> Callable[[OracleClass], OracleClass]:
        """Return a class decorator that adds a mistake, given the move words of its witness."""

        def add(changed: OracleClass) -> OracleClass:
            self.append(describe(changed, " ".join(moves)))
            return changed

        return add
