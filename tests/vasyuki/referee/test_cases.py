import pickle

import pytest

import vasyuki
from benchmarks.games import CASES


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_official_output(case):
    assert vasyuki.judge(case["input"]).output == case["output"]
    assert vasyuki.judge(case["input"], strict=True).output == case["output"]


def test_a_violation_is_a_value():
    text = "1. e2-e4 e7-e5\n2. Сf1-c4 a7-a6\n3. Сc4-f7\n"
    verdict = vasyuki.judge(text)
    violation = verdict.violation
    assert violation.rule is vasyuki.Rule.CAPTURE_NOT_MARKED
    assert violation.other_rules == (vasyuki.Rule.CHECK_NOT_MARKED,)
    assert (violation.move_number, violation.colour, str(violation.record)) == (3, "white", "Сc4-f7")
    assert str(violation.position) == vasyuki.judge("1. e2-e4 e7-e5 2. Сf1-c4 a7-a6").output
    assert pickle.loads(pickle.dumps(verdict)) == verdict
    assert len({verdict, vasyuki.judge(text), vasyuki.judge(text.replace("-f7", "-f7+"))}) == 2
    with pytest.raises(AttributeError):
        verdict.output = ""


def test_a_legal_game_has_no_violation():
    assert vasyuki.judge("1. e2-e4").violation is None


def test_blacks_violation_names_black():
    assert vasyuki.judge("1. e2-e4 e2-e4").violation.colour == "black"


def test_a_game_over_two_hundred_moves_is_judged():
    shuffles = ["Кg1-f3 Кg8-f6", "Кf3-g1 Кf6-g8"] * 150
    text = "".join(f"{number}. {moves}\n" for number, moves in enumerate([*shuffles, "e2-e5"], start=1))
    assert vasyuki.judge(text).output == "Ход белых #301. Ход невозможен.\n"
