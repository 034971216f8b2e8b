"""Hypothesis's share of a campaign: games from the public strategies, as text through both judges."""

import os
from collections.abc import Iterator
from contextlib import suppress

import hypothesis
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from fuzz.referee.judges import Judges
from fuzz.referee.respelling import respelled
from fuzz.search.coverage import Coverage
from fuzz.strategies import SPELLINGS, records, respelled_games
from fuzz.subjects.subject import Subject
from oracle.game import Game

_EXAMPLES = 15
"""Of each of the two kinds, in one step. A run starts with the simplest, so it must not be much shorter."""

_MOST_CALLS = 400
"""In one run, its shrinking included."""


@st.composite
def _any_records(draw: st.DrawFn) -> tuple[str, str]:
    """The reader needs no legal game, and here castling, promotion and marks are as common as other moves.

    Each record is drawn together with its spelling, so that shrinking can drop one and leave the others.
    """
    pairs = draw(st.lists(st.tuples(records(), SPELLINGS), min_size=4))
    game = Game(record for record, _ in pairs)
    return str(game), respelled(game, draw(SPELLINGS), [spelling for _, spelling in pairs])


class _Misread(Exception):
    """Raised so that Hypothesis shrinks the typed text, which the chess shrinker knows nothing of."""


def draw_games(subject: Subject, coverage: Coverage, seed: int) -> Iterator[None]:
    assert isinstance(subject, Judges)
    # Left alone, Hypothesis writes caches into the user's current folder.
    set_hypothesis_home_dir(os.devnull)
    known, calls = set(coverage.examples), iter(range(_MOST_CALLS))

    def compare(texts: tuple[str, str]) -> None:
        if next(calls, None) is not None:
            coverage.whole_games["hypothesis"] += 1
            game = Game.read(texts[0])
            coverage.note(subject.first_difference(game))
            if (found := coverage.note(subject.examine_typed(game, texts[1]))) and found.cause not in known:
                raise _Misread

    for texts, examples in ((_any_records(), 2 * _EXAMPLES), (respelled_games(), _EXAMPLES)):
        settings = hypothesis.settings(
            max_examples=examples,
            phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
            database=None,
            deadline=None,
            derandomize=False,
            verbosity=hypothesis.Verbosity.quiet,
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        # Once the calls are spent the example passes, which Hypothesis takes for flakiness.
        with suppress(_Misread, hypothesis.errors.Flaky):
            hypothesis.seed(seed)(settings(hypothesis.given(texts)(compare)))()
        yield
