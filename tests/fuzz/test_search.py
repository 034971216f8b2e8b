"""One repeatable search, and all that it must have reached."""

from random import Random

import pytest

from fuzz.comparison import Judges
from fuzz.corpus import Corpus, file_name
from fuzz.coverage import Coverage
from fuzz.explorer import Explorer
from fuzz.scenes import AIMS
from fuzz.situations import SITUATIONS
from fuzz.steering import Outing
from fuzz.trail import LONGEST, deciding_ply
from oracle.mistakes import MISTAKES
from oracle.notation import join_game
from oracle.survey import differing_outputs

pytestmark = pytest.mark.xdist_group("search")


@pytest.fixture(scope="module")
def coverage():
    explorer, chance = Explorer(Judges(), Coverage()), Random(2)
    for _ in range(1500):
        explorer.explore(Outing.drawn(chance))
    return explorer.coverage


def test_it_reaches_nearly_every_situation_and_no_unlisted_one(coverage):
    assert set(coverage.seen) <= set(SITUATIONS)
    assert len(coverage.seen) > 0.96 * len(SITUATIONS)
    assert len(AIMS.keys() - coverage.seen.keys()) < 0.02 * len(AIMS)


def test_no_message_makes_up_half(coverage):
    assert all(0 < coverage.verdicts[rule] < coverage.violations / 2 for rule in range(1, 9))


def test_its_corpus_exposes_every_planted_mistake(coverage, tmp_path):
    Corpus(tmp_path).keep(coverage.games)
    hidden = list(MISTAKES)
    for game in Corpus(tmp_path).games:
        exposed = differing_outputs(join_game(game), hidden)
        hidden = [mistake for mistake in hidden if mistake.name not in exposed]
    assert [mistake.name for mistake in hidden] == []


def test_it_keeps_long_games_and_moves_after_a_violation(coverage):
    games = coverage.games.values()
    assert max(map(len, games)) in (LONGEST - 1, LONGEST)
    assert sum(deciding_ply(game) < len(game) - 1 for game in games) > 100


def test_a_replayed_game_is_in_the_situation_that_it_was_kept_for(coverage):
    for name, game in list(coverage.games.items())[::5]:
        explorer = Explorer(Judges(), Coverage())
        explorer.replay(game)
        assert explorer.coverage.games[name] == game


def test_each_situation_has_a_file_name_of_its_own():
    assert len(set(map(file_name, SITUATIONS))) == len(SITUATIONS)
