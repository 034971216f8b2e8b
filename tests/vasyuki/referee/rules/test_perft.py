"""The number of legal move sequences of each length from the standard test positions."""

import pytest

from tests.support.positions import perft
from vasyuki.referee.position import Position

COUNTS = {
    "initial": ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", [20, 400, 8902]),
    "kiwipete": ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", [48, 2039, 97862]),
    "en-passant-pins": ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", [14, 191, 2812, 43238]),
    "promotions": ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", [6, 264, 9467]),
    "promotions-mirrored": ("r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ -", [6, 264, 9467]),
    "promotion-by-capture": ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", [44, 1486, 62379]),
}


@pytest.mark.parametrize("name", COUNTS)
def test_two_plies(name):
    fen, counts = COUNTS[name]
    assert [perft(Position.from_fen(fen), depth) for depth in (1, 2)] == counts[:2]


@pytest.mark.slow
@pytest.mark.parametrize("name", COUNTS)
def test_deeper(name):
    fen, counts = COUNTS[name]
    assert perft(Position.from_fen(fen), len(counts)) == counts[-1]
