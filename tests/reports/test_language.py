import re
from string import Formatter

import pytest

from fuzz.search.situations import SITUATIONS
from reports.language import sentence, trn, use_language
from tests.catalogue import messages, russian


@pytest.fixture
def in_russian():
    use_language("ru")
    yield
    use_language("en")


def gaps(text):
    names = [name for _, name, _, _ in Formatter().parse(text) if name is not None]
    return sorted(name or str(index) for index, name in enumerate(names))


@pytest.mark.slow
def test_every_message_is_translated_with_the_same_gaps():
    catalogue, due = russian(), set(messages())
    assert {(each.context, each.id) for each in catalogue if each.id} == due, "run python -m tests.catalogue"
    for context, text in due:
        translation = catalogue.get(text, context).string
        english, forms = (text[1], translation) if isinstance(text, tuple) else (text, [translation])
        assert len(forms) == (3 if isinstance(text, tuple) else 1)
        assert all(form and gaps(form) == gaps(english) for form in forms), text


def test_no_situation_has_an_english_word(in_russian):
    sentences = {sentence(each.family.template, each.values) for each in SITUATIONS}
    assert [each for each in sentences if re.search("[a-z]{2}|[|]", each)] == []
    assert "ладья берёт пешку" in sentences


def test_plurals(in_russian):
    assert [trn("{n} finding", "{n} findings", count) for count in (1, 3, 11, 1021)] == [
        "1 замечание",
        "3 замечания",
        "11 замечаний",
        "1\xa0021 замечание",
    ]
