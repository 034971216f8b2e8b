from tests.support.positions import drawn, faults_of
from vasyuki.referee import faults


def test_a_colon_marks_a_capture_and_nothing_else():
    board = """
        . . . . k . . .
        . . . . . . . .
        . . . . . . . .
        p . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        R . . . K . . .
    """
    position = drawn(board)
    assert faults_of(position, "Лa1:a5") == 0
    assert faults_of(position, "Лa1-a5") == faults.CAPTURE_UNMARKED
    assert faults_of(position, "Лa1:a4") == faults.FALSE_CAPTURE


def test_either_sign_marks_a_check_and_nothing_else():
    board = """
        . . . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        R . . . K . . .
    """
    position = drawn(board)
    assert faults_of(position, "Лa1-a8+") == 0
    assert faults_of(position, "Лa1-a8X") == 0
    assert faults_of(position, "Лa1-a8") == faults.CHECK_UNMARKED
    assert faults_of(position, "Лa1-a7+") == faults.FALSE_CHECK


def test_a_discovered_check_needs_its_mark():
    board = """
        . . . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . N . . .
        . . . . . . . .
        . . . . . . . .
        K . . . R . . .
    """
    position = drawn(board)
    assert faults_of(position, "Кe4-c3+") == 0
    assert faults_of(position, "Кe4-c3") == faults.CHECK_UNMARKED


def test_a_blocked_line_is_no_check():
    board = """
        . . b . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        R . . . K . . .
    """
    position = drawn(board)
    assert faults_of(position, "Лa1-a8+") == faults.FALSE_CHECK
