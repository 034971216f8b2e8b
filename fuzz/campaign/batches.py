"""The work that a worker is given. A batch carries all that it needs, so any machine can run it."""

import time
from dataclasses import dataclass

from fuzz.search.coverage import Coverage
from fuzz.search.sweep import Search
from fuzz.shrinking import shrink_game
from fuzz.subjects.causes import Cause, Disagreement
from fuzz.subjects.referee import Judges
from oracle.game import Game

STEPS = 60
"""Of the search, in one batch: about a second's work."""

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


def batch_seed(seed: int, index: int) -> int:
    """Not their sum, or tonight's campaign would repeat the batches of one with a nearby seed."""
    return seed << 32 | index


def run_batch(batch: Batch) -> Coverage:
    """What is new since `batch.known`."""
    deadline = time.monotonic() + batch.seconds
    coverage = batch.known.copy()
    search = Search(batch.judges, coverage, batch.seed)
    for index in range(len(batch.stored) or STEPS):
        if time.monotonic() > deadline or (batch.stop_at_first and coverage.examples):
            break
        if batch.stored:
            search.replay(batch.stored[index])
            coverage.replayed += 1
        else:
            search.step()
    return coverage.since(batch.known)


def shrink_disagreement(judges: Judges, cause: Cause, game: Game) -> tuple[Cause, Game]:
    """The smallest game on the same topic, and its cause: the special move may turn out not to matter."""
    first = judges.examine(game)
    if first is None:
        return cause, game

    def same_topic(candidate: Game) -> bool:
        found = judges.examine(candidate)
        return found is not None and in_general(found.cause) == in_general(first.cause)

    last = judges.examine(shrink_game(first.game, same_topic, SHRINK_SECONDS)) or first
    return last.cause, last.game


def in_general(cause: Cause) -> Cause:
    return Disagreement(cause.topic) if isinstance(cause, Disagreement) else cause
