"""Where a search goes next: toward the situations seen least."""

from random import Random

from fuzz.generation.legal_game import LegalGame, legal_start
from fuzz.generation.random_play import STYLES, capture, play_randomly, random_move
from fuzz.generation.scenes import SCENES, staged_game
from fuzz.search.coverage import Coverage
from oracle.game import MOST_PLIES

_USUAL_PLIES = 40
_KEPT_GAMES_COMPARED = 12
_FAILED_SCENE_COUNTS = 0.25
"""As so much of a success, or a scene that cannot succeed would take all the time."""


def next_start(coverage: Coverage, rng: Random) -> LegalGame | None:
    """The legal game at whose end the next sweeps begin."""
    return rng.choices(list(_SHARES), list(_SHARES.values()))[0](coverage, rng)


def _rarest_scene(coverage: Coverage, rng: Random) -> LegalGame | None:
    seen, attempts = coverage.seen, coverage.attempts
    situation = min(
        SCENES, key=lambda each: seen[each] + attempts[each] * _FAILED_SCENE_COUNTS + rng.random()
    )
    attempts[situation] += 1
    return staged_game(situation, rng)


def _rare_kept_game(coverage: Coverage, rng: Random) -> LegalGame | None:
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


_SHARES = {_rarest_scene: 11, _rare_kept_game: 8, _new_game: 5, _long_game: 1}
