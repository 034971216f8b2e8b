from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vasyuki.cli.terminal import read_numbers
from vasyuki.games.tictactoe import add_cross, draw, is_solved, new_field


@st.composite
def fields(choose):
    size = choose(st.integers(4, 9))
    field = new_field(size, choose(st.sampled_from([1, 2])))
    cells = st.tuples(st.integers(0, size - 1), st.integers(0, len(field) - 1), st.sampled_from("XO"))
    for x, y, mark in choose(st.lists(cells, min_size=size, max_size=size * len(field))):
        field[y][x] = mark
    return field


def has_line_by_brute_force(field):
    """Try every three equal marks: they are a line if two equal steps of a king join them."""
    for mark in "XO":
        cells = [complex(x, y) for y, row in enumerate(field) for x, cell in enumerate(row) if cell == mark]
        if any(b - a == c - b and abs(b - a) < 2 for a, b, c in combinations(cells, 3)):
            return True
    return False


@settings(max_examples=300)
@given(fields())
def test_the_win_test_agrees_with_brute_force(field):
    assert is_solved(field) == has_line_by_brute_force(field)


@pytest.mark.parametrize(
    ("rows", "solved"),
    [
        ([" XXX"], True),
        (["XX X"], False),
        (["XOX "], False),
        (["    ", "   O", "   O", "   O"], True),
        (["    ", " X  ", "  X ", "   X"], True),
        (["   X", "  X ", " X  ", "    "], True),
        (["  XX", "X   ", "    ", "    "], False),
        ([" X  ", "  X ", "    ", "X   "], False),
    ],
)
def test_lines_reach_the_edges_and_do_not_wrap(rows, solved):
    assert is_solved([list(row) for row in rows]) is solved


def test_a_mark_goes_only_into_an_empty_cell_of_the_field():
    field = new_field(5, 1)
    assert [add_cross(field, x) for x in (2, 4, 2, 0, 6)] == [True, True, False, False, False]
    assert draw(field) == "+-+-+-+-+-+\n| |X| |X| |\n+-+-+-+-+-+\n 1 2 3 4 5"


@pytest.mark.parametrize("text", ["", "1", "1 2 3", "-1 2", "1_0 2", "² 1", "1.5 2", "1 " + "9" * 5000])
def test_only_plain_numbers_are_read(text):
    assert read_numbers(text, 2) is None
