import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vasyuki.games.bulls.rules import ADVANCED, CLASSIC, MASTERMIND, BullsAndCows
from vasyuki.games.bulls.scoring import Scorer
from vasyuki.games.bulls.words import word_variant

seeded = settings(max_examples=200)


def score_by_crossing_out(guess, secret):
    unmatched = [
        (guessed, hidden) for guessed, hidden in zip(guess, secret, strict=True) if guessed != hidden
    ]
    left = [hidden for _, hidden in unmatched]
    for guessed, _ in unmatched:
        if guessed in left:
            left.remove(guessed)
    return len(guess) - len(unmatched), len(unmatched) - len(left)


@st.composite
def word_lists(choose):
    length = choose(st.integers(1, 30))
    return choose(st.lists(st.text("abяё語", min_size=length, max_size=length), min_size=1, max_size=6))


def some_codes(variant):
    return st.lists(st.sampled_from(variant.codes), min_size=1, max_size=6)


@seeded
@given(st.one_of(word_lists(), some_codes(CLASSIC), some_codes(MASTERMIND), some_codes(ADVANCED)))
def test_both_scorers_agree_with_crossing_out(codes):
    scorer = Scorer(codes)
    secrets = codes[:3]
    table = scorer.table(np.arange(len(codes)), np.arange(len(secrets)))
    for guess, row in zip(codes, table.tolist(), strict=True):
        expected = [score_by_crossing_out(guess, secret) for secret in secrets]
        assert [scorer.reply(number) for number in row] == expected
        assert [MASTERMIND.score(guess, secret) for secret in secrets] == expected


@seeded
@given(st.text("0123456789", min_size=4, max_size=4), st.sampled_from(CLASSIC.codes))
def test_classic_scoring_agrees_with_comparing_every_pair_of_places(guess, secret):
    same_place = [i == j for i in range(4) for j in range(4) if guess[i] == secret[j]]
    assert CLASSIC.score(guess, secret) == (same_place.count(True), same_place.count(False))


@pytest.mark.parametrize(
    ("guess", "secret", "reply"),
    [("1234", "8215", (1, 1)), ("1111", "6154", (1, 3)), ("2310", "3219", (1, 2))],
)
def test_the_statements_examples(guess, secret, reply):
    assert CLASSIC.score(guess, secret) == reply


def test_a_peg_or_a_letter_is_matched_once():
    assert MASTERMIND.score("1111", "6154") == (1, 0)
    assert word_variant("папка\nкапля").score("папка", "капля") == (2, 1)


def test_the_computer_hides_no_leading_zero():
    assert (len(CLASSIC.codes), len(CLASSIC.secrets), min(CLASSIC.secrets)) == (5040, 4536, "1023")


def test_the_allowed_replies_are_those_that_occur():
    occurring = {MASTERMIND.score("1234", secret) for secret in MASTERMIND.codes}
    replies = {BullsAndCows(bulls, cows) for bulls in range(6) for cows in range(6)}
    assert set(filter(MASTERMIND.allows_reply, replies)) == occurring
