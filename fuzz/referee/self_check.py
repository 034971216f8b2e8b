"""The test of the campaign itself: plant each mistake in the oracle, and time the search for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from threading import Event

from fuzz.campaign.campaign import Campaign
from fuzz.campaign.workers import IN_THIS_PROCESS, Task, Workers
from fuzz.referee.subject import RefereeSubject
from fuzz.referee.sweep import records_compared
from oracle.game import Game
from oracle.variants.variant import Variant
from vasyuki import VasyukiError


@dataclass(frozen=True)
class SearchResult:
    mistake: Variant
    seconds: float
    game: Game | None
    """This is the shrunk game, or None if the time ran out."""
    compared: int
    violations: int


def search_for(mistake: Variant, seed: int, seconds: float) -> SearchResult:
    """Run a campaign from nothing in this process. It is given the mistake's oracle, and not its witness."""
    subject = RefereeSubject(mistake.oracle)
    campaign = Campaign(subject, subject.schedule(), seed, seconds, stops_at_first=True)
    campaign.run(IN_THIS_PROCESS)
    games = (found.difference.game for found in campaign.discoveries() if found.difference.is_in_game)
    verdicts = records_compared(campaign.coverage)
    seconds = campaign.seconds_to_first_find or seconds
    return SearchResult(mistake, seconds, next(games, None), sum(verdicts), sum(verdicts[1:]))


class SelfCheck:
    """Each search has one worker to itself, so its time is that of one core."""

    def __init__(self, mistakes: Sequence[Variant], seed: int, seconds: float) -> None:
        self.mistakes = mistakes
        self.seed = seed
        self.results: list[SearchResult] = []
        self.failure: VasyukiError | None = None
        self._seconds = seconds

    def run(self, workers: Workers, stop: Event, tick: Callable[[], None] = lambda: None) -> None:
        searches = (partial(search_for, mistake, self.seed, self._seconds) for mistake in self.mistakes)
        tasks = (Task(search, self._seconds, self.results.append) for search in searches)
        self.failure = workers.run(lambda: next(tasks, None), stop, tick)
        order = [mistake.name for mistake in self.mistakes]
        self.results.sort(key=lambda result: order.index(result.mistake.name))
