"""The language of messages. English is in the source, and each other language in a gettext catalogue."""

import gettext
import io
import re
from collections.abc import Iterable

WORD = "situation"
"""The context of the words that fill the gaps in a situation's sentence."""

_CASES = ["", "gen", "dat", "acc", "ins", "pre"]

_code, _catalogue = "en", gettext.NullTranslations()


def use_language(code: str) -> None:
    global _code, _catalogue
    _code, _catalogue = code, gettext.NullTranslations()
    if code != "en":
        # Compiled here, so that no built file can fall behind its source.
        from importlib.resources import files

        from babel.messages import mofile, pofile

        with (files("reports") / "locale" / f"{code}.po").open("rb") as source:
            mofile.write_mo(compiled := io.BytesIO(), pofile.read_po(source))
        _catalogue = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def language() -> str:
    return _code


def tr(message: str, /, **fields: object) -> str:
    return _catalogue.gettext(message).format(**fields) if fields else _catalogue.gettext(message)


def trn(one: str, many: str, count: int, /, **fields: object) -> str:
    """The gap `{n}` takes the count."""
    return _catalogue.ngettext(one, many, count).format(n=number(count), **fields)


def mark(message: str) -> str:
    """Puts a message of a table into the catalogue. It is translated where it is used."""
    return message


def number(value: float, form: str = ",") -> str:
    text = format(value, form)
    return text if _code == "en" else text.replace(",", "\xa0").replace(".", ",")


def sentence(template: str, values: Iterable[object]) -> str:
    """Of a situation. A value that is None is left open."""
    return tr(template).format(*(_Value("…" if each is None else str(each)) for each in values))


def words_of(value: str) -> list[str]:
    """Those of a value that need a translation: `2 north and 1 east` has three."""
    if re.search(r"\d", value):
        return re.findall("[a-z]{2,}", value)
    return [value] if len(value) > 1 else []


class _Value(str):
    """A translation may list its cases with `|` between, and a gap such as `{0:gen}` picks one."""

    def __format__(self, case: str) -> str:
        def translated(word: re.Match[str]) -> str:
            forms = _catalogue.pgettext(WORD, word[0]).split("|")
            return forms[_CASES.index(case) % len(forms)]

        words = words_of(self)
        return re.sub("|".join(map(re.escape, words)), translated, str(self)) if words else str.__str__(self)
