import re
from string import Formatter

import pytest

from fuzz.referee.classifier import FAMILIES
from reports.language import tr, trn, use_language
from reports.text import printable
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
    assert {message.id for message in catalogue if message.id} == due, "run python -m tests.catalogue"
    for text in due:
        translation = catalogue.get(text).string
        english, forms = (text[1], translation) if isinstance(text, tuple) else (text, [translation])
        assert len(forms) == (3 if isinstance(text, tuple) else 1)
        assert all(form and gaps(form) == gaps(english) for form in forms), text


def test_the_compiled_catalogue_is_not_behind_its_source(in_russian):
    stale = [
        message.id
        for message in russian()
        if message.id and not message.pluralizable and tr(message.id) != message.string
    ]
    assert stale == [], "run python -m tests.catalogue"


def test_each_family_has_a_whole_sentence_of_its_own_in_each_language(in_russian):
    english = [family.sentence for family in FAMILIES]
    translated = list(map(tr, english))
    assert len(set(english)) == len(set(translated)) == len(FAMILIES)
    assert [text for text in english if not re.fullmatch(r"[A-Z][^{}]+\.", text)] == []
    assert [text for text in translated if not re.fullmatch(r"[А-Я]([^{}a-z]|[a-h][1-8])+\.", text)] == []


def test_plurals(in_russian):
    costs = [
        printable(trn("This cost {n} point.", "This cost {n} points.", count)) for count in (1, 3, 11, 1021)
    ]
    assert costs == ["Потерян 1 балл.", "Потеряно 3 балла.", "Потеряно 11 баллов.", "Потерян 1\xa0021 балл."]
