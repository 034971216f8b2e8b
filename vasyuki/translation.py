"""Translations. English is in the source, and each other language in a gettext catalogue under `locale/`."""

import gettext
from functools import cache
from pathlib import Path


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    with (Path(__file__).with_name("locale") / f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def mark(message: str) -> str:
    """Put a message of a table into the catalogue. It is translated where it is used."""
    return message
