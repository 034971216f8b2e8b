from random import Random

import chess
import pytest

import oracle
from fuzz.shrinking import shrink
from fuzz.trail import Trail, legal_start
from fuzz.wandering import wander
from oracle.notation import join_game


def holds_en_passant(game):
    board = chess.Board()
    for move in legal_start(game).board.move_stack:
        if board.is_en_passant(move):
            return True
        board.push(move)
    return False


def long_game(manner, predicate, seed):
    chance = Random(seed)
    while True:
        trail = Trail()
        wander(trail, 20, "uniform", chance)
        wander(trail, 50, manner, chance)
        if predicate(tuple(trail.words)):
            return tuple(trail.words)


@pytest.mark.parametrize("seed", range(5))
def test_en_passant_needs_five_plies(seed):
    game = shrink(long_game("pawns", holds_en_passant, seed), holds_en_passant)
    assert holds_en_passant(game)
    assert len(game) == 5


def test_a_violation_loses_its_start_and_its_sequel():
    def is_impossible(game):
        return oracle.judge(join_game(game)).rule == 1

    game = (*long_game("uniform", bool, 1), "Лa1-b2", "e2-e4", "e7-e5")
    assert shrink(game, is_impossible) == ("Лa1-b2",)


def test_with_no_time_the_game_comes_back_whole():
    game = long_game("uniform", bool, 1)
    assert shrink(game, bool, seconds=-1) == game
