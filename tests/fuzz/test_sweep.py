"""A short, repeatable campaign, so that the test command fails for any one rule broken."""

import pytest

from fuzz.referee.judges import Judges
from fuzz.search.coverage import Coverage
from fuzz.search.sweep import Search


@pytest.mark.slow
def test_the_judges_agree_on_every_record_tried():
    search = Search(Judges(), Coverage(), 1)
    for _ in range(300):
        search.step()
        assert [str(each.game) for each in search.coverage.examples.values()] == []
    assert search.coverage.violations > 300_000
