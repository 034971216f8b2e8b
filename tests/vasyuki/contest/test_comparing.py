import pytest

from vasyuki.contest.comparing import same_output
from vasyuki.contest.slips import Slip, near_miss

MESSAGE = "Ход черных #5. Не указано взятие.\n"
BOARD = "ЧЛ.ЧК.ЧКр\nЧп.......\nБС.БК.Бп.\n"


@pytest.mark.parametrize("expected", [MESSAGE, BOARD])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "cp866", "koi8-r"]
)
def test_the_encoding_does_not_matter(expected, encoding):
    assert same_output(expected, expected.encode(encoding))
    assert not same_output(expected, expected.lower().encode(encoding))


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\r\r\n", " \t\n"])
def test_line_ends_and_trailing_spaces_do_not_matter(line_end):
    assert same_output(BOARD, BOARD.replace("\n", line_end).encode())
    assert same_output(BOARD.replace("\n", line_end), BOARD.encode())


@pytest.mark.parametrize("actual", [BOARD.rstrip(), BOARD + "\n \n\n"])
def test_the_end_of_the_output_does_not_matter(actual):
    assert same_output(BOARD, actual.encode())


@pytest.mark.parametrize("actual", ["", " " + BOARD, "\n" + BOARD, BOARD + ".", BOARD.replace("\n", "\n\n")])
def test_everything_else_does(actual):
    assert not same_output(BOARD, actual.encode())


def test_bytes_that_do_not_decode_are_not_dropped():
    assert not same_output(MESSAGE, MESSAGE.encode() + b"\xff")


@pytest.mark.parametrize(
    ("expected", "right", "wrong", "cause"),
    [
        (MESSAGE, "черных", "чёрных", Slip.YO),
        (MESSAGE, "Ход", "Xoд", Slip.LOOK_ALIKES),
        (BOARD, "Кр", "Kp", Slip.LOOK_ALIKES),
        (BOARD, "ЧК.", "Чк.", Slip.CASE),
        (MESSAGE, "Не", "не", Slip.CASE),
        (MESSAGE, " ", "\u00a0", Slip.ODD_SPACES),
        (MESSAGE, "#", "# ", Slip.SPACES),
        (BOARD, "ЧЛ", " ЧЛ", Slip.SPACES),
        (BOARD, "\n", "", Slip.LINE_BREAKS),
        (MESSAGE, "взятие.", "взятие", Slip.FULL_STOP),
        (MESSAGE, "#", "№", Slip.NUMERO_SIGN),
    ],
)
def test_a_near_miss_is_named_and_nothing_else(expected, right, wrong, cause):
    assert near_miss(expected, expected.replace(right, wrong)) == (cause,)


def test_several_slips_are_all_named():
    assert near_miss(MESSAGE, "Ход чёрных №5. Не указано взятие") == (
        Slip.YO,
        Slip.NUMERO_SIGN,
        Slip.FULL_STOP,
    )


@pytest.mark.parametrize(
    ("expected", "actual"),
    [
        (MESSAGE, MESSAGE.rstrip()),
        (MESSAGE, ""),
        (MESSAGE, MESSAGE.replace("черных #5", "чёрных #6")),
        (BOARD, BOARD.replace("Чп....", "...Чп.")),
    ],
)
def test_a_right_or_plainly_wrong_output_is_no_near_miss(expected, actual):
    assert near_miss(expected, actual) == ()
