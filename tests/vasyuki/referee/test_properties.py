import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oracle
import vasyuki
from fuzz.strategies import games
from oracle.game import Game

pytestmark = pytest.mark.slow
LOOK_ALIKES = {"К": "КK", "р": "рp", "С": "СC", "a": "aаA", "c": "cс", "e": "eеE", "b": "bB", "0": "0OО"}
SIGNS = {"-": ["-", "–", "—", "−", " - "], ":": [":", "x", "х", "×", " : "], "+": ["+", "++"], "X": "X#xХх×"}


def respelled(text, rng):
    numbered = rng.random() < 0.8
    parts = [rng.choice(["", "Партия 3, без ладьи a1\n", "\n\n"])]
    for ply, word in enumerate(map(str, Game.read(text))):
        if numbered and ply % 2 == 0:
            parts.append(f"{ply // 2 + 1}." + rng.choice(["", " ", "\n"]))
        elif numbered:
            parts.append(rng.choice(["", "", f"...\n{ply // 2 + 1}. ... ", f"{ply // 2 + 1}…"]))
        word = re.sub("(?<=[18])(?=[КСЛФ])", rng.choice(["", "="]), word)
        parts += [rng.choice((LOOK_ALIKES | SIGNS).get(sign, sign)) for sign in word]
        parts += [
            rng.choice(["", "", "!", "?!", ",", "."]),
            rng.choice([" ", "\t", "\xa0", "\n", "\r\n  "]),
        ]
    return "".join(parts) + rng.choice(["", "1-0", "0-1", "и белые выиграли."])


@settings(max_examples=500)
@given(games())
def test_the_referee_agrees_with_the_oracle(text):
    assert vasyuki.judge(text, strict=True).output == oracle.judge(text).output


@settings(max_examples=200)
@given(games().filter(bool), st.randoms(use_true_random=True))
def test_a_respelled_game_gives_the_same_verdict(text, rng):
    assert vasyuki.judge(respelled(text, rng)) == vasyuki.judge(text)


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
