"""A reducer that knows chess. Hypothesis's own cannot drop a move without changing all the later ones."""

import math
import time
from collections.abc import Callable, Iterator

from fuzz.shrinker.draft import Draft, spell
from fuzz.shrinker.passes import PASSES
from oracle.game import Game


def shrink_game(game: Game, still_shows: Callable[[Game], bool], seconds: float = math.inf) -> Game:
    """The smallest game found, within the time, of which the predicate holds as it does of `game`."""
    shrinker = _Shrinker(game, still_shows, time.monotonic() + seconds)
    improved = True
    while improved:
        improved = False
        for shrink_pass in PASSES:
            # After a success the pass starts anew on the smaller draft, past the proposals that failed.
            failed: int | None = 0
            while (failed := shrinker.take_first(shrink_pass(shrinker.draft), failed or 0)) is not None:
                improved = True
    return shrinker.game


class _Shrinker:
    """Holds the predicate, what it has said, and the best game so far."""

    def __init__(self, game: Game, still_shows: Callable[[Game], bool], deadline: float) -> None:
        self.game = game
        self.draft = Draft.of(game)
        self._still_shows = still_shows
        self._verdicts = {game: True}
        self._deadline = deadline

    def take_first(self, proposals: Iterator[Draft], skip: int) -> int | None:
        """Adopt the first proposal that is smaller and still shows it, and return its index."""
        for index, proposal in enumerate(proposals):
            if time.monotonic() > self._deadline:
                break
            spelled = spell(proposal) if index >= skip and proposal.size < self.draft.size else None
            if spelled is None or spelled[1].size >= self.draft.size:
                continue
            game = spelled[0]
            if game not in self._verdicts:
                self._verdicts[game] = self._still_shows(game)
            if self._verdicts[game]:
                self.game, self.draft = spelled
                return index
        return None
