"""A short, repeatable campaign, so that the test command fails for any one rule broken."""

from random import Random

from fuzz.comparison import Judges
from fuzz.coverage import Coverage
from fuzz.explorer import Explorer
from fuzz.steering import Outing
from oracle.notation import join_game


def test_the_judges_agree_on_every_neighbour():
    explorer, chance = Explorer(Judges(), Coverage()), Random(1)
    for _ in range(600):
        explorer.explore(Outing.drawn(chance))
        assert [join_game(game) for game in explorer.coverage.examples.values()] == []
    assert explorer.coverage.violations > 300_000
