import re

import pytest

import vasyuki
from benchmarks.games import CASES
from vasyuki.referee.explanation import explain, reasons

GAMES = {case["id"]: case["input"] for case in CASES}


@pytest.mark.parametrize(
    ("case", "sentence"),
    [
        ("example-1-as-printed", "c1 holds a bishop, not a rook"),
        ("empty-source", "e3 is empty"),
        ("opponents-piece", "d2 holds the opponent's pawn"),
        ("own-piece-on-target", "d7 holds the player's own pawn"),
        ("move-to-same-square", "the move starts and ends on a1"),
        ("knight-goes-straight", "a knight cannot go from g1 to g3"),
        ("bishop-jumps", "the pawn on e2 is in the way"),
        ("pawn-captures-forward", "the pawn on e5 blocks the pawn"),
        ("en-passant-late", "d6 is empty"),
        ("promote-to-king", "never to a king"),
        ("king-retreats-along-check", "the bishop on b4 attacks the king on e1"),
        ("castle-short-into-check", "the bishop on c5 attacks the king on g1"),
        ("castle-king-away", "the king is not on e1"),
        ("castle-rook-captured", "no rook on h1"),
        ("castle-long-blocked-on-b8", "the knight on b8 stands between"),
        ("castle-long-king-returned", "the king has already moved"),
        ("castle-with-replacement-rook", "the rook on h1 has already moved"),
        ("castle-short-out-of-check", "in check from the bishop on b4"),
        ("castle-long-through-check", "the bishop on g4 attacks d1, which"),
        ("no-promotion-black", "the pawn reaches h1"),
        ("pawn-capture-with-dash", "the pawn on d5 is captured"),
        ("en-passant-with-dash", "the pawn on d5 is captured"),
        ("discovered-check-unmarked", "the bishop on b2 attacks the king on f6"),
        ("promotion-check-unmarked", "the queen on d8 attacks the king on e8"),
        ("pawn-push-with-colon", "nothing to capture on e3"),
        ("false-mate-on-blocked-line", "nothing attacks the king on e8"),
    ],
)
def test_the_reason(case, sentence):
    assert sentence in reasons(vasyuki.judge(GAMES[case]).violation)[0].sentence


def test_other_rules_and_the_board_before_the_move():
    lines = explain(vasyuki.judge(GAMES["capture-and-check-unmarked"])).splitlines()
    assert lines[0].startswith("Сc4-f7: the pawn on f7 is captured")
    assert lines[1].startswith("The move also breaks «Не указан шах или мат»: the bishop on f7 attacks")
    assert lines[7] == "4 ......БС....Бп.........."
    assert lines[-1] == "  a  b  c  d  e  f  g  h"


def test_russian_has_no_english_word():
    for text in GAMES.values():
        assert not re.search("[a-z]{2}", explain(vasyuki.judge(text), "ru"))
    assert "на c1 стоит слон, а не ладья" in explain(vasyuki.judge(GAMES["example-1-as-printed"]), "ru")
