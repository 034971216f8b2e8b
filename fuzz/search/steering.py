"""Where a search goes next: toward the situations seen least."""

from heapq import nsmallest
from random import Random

from fuzz.referee.classifier import STAGEABLE
from fuzz.referee.records import LegalGame, legal_start
from fuzz.search.coverage import Coverage
from fuzz.search.random_play import STYLES, capture, play_randomly, random_move
from fuzz.search.staging import staged
from fuzz.situations.family import Need, Situation
from oracle.game import MOST_PLIES
from oracle.notation import Record

_USUAL_PLIES = 40
_KEPT_GAMES_COMPARED = 12
_SCENES_AT_ONCE, _SCENE_ATTEMPTS, _SCRIPTS = 10, 4, 8
_FAILED_SCENE_COUNTS = 0.25
"""As so much of a success, or a scene that cannot succeed would take all the time."""


Start = tuple[LegalGame, list[Record]]
"""The legal game at whose end the next sweeps begin, and the record that a scene wants tried there."""


class Steering:
    def __init__(self, coverage: Coverage, rng: Random) -> None:
        self._coverage = coverage
        self._rng = rng
        self._rarest: list[Situation] = []

    def next_start(self) -> Start | None:
        coverage, rng = self._coverage, self._rng
        [start] = rng.choices(list(_SHARES), list(_SHARES.values()))
        if start:
            return start(coverage, rng), []
        self._rarest = self._rarest or nsmallest(_SCENES_AT_ONCE, STAGEABLE, key=self._familiarity)
        coverage.attempts[situation := self._rarest.pop(0)] += 1
        for _ in range(_SCENE_ATTEMPTS):
            # The quickest script for a start, and later any, which reaches odder squares.
            if found := staged(situation, rng, 1 if coverage.seen[situation] else _SCRIPTS):
                return found[0], [found[1]]
        return None

    def _familiarity(self, situation: Situation) -> float:
        seen, attempts = self._coverage.seen.get(situation, 0), self._coverage.attempts.get(situation, 0)
        return seen + attempts * _FAILED_SCENE_COUNTS + (situation.need + self._rng.random()) / len(Need)


def _rare_kept_game(coverage: Coverage, rng: Random) -> LegalGame:
    """A step or two back from its end, or a few moves on."""
    if not coverage.games:
        return _new_game(coverage, rng)
    rarest = min(rng.choices(list(coverage.games), k=_KEPT_GAMES_COMPARED), key=coverage.seen.__getitem__)
    game = coverage.games[rarest]
    start = legal_start(game[: len(game) - rng.choice([0, 0, 1, 2])])
    return play_randomly(start, rng.choice([0, 0, 0, 1, 2, 4, 8]), rng.choice(STYLES), rng)


def _new_game(coverage: Coverage, rng: Random) -> LegalGame:
    return play_randomly(LegalGame(), rng.randint(0, _USUAL_PLIES), rng.choice(STYLES), rng)


def _long_game(coverage: Coverage, rng: Random) -> LegalGame:
    """Half of them stop so that the sweeps reach the statement's last move."""
    game = play_randomly(
        LegalGame(), rng.randint(0, 3 * _USUAL_PLIES), rng.choice([capture, random_move]), rng
    )
    plies = rng.choice([rng.randint(_USUAL_PLIES, MOST_PLIES // 2), MOST_PLIES - 3 - len(game.records)])
    return play_randomly(game, plies, rng.choice(STYLES), rng)


# How often each kind of start is taken. None stands for the scene of the rarest situation.
_SHARES = {None: 14, _rare_kept_game: 6, _new_game: 4, _long_game: 1}
