from tests.support.positions import drawn, faults_of
from vasyuki.referee import faults


def test_both_wings_are_written_with_zeros_and_not_as_a_kings_move():
    board = """
        . . . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        R . . . K . . R
    """
    position = drawn(board, castling="KQ")
    assert faults_of(position, "0-0") == 0
    assert faults_of(position, "0-0-0") == 0
    assert faults_of(position, "0-0-0+") == faults.FALSE_CHECK
    assert faults_of(position, "Крe1-g1") == faults.WRONG_SHAPE


def test_the_king_must_be_at_home():
    board = """
        . . . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . K . . . R
    """
    position = drawn(board)
    assert faults_of(position, "0-0") == faults.KING_AWAY


def test_the_opponents_rook_will_not_do():
    board = """
        . . . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . K . . r
    """
    position = drawn(board)
    assert faults_of(position, "0-0") == faults.ROOK_AWAY


def test_nothing_may_stand_between_even_off_the_kings_way():
    board = """
        r n . . k . n r
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . K . . .
    """
    position = drawn(board, turn="b", castling="kq")
    assert faults_of(position, "0-0") == faults.CASTLING_BLOCKED
    assert faults_of(position, "0-0-0") == faults.CASTLING_BLOCKED


def test_the_rook_shields_a_king_that_castles_out_of_check():
    board = """
        . . . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        r . . . K . . R
    """
    position = drawn(board, castling="K")
    assert faults_of(position, "0-0") == faults.OUT_OF_CHECK


def test_the_king_may_not_cross_an_attacked_square():
    board = """
        . . . . k r . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . K . . R
    """
    position = drawn(board, castling="K")
    assert faults_of(position, "0-0") == faults.THROUGH_CHECK


def test_the_rook_may_cross_an_attacked_square():
    board = """
        . r . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        R . . . K . . .
    """
    position = drawn(board, castling="Q")
    assert faults_of(position, "0-0-0") == 0


def test_landing_in_check_is_found_though_the_rook_has_moved():
    board = """
        . . . . k . r .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . K . . R
    """
    position = drawn(board)
    assert faults_of(position, "0-0") == faults.KING_ATTACKED | faults.ROOK_HAS_MOVED


def test_the_castled_rook_checks_along_its_file():
    board = """
        . . . k . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        R . . . K . . .
    """
    position = drawn(board, castling="Q")
    assert faults_of(position, "0-0-0+") == 0
    assert faults_of(position, "0-0-0") == faults.CHECK_UNMARKED


def test_the_castled_rook_checks_through_the_kings_home():
    board = """
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        R . . . K . . k
    """
    position = drawn(board, castling="Q")
    assert faults_of(position, "0-0-0+") == 0
