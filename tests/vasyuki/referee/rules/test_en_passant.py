from tests.support.positions import drawn, faults_of
from vasyuki.referee import faults


def test_it_is_a_capture_and_needs_its_colon():
    board = """
        . . . . . . . k
        . . . . . . . .
        . . . . . . . .
        . P p . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        K . . . . . . .
    """
    position = drawn(board, en_passant="c6")
    assert faults_of(position, "b5:c6") == 0
    assert faults_of(position, "b5-c6") == faults.CAPTURE_UNMARKED


def test_it_is_too_late_a_move_after_the_double_step():
    board = """
        . . . . . . . k
        . . . . . . . .
        . . . . . . . .
        . P p . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        K . . . . . . .
    """
    position = drawn(board)
    assert faults_of(position, "b5:c6") == faults.PAWN_CAPTURES_NOTHING


def test_only_a_pawn_captures_on_the_square_jumped_over():
    board = """
        . . . . . . . k
        . . . . . . . .
        . . . . . . . .
        . . p . . . . .
        . N . . . . . .
        . . . . . . . .
        . . . . . . . .
        K . . . . . . .
    """
    position = drawn(board, en_passant="c6")
    assert faults_of(position, "Кb4-c6") == 0
    assert faults_of(position, "Кb4:c6") == faults.FALSE_CAPTURE


def test_both_pawns_leave_the_rank_and_expose_the_king():
    board = """
        . . . . . . . k
        . . . . . . . .
        . . . . . . . .
        K P p . . . . r
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
    """
    position = drawn(board, en_passant="c6")
    assert faults_of(position, "b5:c6") == faults.KING_ATTACKED


def test_both_pawns_leave_the_rank_and_discover_a_check():
    board = """
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        R P p . . . . k
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        K . . . . . . .
    """
    position = drawn(board, en_passant="c6")
    assert faults_of(position, "b5:c6+") == 0
    assert faults_of(position, "b5-c6") == faults.CAPTURE_UNMARKED | faults.CHECK_UNMARKED


def test_a_pinned_pawn_may_capture_along_its_pin():
    board = """
        . . . . . . . k
        . . . b . . . .
        . . . . . . . .
        . P p . . . . .
        K . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
    """
    position = drawn(board, en_passant="c6")
    assert faults_of(position, "b5:c6") == 0
    assert faults_of(position, "b5-b6") == faults.KING_ATTACKED
