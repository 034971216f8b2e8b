"""The work that a worker is given. A batch carries all that it needs, so any machine can run it."""

import os
import time
from dataclasses import dataclass

import hypothesis
from hypothesis import strategies
from hypothesis.configuration import set_hypothesis_home_dir

from fuzz.comparison import Cause, Judges
from fuzz.coverage import Coverage
from fuzz.explorer import Explorer
from fuzz.shrinking import shrink
from fuzz.steering import ORIGINS, Outing
from fuzz.trail import Game
from fuzz.wandering import MANNERS

OUTINGS = 60
"""In one batch: about a second's work."""

SHRINK_SECONDS = 5


@dataclass(frozen=True)
class Batch:
    judges: Judges
    known: Coverage
    seed: int
    seconds: float
    stored: tuple[Game, ...] = ()
    """Games to replay, in place of a search."""
    stop_at_first: bool = False


@dataclass(frozen=True)
class Harvest:
    coverage: Coverage
    """What is new since `Batch.known`."""
    replayed: int


def batch_seed(seed: int, index: int) -> int:
    """Not their sum, or tonight's campaign would repeat the batches of one with a nearby seed."""
    return seed << 32 | index


def run_batch(batch: Batch) -> Harvest:
    deadline = time.monotonic() + batch.seconds
    coverage = batch.known.copy()
    explorer = Explorer(batch.judges, coverage)

    def is_over() -> bool:
        return time.monotonic() > deadline or (batch.stop_at_first and bool(coverage.examples))

    replayed = 0
    while replayed < len(batch.stored) and not is_over():
        explorer.replay(batch.stored[replayed])
        replayed += 1

    # Left alone, Hypothesis writes caches into the user's current folder.
    set_hypothesis_home_dir(os.devnull)

    # Nothing here raises for a finding, or Hypothesis would stop generating.
    @hypothesis.seed(batch.seed)
    @hypothesis.settings(
        max_examples=OUTINGS,
        phases=[hypothesis.Phase.generate],
        database=None,
        deadline=None,
        derandomize=False,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(_outings(batch.seed))
    def search(outing: Outing) -> None:
        if not is_over():
            explorer.explore(outing)

    if not batch.stored:
        search()
    return Harvest(coverage.since(batch.known), replayed)


def _outings(salt: int) -> strategies.SearchStrategy[Outing]:
    # Hypothesis favours small and round numbers, which unsalted would repeat games from batch to batch.
    seeds = strategies.integers(0, 2**64 - 1).map(lambda number: salt << 64 | number)
    origins, manners = strategies.sampled_from(ORIGINS), strategies.sampled_from(list(MANNERS))
    return strategies.builds(Outing, origins, manners, strategies.integers(0, 40), seeds)


def shrink_disagreement(judges: Judges, cause: Cause, game: Game) -> tuple[Cause, Game]:
    """The smallest game on the same subject, and its cause: the special move may turn out not to matter."""

    def cause_in(candidate: Game) -> Cause | None:
        return None if judges.agreed(candidate) else judges.cause(judges.first_difference(candidate))

    def same_subject(candidate: Game) -> bool:
        found = cause_in(candidate)
        return found is not None and found.subject == cause.subject

    found = cause_in(game)
    if found is None:
        return cause, game
    cause = found
    game = shrink(judges.first_difference(game), same_subject, SHRINK_SECONDS)
    return cause_in(game) or cause, game
