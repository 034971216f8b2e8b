"""The shrinker for users' own tests, which hold a game as its move words."""

import math
from collections.abc import Callable

from fuzz.referee.shrinking import shrink_game
from oracle.game import Game


def shrink(
    moves: tuple[str, ...], predicate: Callable[[tuple[str, ...]], bool], seconds: float = math.inf
) -> tuple[str, ...]:
    """Return the smallest game found in that time for which the predicate still holds."""
    game = shrink_game(Game.of_words(moves), lambda game: predicate(tuple(map(str, game))), seconds)
    return tuple(map(str, game))
