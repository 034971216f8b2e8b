from random import Random

import chess
import pytest

import oracle
from fuzz.referee.records import LegalGame, legal_start
from fuzz.referee.shrinking import shrink_game
from fuzz.search.random_play import play_anything, play_randomly, race_pawns
from fuzz.shrinking import shrink
from oracle.game import Game


def holds_en_passant(game):
    board = chess.Board()
    for move in legal_start(game).board.move_stack:
        if board.is_en_passant(move):
            return True
        board.push(move)
    return False


def long_game(style, predicate, seed):
    rng = Random(seed)
    while True:
        game = LegalGame()
        play_randomly(game, 20, play_anything, rng)
        play_randomly(game, 50, style, rng)
        if predicate(game.then()):
            return game.then()


@pytest.mark.parametrize("seed", range(5))
def test_en_passant_needs_five_plies(seed):
    game = shrink_game(long_game(race_pawns, holds_en_passant, seed), holds_en_passant)
    assert holds_en_passant(game)
    assert len(game) == 5


def test_a_violation_loses_its_start_and_its_continuation():
    def is_impossible(words):
        assert all(isinstance(word, str) for word in words)
        return oracle.judge(str(Game.of_words(words))).rule == 1

    game = (*map(str, long_game(play_anything, bool, 1)), "Лa1-b2", "e2-e4", "e7-e5")
    assert shrink(game, is_impossible) == ("Лa1-b2",)


def test_with_no_time_the_game_comes_back_whole():
    game = long_game(play_anything, bool, 1)
    assert shrink_game(game, bool, seconds=-1) == game
