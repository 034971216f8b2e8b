"""The games and positions that the benchmarks and the tests share."""

import json
import random
from pathlib import Path

import chess
import chess.pgn

from oracle.game import Game
from oracle.notation import Record

CASES = json.loads(Path(__file__).with_name("cases.json").read_bytes())
"""These are 91 model-labelled games, each with its official output."""

PERFT = {
    "initial": ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", [20, 400, 8902]),
    "kiwipete": ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", [48, 2039, 97862]),
    "en-passant-pins": ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", [14, 191, 2812, 43238]),
    "promotions": ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", [6, 264, 9467]),
    "promotions-mirrored": ("r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ -", [6, 264, 9467]),
    "promotion-by-capture": ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", [44, 1486, 62379]),
    "middle-game": ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", [46, 2079, 89890]),
}
"""These are the standard positions, with the number of legal move sequences of each length."""


def text_of(moves):
    """Return the contest text of python-chess moves, and the board that they lead to."""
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
