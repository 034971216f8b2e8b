"""The test of the campaign itself: plant each mistake in the oracle, and time the search for it."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Any

from fuzz.campaign.campaign import Campaign
from fuzz.campaign.drawn_games import draw_games
from fuzz.campaign.schedule import referee_schedule
from fuzz.campaign.workers import Task, Workers
from fuzz.referee.judges import Judges
from oracle.game import Game
from oracle.variants.variant import Variant
from vasyuki import VasyukiError


@dataclass(frozen=True)
class Trial:
    mistake: Variant
    seconds: float
    game: Game | None
    """The shrunk game; None if the time ran out."""
    compared: int
    violations: int


def search_for(mistake: Variant, seed: int, seconds: float) -> Trial:
    """A campaign from nothing, in this process. It is handed the oracle and no more."""
    campaign = Campaign(
        Judges(mistake.oracle), referee_schedule(), seed, seconds, None, draw_games, stop_at_first=True
    )
    campaign.run(Workers(_at_once, 1), Event())
    games = [each.difference.game for each in campaign.findings() if each.difference.is_in_game]
    coverage = campaign.coverage
    return Trial(
        mistake,
        campaign.first_found or seconds,
        games[0] if games else None,
        coverage.compared,
        coverage.violations,
    )


def _at_once(work: Callable[[], Any]) -> "Future[Any]":
    future: Future[Any] = Future()
    future.set_result(work())
    return future


class SelfCheck:
    """Each search has one worker to itself, so its time is that of one core."""

    def __init__(self, mistakes: Sequence[Variant], seed: int, seconds: float) -> None:
        self.mistakes = mistakes
        self.seed = seed
        self.trials: list[Trial] = []
        self.failure: VasyukiError | None = None
        self._seconds = seconds

    def run(self, workers: Workers, stop: Event, tick: Callable[[], None] = lambda: None) -> None:
        searches = (partial(search_for, mistake, self.seed, self._seconds) for mistake in self.mistakes)
        tasks = (Task(search, self._seconds, self.trials.append) for search in searches)
        self.failure = workers.run(lambda: next(tasks, None), stop, tick)
        order = [mistake.name for mistake in self.mistakes]
        self.trials.sort(key=lambda trial: order.index(trial.mistake.name))
