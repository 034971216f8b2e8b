from tests.support.positions import drawn, faults_of
from vasyuki.referee import faults


def test_a_knight_jumps_over_pieces_but_only_in_its_shape():
    board = """
        . . . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . P P P
        . . . . K . N .
    """
    position = drawn(board)
    assert faults_of(position, "Кg1-f3") == 0
    assert faults_of(position, "Кg1-g3") == faults.WRONG_SHAPE
    assert faults_of(position, "Кg1-h2") == faults.OWN_PIECE_ON_TARGET


def test_a_bishop_goes_diagonally_as_far_as_the_first_piece():
    board = """
        . . . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . p .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . B . K . . .
    """
    position = drawn(board)
    assert faults_of(position, "Сc1-f4") == 0
    assert faults_of(position, "Сc1:g5") == 0
    assert faults_of(position, "Сc1-h6") == faults.PATH_BLOCKED
    assert faults_of(position, "Сc1-c4") == faults.WRONG_SHAPE


def test_a_rook_goes_straight_as_far_as_the_first_piece():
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
    assert faults_of(position, "Лa1-d1") == 0
    assert faults_of(position, "Лa1:a5") == 0
    assert faults_of(position, "Лa1-a6") == faults.PATH_BLOCKED
    assert faults_of(position, "Лa1-f1") == faults.PATH_BLOCKED
    assert faults_of(position, "Лa1-b2") == faults.WRONG_SHAPE


def test_a_queen_goes_both_ways_but_not_as_a_knight():
    board = """
        . . . . . . . k
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . Q K . . .
    """
    position = drawn(board)
    assert faults_of(position, "Фd1-d7") == 0
    assert faults_of(position, "Фd1-a4") == 0
    assert faults_of(position, "Фd1-c3") == faults.WRONG_SHAPE


def test_a_king_takes_one_step_and_none_round_the_edge():
    board = """
        . . . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . K
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
    """
    position = drawn(board)
    assert faults_of(position, "Крh4-g5") == 0
    assert faults_of(position, "Крh4-f4") == faults.WRONG_SHAPE
    assert faults_of(position, "Крh4-a5") == faults.WRONG_SHAPE


def test_the_record_must_name_the_movers_own_piece():
    board = """
        r . . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . B . K . . .
    """
    position = drawn(board)
    assert faults_of(position, "Лc1-e3") == faults.NO_SUCH_PIECE
    assert faults_of(position, "Лa8-a7") == faults.NO_SUCH_PIECE
    assert faults_of(position, "Сd1-e2") == faults.NO_SUCH_PIECE
    assert faults_of(position, "Сc1-c1") == faults.OWN_PIECE_ON_TARGET
