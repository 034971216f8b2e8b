from tests.support.positions import drawn, faults_of
from vasyuki.referee import faults


def test_a_pinned_piece_stays_on_its_line():
    board = """
        k . . . r . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . R . . .
        . . . . K . . .
    """
    position = drawn(board)
    assert faults_of(position, "Лe2-e5") == 0
    assert faults_of(position, "Лe2-d2") == faults.KING_ATTACKED


def test_a_check_is_met_by_capture_block_or_flight():
    board = """
        k . . . r . . R
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        P . . . . . . .
        . . B . K . . .
    """
    position = drawn(board)
    assert faults_of(position, "Лh8:e8+") == 0
    assert faults_of(position, "Сc1-e3") == 0
    assert faults_of(position, "Крe1-d1") == 0
    assert faults_of(position, "a2-a3") == faults.KING_ATTACKED


def test_a_king_cannot_retreat_along_the_line_of_the_check():
    board = """
        k . . . r . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . K . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
    """
    position = drawn(board)
    assert faults_of(position, "Крe4-e3") == faults.KING_ATTACKED


def test_kings_keep_apart():
    board = """
        . . . . . . . .
        . . . . . . . .
        . . . . k . . .
        . . . . . . . .
        . . . . K . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
    """
    position = drawn(board)
    assert faults_of(position, "Крe4-d4") == 0
    assert faults_of(position, "Крe4-e5+") == faults.KING_ATTACKED


def test_a_pawn_guards_its_diagonals_and_not_the_square_ahead():
    board = """
        k . . . . . . .
        . . . . . . . .
        . . . . p . . .
        . . . . . . . .
        . . . . K . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
    """
    position = drawn(board)
    assert faults_of(position, "Крe4-e5") == 0
    assert faults_of(position, "Крe4-d5") == faults.KING_ATTACKED
