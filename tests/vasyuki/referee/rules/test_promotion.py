from tests.support.positions import drawn, faults_of
from vasyuki.referee import faults


def test_a_pawn_on_the_last_rank_must_become_a_piece_but_no_king():
    board = """
        . . . . . . . .
        . . . . P . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . k
        . . . . . . . .
        K . . . . . . .
    """
    position = drawn(board)
    assert faults_of(position, "e7-e8К") == 0
    assert faults_of(position, "e7-e8") == faults.PROMOTION_MISSING
    assert faults_of(position, "e7-e8Кр") == faults.FALSE_PROMOTION


def test_the_new_piece_checks_through_the_square_that_the_pawn_left():
    board = """
        . . . . . . . .
        . . . . P . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . k . . .
        . . . . . . . .
        K . . . . . . .
    """
    position = drawn(board)
    assert faults_of(position, "e7-e8Л+") == 0
    assert faults_of(position, "e7-e8С+") == faults.FALSE_CHECK


def test_nothing_else_is_promoted():
    board = """
        . . . . . . . k
        R . . . . . . .
        . . . . P . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        K . . . . . . .
    """
    position = drawn(board)
    assert faults_of(position, "Лa7-a8Ф+") == faults.FALSE_PROMOTION
    assert faults_of(position, "e6-e7Ф") == faults.FALSE_PROMOTION


def test_one_record_can_break_three_rules():
    board = """
        . . . r . . . k
        r . . . P . . K
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
    """
    position = drawn(board)
    assert (
        faults_of(position, "e7-d8")
        == faults.KING_ATTACKED | faults.PROMOTION_MISSING | faults.CAPTURE_UNMARKED
    )
