import subprocess
import sys

import chess
import pytest

import oracle
from benchmarks.games import CASES
from oracle.game import Game
from oracle.notation import Record, read_record
from oracle.verdict import MESSAGES

TRUTH = oracle.Oracle()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    verdict = oracle.judge(case["input"])
    assert verdict.output == case["output"]
    named = [rule for rule, message in MESSAGES.items() if message in case["output"]]
    assert [verdict.rule] == (named or [0])


def test_asking_about_a_record_leaves_the_board_as_it_was():
    for case in CASES:
        board = TRUTH.start()
        for record in Game.read(case["input"]):
            before = board.fen(en_passant="fen"), len(board.move_stack)
            rule = TRUTH.first_broken(board, record)
            assert (board.fen(en_passant="fen"), len(board.move_stack)) == before
            if rule:
                break
            TRUTH.play(board, record)


def test_a_truly_marked_move_is_accepted_just_when_python_chess_calls_it_legal():
    castlings = [read_record(word + mark) for word in ("0-0", "0-0-0") for mark in ("", "+")]
    for case in CASES:
        board = TRUTH.start()
        for record in Game.read(case["input"]):
            if TRUTH.first_broken(board, record):
                break
            TRUTH.play(board, record)
        records = [Record.of(board, move) for move in board.pseudo_legal_moves] + castlings
        accepted = {record.move(board.turn) for record in records if not TRUTH.first_broken(board, record)}
        assert accepted == set(board.legal_moves), case["id"]


def test_the_rook_can_shield_a_king_that_castles_out_of_check():
    board = chess.Board("4k3/8/8/8/8/8/8/r3K2R w K - 0 1")
    assert TRUTH.first_broken(board, read_record("0-0")) == 3


def test_every_broken_rule_is_listed_in_order():
    board = chess.Board("1n2r2k/P7/8/8/8/8/8/4K3 w - - 0 1")
    assert list(TRUTH.broken_rules(board, read_record("a7-b8+"))) == [2, 4, 5, 8]


def test_importing_the_oracle_leaves_the_mistakes_out():
    program = "import sys, oracle; sys.exit('oracle.variants.mistakes' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
