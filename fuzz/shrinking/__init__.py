"""A reducer that knows chess. Hypothesis's own cannot drop a move without changing all the later ones."""

import math
import time
from collections.abc import Callable

from fuzz.shrinking.draft import Draft, spell
from fuzz.shrinking.passes import PASSES
from fuzz.trail import Game, legal_start


def shrink(game: Game, still_shows: Callable[[Game], bool], seconds: float = math.inf) -> Game:
    """The smallest game found, within the time, of which the predicate holds as it does of `game`."""
    deadline = time.monotonic() + seconds
    best = Draft.of(game)
    verdicts: dict[Game, bool] = {game: True}
    improved = True
    while improved:
        improved = False
        for shrink_pass in PASSES:
            # After a success the pass starts anew on the smaller draft, past the proposals that failed.
            failed = 0
            while True:
                for index, draft in enumerate(shrink_pass(best)):
                    if time.monotonic() > deadline:
                        return game
                    if index < failed or draft.size >= best.size:
                        continue
                    candidate = spell(draft)
                    if candidate is not None and candidate not in verdicts:
                        verdicts[candidate] = still_shows(candidate)
                    if candidate is not None and verdicts[candidate]:
                        game, best, failed, improved = candidate, _settled(draft, candidate), index, True
                        break
                else:
                    break
    return game


def _settled(draft: Draft, game: Game) -> Draft:
    """Faulty records that an edit has made legal join the moves."""
    moves = legal_start(game).board.move_stack
    return Draft((*draft.moves, *moves[len(draft.moves) :]), game[len(moves) :])
