import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oracle
import vasyuki
from fuzz.strategies import games, respelled_games

pytestmark = pytest.mark.slow


@settings(max_examples=300)
@given(games())
def test_the_referee_agrees_with_the_oracle(text):
    assert vasyuki.judge(text, strict=True).output == oracle.judge(text).output


@settings(max_examples=200)
@given(respelled_games())
def test_a_respelled_game_gives_the_same_verdict(texts):
    exact, typed = texts
    assert vasyuki.judge(typed) == vasyuki.judge(exact)


FRAGMENTS = [
    "1.",
    "2.",
    "...",
    "e2-e4",
    "e7-e5",
    "Кg1",
    "-",
    ":",
    "f3",
    "0-0",
    "Ф",
    "+",
    "и",
    "1-0",
    "!",
    "\ufeff",
]
GAPS = [" ", " ", "\n", "\n", "\r", "\x1c", "\x85", "\u2028"]


@settings(max_examples=1500)
@given(st.text() | st.lists(st.sampled_from(FRAGMENTS + GAPS)).map("".join), st.booleans())
def test_any_text_gives_a_verdict_or_the_one_error(text, strict):
    try:
        output = vasyuki.judge(text, strict).output
    except vasyuki.UnreadableInput as error:
        assert error.line >= 1
        assert "\n" not in str(error)
    else:
        assert output.startswith("Ход ") or len(output) == 200
        if strict:
            assert output == oracle.judge(text.removeprefix("\ufeff")).output
