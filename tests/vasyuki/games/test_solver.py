import tracemalloc
from itertools import permutations, product

import pytest

from benchmarks.solver import games, made_up_words
from vasyuki.games.bulls import search, solver, strategy
from vasyuki.games.bulls.rules import ADVANCED, CLASSIC, MASTERMIND, BullsAndCows
from vasyuki.games.bulls.solver import Solver
from vasyuki.games.bulls.words import word_variant

pytestmark = pytest.mark.slow


def game_lengths(variant, secrets=None):
    return list(games(Solver.start(variant), secrets or variant.codes, seconds=[]))


@pytest.mark.parametrize(
    ("variant", "expected"), [(CLASSIC, (5040, 26274, 7)), (MASTERMIND, (1296, 5626, 5))]
)
def test_a_stored_strategy_is_optimal_over_every_secret(variant, expected):
    lengths = game_lengths(variant)
    assert (len(lengths), sum(lengths), max(lengths)) == expected


def test_the_search_finds_the_stored_mastermind_strategy():
    found = search.find_strategy(MASTERMIND, search.WIDTHS["mastermind"])
    assert strategy.serialise(found) == strategy.location("mastermind").read_bytes()


def test_the_search_reports_a_turn_limit_that_it_cannot_meet():
    with pytest.raises(ValueError, match="2 turns"):
        search.find_strategy(MASTERMIND, (1, 1))


def test_advanced_stays_under_its_mean_on_a_sample():
    lengths = game_lengths(ADVANCED, ADVANCED.codes[::101])
    assert sum(lengths) / len(lengths) < 5.6


@pytest.mark.parametrize(
    "words",
    [
        ["кот"],
        list("абвгдежз"),
        [letter + "очка" for letter in "бдкмнпт"],
        ["".join(letters) for letters in permutations("abcde")],
    ],
    ids=["one word", "one letter", "rhymes", "anagrams"],
)
@pytest.mark.parametrize("comparisons", [1, solver.COMPARISONS])
def test_every_word_is_found_however_little_work_is_allowed(words, comparisons, monkeypatch):
    monkeypatch.setattr(solver, "COMPARISONS", comparisons)
    lengths = game_lengths(word_variant("\n".join(words)))
    assert len(lengths) == len(words) >= max(lengths)


def test_every_word_of_a_long_list_is_found():
    assert len(game_lengths(made_up_words(5000))) == 5000


def test_a_huge_list_needs_no_table_of_all_pairs():
    variant = word_variant("\n".join(map("".join, product("abcdefghij", repeat=5))))
    tracemalloc.start()
    try:
        lengths = game_lengths(variant, ["badge"])
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(lengths) == 1
    assert peak < 50 * 2**20


def test_replies_that_no_code_fits_leave_no_solver():
    start = Solver.start(CLASSIC)
    assert start.after(BullsAndCows(0, 0)).after(BullsAndCows(0, 0)) is None
    # Its number in a table is that of one bull.
    assert start.after(BullsAndCows(0, 5)) is None
