"""Games for tests and benchmarks, written by python-chess and the oracle."""

import random

import chess
import chess.pgn

from oracle.game import Game
from oracle.notation import Record


def text_of(moves):
    """The contest text of python-chess moves, and the board that they lead to."""
    board, records = chess.Board(), []
    for move in moves:
        records.append(Record.of(board, move))
        board.push(move)
    return str(Game(records)), board


def real_games(data_folder):
    with (data_folder / "pgn" / "games.pgn").open(encoding="utf-8") as file:
        while game := chess.pgn.read_game(file):
            assert not game.errors
            yield text_of(game.mainline_moves())


def random_games(count, seed, longest=160):
    rng = random.Random(seed)
    for _ in range(count):
        board = chess.Board()
        for _ in range(rng.randint(1, longest)):
            if moves := list(board.legal_moves):
                board.push(rng.choice(moves))
        yield text_of(board.move_stack)
