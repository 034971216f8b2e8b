from tests.support.positions import drawn, faults_of
from vasyuki.referee import faults


def test_a_pawn_takes_two_steps_only_from_home_and_none_back():
    board = """
        . . . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . P . . . .
        . . . . P . . .
        . . . . K . . .
    """
    position = drawn(board)
    assert faults_of(position, "e2-e3") == 0
    assert faults_of(position, "e2-e4") == 0
    assert faults_of(position, "e2-e5") == faults.WRONG_SHAPE
    assert faults_of(position, "d3-d5") == faults.WRONG_SHAPE
    assert faults_of(position, "d3-d2") == faults.WRONG_SHAPE


def test_blacks_pawns_go_down_the_board():
    board = """
        . . . . k . . .
        . . . . p . . .
        . . . p . . . .
        . . P . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . K . . .
    """
    position = drawn(board, turn="b")
    assert faults_of(position, "e7-e5") == 0
    assert faults_of(position, "d6:c5") == 0
    assert faults_of(position, "d6-d4") == faults.WRONG_SHAPE
    assert faults_of(position, "d6-d7") == faults.WRONG_SHAPE


def test_a_pawn_neither_jumps_nor_captures_straight_ahead():
    board = """
        . . . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . n .
        p . . . . . . .
        P . . . . . P .
        . . . . K . . .
    """
    position = drawn(board)
    assert faults_of(position, "a2:a3") == faults.PAWN_BLOCKED
    assert faults_of(position, "a2-a4") == faults.PATH_BLOCKED
    assert faults_of(position, "g2:g4") == faults.PAWN_BLOCKED


def test_a_pawn_goes_diagonally_only_to_capture():
    board = """
        . . . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . p . . . .
        . . . . P . . .
        . . . . . . . .
        . . . . . . . .
        . . . . K . . .
    """
    position = drawn(board)
    assert faults_of(position, "e4:d5") == 0
    assert faults_of(position, "e4:f5") == faults.PAWN_CAPTURES_NOTHING
    assert faults_of(position, "e4-f5") == faults.PAWN_CAPTURES_NOTHING
