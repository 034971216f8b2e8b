"""A search for a game on which a solution is wrong."""

import time
from collections.abc import Callable, Iterator
from itertools import islice

from fuzz.search.coverage import Coverage
from fuzz.search.sweep import Search
from fuzz.subjects.referee import Judges
from oracle.game import Game
from oracle.variants.mistakes import MISTAKES
from oracle.variants.rivals import RIVALS
from vasyuki.authoring.generate.candidates import as_test, confirmed_answer
from vasyuki.authoring.solutions.diagnosis import is_disputed
from vasyuki.authoring.solutions.tester import Failure, Tester

SHRINK_SECONDS = 10
_STEPS_A_ROUND, _GAMES_A_ROUND = 4, 48
_BATCH_SECONDS, _MOST_RUNS_A_JOB = 0.3, 16
_EVERY_LETTER = Game.read("1. Кg1-f3 Кb8-c6\n2. e2-e4 d7-d6\n3. Фd1-e2 Сc8-g4\n4. Крe1-d1 Лa8-b8")


def stress(
    tester: Tester, seconds: float, seed: int, disputed: bool, show: Callable[[float], None]
) -> tuple[int, Failure | None]:
    """How many games were tried, and the failure that ended the search."""
    started = time.monotonic()
    games = (game for game in _games(seed) if disputed or not is_disputed(game))
    tried, size = 0, tester.jobs
    while tried == 0 or time.monotonic() - started < seconds:
        show((time.monotonic() - started) / seconds)
        cases = [tester.case(game) for game in islice(games, size)]
        runs = tester.run(cases)
        for case, run in zip(cases, runs, strict=True):
            tried += 1
            if not case.is_passed_by(run):
                return tried, _shrunk(tester, Failure(case, run), disputed)
        # Batches stay short, so that a slow solution neither overruns the time nor runs on after a failure.
        slowest = max(run.seconds for run in runs)
        size = tester.jobs * max(1, min(_MOST_RUNS_A_JOB, int(_BATCH_SECONDS / (slowest + 0.001))))
    return tried, None


def _games(seed: int) -> Iterator[Game]:
    """The games that show each known mistake, shortest first, and then the rarest that the search finds."""
    known = dict.fromkeys(variant.witness for variant in (*MISTAKES, *RIVALS))
    yield from sorted(known, key=lambda game: (not game, len(game)))
    coverage = Coverage()
    search = Search(Judges(), coverage, seed)
    used: set[Game] = set()
    while True:
        for _ in range(_STEPS_A_ROUND):
            search.step()
        by_rarity = (coverage.games[each] for each in sorted(coverage.games, key=coverage.seen.__getitem__))
        fresh = [game for game in dict.fromkeys(by_rarity) if game not in used][:_GAMES_A_ROUND]
        used.update(fresh)
        yield from (as_test(game, search.rng) for game in fresh)
        if len(fresh) < _GAMES_A_ROUND:
            # The search then finds another game for each situation.
            coverage.games.clear()
            used.clear()


def _shrunk(tester: Tester, failure: Failure, disputed: bool) -> Failure:
    # The solution is blamed only on an answer that both judges give.
    confirmed_answer(failure.case.game)
    if not failure.case.text.isascii():
        probe = tester.case(_EVERY_LETTER)
        tester.rule_out_encoding([failure.case, probe], [failure.run, *tester.run([probe])])
    return tester.diagnose(tester.shortest(failure, SHRINK_SECONDS, disputed))
