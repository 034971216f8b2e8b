import pytest

from tests.support.positions import broken, perft
from vasyuki.referee.position import Position

CASTLERS = "4k3/8/8/8/8/8/8/R3K2R w KQ -"


@pytest.mark.parametrize(
    ("fen", "word", "rules"),
    [
        (CASTLERS, "0-0", []),
        (CASTLERS, "0-0-0+", [8]),
        (CASTLERS, "Крe1-g1", [1]),
        ("3k4/8/8/8/8/8/8/R3K3 w Q -", "0-0-0", [6]),
        ("8/8/8/8/8/8/8/R3K2k w Q -", "0-0-0+", []),
        # The castled rook shields the king, so it left a check but did not land in one.
        ("4k3/8/8/8/8/8/8/r3K2R w K -", "0-0", [3]),
        ("4k1r1/8/8/8/8/8/8/4K2R w - -", "0-0", [2, 3]),
        ("1r2k3/8/8/8/8/8/8/R3K3 w Q -", "0-0-0", []),
        ("4k3/8/8/8/8/8/8/4K2r w - -", "0-0", [3]),
        ("7k/8/8/KPp4r/8/8/8/8 w - c6", "b5:c6", [2]),
        ("8/8/8/RPp4k/8/8/8/K7 w - c6", "b5-c6", [5, 6]),
        ("7k/3b4/8/1Pp5/K7/8/8/8 w - c6", "b5:c6", []),
        ("7k/8/8/1Pp5/8/8/8/K7 w - -", "b5:c6", [1]),
        ("8/4P3/8/8/8/4k3/8/K7 w - -", "e7-e8Л+", []),
        ("8/4P3/8/8/8/4k3/8/K7 w - -", "e7-e8С+", [8]),
        ("3r3k/r3P2K/8/8/8/8/8/8 w - -", "e7-d8", [2, 4, 5]),
        ("7k/R7/8/8/8/8/8/K7 w - -", "Лa7-a8Ф+", [1]),
    ],
)
def test_every_rule_that_a_record_breaks(fen, word, rules):
    assert broken(fen, word) == rules


def test_perft_from_the_start():
    assert [perft(Position(), depth) for depth in (1, 2, 3)] == [20, 400, 8902]
