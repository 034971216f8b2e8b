import pickle
from enum import Enum
from pathlib import Path

import pytest

from vasyuki.referee.errors import InFile, UnreadableInput, VasyukiError


class Refusal(Enum):
    TOO_MANY = "more than {limit} {things}"


UNREADABLE = UnreadableInput(Refusal.TOO_MANY, 2, "{e4}", limit=3, things="{kings}")


@pytest.mark.parametrize(
    ("error", "sentence"),
    [
        (VasyukiError(Refusal.TOO_MANY, limit=3, things="tests"), "more than 3 tests"),
        (UNREADABLE, "line 2: '{e4}': more than 3 {kings}"),
        (InFile(Path("game.txt"), UNREADABLE), "game.txt: line 2: '{e4}': more than 3 {kings}"),
    ],
)
def test_an_error_keeps_its_reason_and_fields_through_pickling(error, sentence):
    copy = pickle.loads(pickle.dumps(error))
    assert str(copy) == str(error) == sentence
    assert (type(copy), copy.reason, copy.fields["limit"]) == (type(error), Refusal.TOO_MANY, 3)


def test_the_cause_is_the_sentence_without_the_place():
    assert (UNREADABLE.line, UNREADABLE.word, UNREADABLE.cause) == (2, "{e4}", "more than 3 {kings}")
