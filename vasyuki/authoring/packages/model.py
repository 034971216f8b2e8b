"""What a package is made from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PackagedTest:
    """A game, its official output and the group in which it scores."""

    input: str
    answer: str
    group: str
