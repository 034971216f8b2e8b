"""`find_checks` against the full scan, for every move that can be carried out in random games."""

import random

import chess
import pytest

from oracle.notation import Record
from vasyuki.referee.faults import CHECK_UNMARKED, KING_ATTACKED
from vasyuki.referee.notation import read_record
from vasyuki.referee.position import Position
from vasyuki.referee.rules import play

STARTS = [
    chess.STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w KQkq - 0 1",
]


@pytest.mark.parametrize("games", [1, pytest.param(25, marks=pytest.mark.slow)])
@pytest.mark.parametrize("fen", STARTS)
def test_the_shortcut_finds_what_the_full_scan_finds(fen, games):
    rng, seen = random.Random(games), set()
    for _ in range(games):
        board, position = chess.Board(fen), Position.from_fen(fen)
        while board.ply() < 100 and (legal := list(board.legal_moves)):
            for move in board.pseudo_legal_moves:
                after = position.copy()
                found = play(after, read_record(str(Record.of(board, move).marked(""))))
                # The turn has passed, so the mover's king is now `enemy_king`.
                exposed = after.attacker(after.enemy_king, after.mover) is not None
                check = after.attacker(after.own_king, after.enemy) is not None
                shortcut = bool(found & KING_ATTACKED), bool(found & CHECK_UNMARKED)
                assert shortcut == (exposed, check), (board.fen(), move)
                seen.add(shortcut)
            move = rng.choice(legal)
            assert play(position, read_record(str(Record.of(board, move)))) == 0
            board.push(move)
    assert seen >= {(False, False), (False, True), (True, False)}
