from random import Random

import pytest

from fuzz.referee.classifier import REQUIRED, SITUATIONS, situations_of
from fuzz.referee.records import LegalGame
from fuzz.search.staging import staged
from fuzz.situations.family import FAMILIES, Illegal, Need
from oracle import Oracle
from oracle.game import Game


def named(moves):
    *start, last = Game.of_words(moves.split())
    return list(map(str, situations_of(LegalGame(start), last)))


@pytest.mark.parametrize(
    ("moves", "situation"),
    [
        ("Сf1-d3", "white: bishop going north-west jumps a piece on the only square of its path"),
        ("e2-e4 Кg8-g6", "black: knight goes 2 south"),
        ("Крg1-f3", "white: knight is named as a king and moves as a knight"),
        ("e2-e3 a7-a6 e3-e5", "white: pawn makes a double step from its rank 3, reached by steps"),
        (
            "e2-e4 a7-a6 e4-e5 d7-d5 a2-a3 a6-a5 e5:d6",
            "white: en passant too late, after a pawn step by each side",
        ),
        ("e2-e4 d7-d6 e4-e5 d6-d5 e5:d6", "white: en passant on a pawn that has just come one square down"),
        ("Кg1-f3 a7-a6 0-0", "white: short castling blocked only on the f-file by an own piece"),
        ("e2-e4 f7-f6 Фd1-h5+", "white: check by a queen from the south-east"),
        ("e2-e4 f7-f6 Фd1:h5", "white: queen move breaks rule 6 and rule 7"),
    ],
)
def test_the_most_particular_situation_comes_first(moves, situation):
    assert named(moves)[0] == situation


def test_a_record_with_two_faults_shows_neither():
    # The bishop is blocked twice over, so a judge that missed one blocker would still refuse it.
    assert named("d2-d3 a7-a6 Сf1-c4") == ["white: violation from move 2 on"]


def test_each_situation_reads_differently():
    assert len(set(map(str, SITUATIONS))) == len(SITUATIONS)


def test_what_is_required_has_a_scene():
    assert [str(each) for each in REQUIRED if not each.family.scene] == []


@pytest.mark.slow
@pytest.mark.parametrize("family", [each for each in FAMILIES if each.scene], ids=lambda each: each.template)
def test_a_scene_reaches_its_situation_for_each_side(family):
    rng = Random(1)
    for situation in min(family.members, key=lambda trait: trait[0].need):
        game, record = next(filter(None, (staged(situation, rng) for _ in range(300))))
        verdict = Oracle().judge_game(game.then(record))
        assert bool(verdict.rule) == isinstance(situation.theme, Illegal)
        assert Oracle().judge_game(game.then()).rule == 0
        assert game.board.turn == situation.colour
        assert situation.need != Need.RULED_OUT
