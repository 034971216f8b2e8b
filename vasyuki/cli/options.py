"""Options that several commands share."""

import math
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from reports.language import tr, use_language
from reports.wording.errors import describe
from vasyuki.referee.errors import VasyukiError


class Language(StrEnum):
    EN = "en"
    RU = "ru"


def _speak(language: Language) -> Language:
    use_language(language.value)
    return language


def known_encoding(name: str | None) -> str | None:
    """Refuse an encoding in which the problem's Russian texts cannot be written."""
    if name is not None:
        # Imported here so that a command with no use for chardet starts without it.
        from vasyuki.contest.decoding import check_encoding

        try:
            check_encoding(name)
        except VasyukiError as error:
            raise typer.BadParameter(describe(error)) from None
    return name


def positive_seconds(seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds < math.inf:
        raise typer.BadParameter(tr("must be a number of seconds above 0"))
    return seconds


Lang = Annotated[
    Language,
    typer.Option(
        envvar="VASYUKI_LANG", is_eager=True, callback=_speak, help="The language of messages and reports."
    ),
]
Seed = Annotated[
    int | None, typer.Option(metavar="N", min=0, help="Start of the random choices. Default: a new one.")
]
Jobs = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="How many to run at once. Default: one a core.")
]
Time = Annotated[
    float, typer.Option("--time", metavar="SECONDS", callback=positive_seconds, help="How long to search.")
]
Out = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", file_okay=False, help="Folder for the report. Default: a new one in vasyuki-report/."
    ),
]
CorpusFolder = Annotated[
    Path | None,
    typer.Option(metavar="DIR", file_okay=False, help="Start from the games here, and keep new ones here."),
]
Tests = Annotated[
    Path,
    typer.Argument(metavar="TESTS", help="A folder or a zip of tests, or one test.", show_default=False),
]
TestsEncoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", callback=known_encoding, help="Of the tests that are read. Default: detect it."
    ),
]
Limit = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS",
        callback=positive_seconds,
        help="CPU time for one run. Default: the package's limit, or 10.",
    ),
]
Memory = Annotated[
    int | None,
    typer.Option(metavar="MIB", min=1, help="Peak memory for one run. Default: the package's limit, or 256."),
]
SolutionEncoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        callback=known_encoding,
        help="The one that the solution reads. Default: try UTF-8, cp1251 and cp866.",
    ),
]
NoSandbox = Annotated[bool, typer.Option("--no-sandbox", help="Build and run sources unconfined.")]
Languages = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A table of further programming languages.")
]
Accept = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="Grant this appeal, such as yo. Repeatable.")
]
