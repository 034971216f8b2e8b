"""One repeatable search, and all that it must have reached."""

import pytest

from fuzz.campaign.batches import stage_scenes
from fuzz.campaign.corpus import Corpus, file_name
from fuzz.referee.classifier import REQUIRED, SITUATIONS, STAGEABLE
from fuzz.referee.judges import Judges
from fuzz.referee.records import deciding_move
from fuzz.search.coverage import Coverage
from fuzz.search.sweep import Search
from fuzz.situations.family import Need
from oracle.game import MOST_PLIES
from oracle.variants.mistakes import MISTAKES
from oracle.variants.survey import differing_outputs

pytestmark = [pytest.mark.xdist_group("search"), pytest.mark.slow]


@pytest.fixture(scope="module")
def coverage():
    search = Search(Judges(), Coverage(), 2)
    list(
        stage_scenes([each for each in STAGEABLE if each.need < Need.OPTIONAL], Judges(), search.coverage, 1)
    )
    for _ in range(600):
        search.step()
    return search.coverage


def test_it_reaches_nearly_every_situation_and_no_unlisted_one(coverage):
    assert set(coverage.seen) <= set(SITUATIONS)
    assert len(coverage.seen) > 0.9 * len(SITUATIONS)
    assert sum(not each.is_met_by(coverage.seen) for each in REQUIRED) < 0.02 * len(REQUIRED)


def test_no_message_makes_up_half(coverage):
    assert all(0 < coverage.verdicts[rule] < coverage.violations / 2 for rule in range(1, 9))


def test_its_corpus_exposes_every_planted_mistake(coverage, tmp_path):
    Corpus(tmp_path).keep(coverage.games)
    hidden = list(MISTAKES)
    for game in Corpus(tmp_path).games:
        exposed = differing_outputs(game, hidden)
        hidden = [mistake for mistake in hidden if mistake not in exposed]
    assert [mistake.name for mistake in hidden] == []


def test_it_keeps_long_games_and_moves_after_a_violation(coverage):
    games = coverage.games.values()
    assert max(map(len, games)) in (MOST_PLIES - 1, MOST_PLIES)
    assert sum(len(deciding_move(game)[0].records) < len(game) - 1 for game in games) > 100


def test_a_replayed_game_is_in_the_situation_that_it_was_kept_for(coverage):
    for name, game in list(coverage.games.items())[::5]:
        search = Search(Judges(), Coverage(), 0)
        search.replay(game)
        assert search.coverage.games[name] == game


def test_each_situation_has_a_file_name_of_its_own():
    assert len(set(map(file_name, SITUATIONS))) == len(SITUATIONS)
