"""`vasyuki generate`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from vasyuki.cli.options import Seed


class Format(StrEnum):
    POLYGON = "polygon"
    EJUDGE = "ejudge"
    KATTIS = "kattis"


def generate(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    format: Annotated[Format, typer.Option(help="The contest system.")] = Format.POLYGON,
    seed: Seed = None,
    encoding: Annotated[str, typer.Option(metavar="NAME", help="Of the tests and answers.")] = "utf-8",
) -> None:
    """Write a scored set of 100 tests that catches every planted mistake."""
    from vasyuki.authoring.generate import generate
    from vasyuki.cli.reporting import chosen_seed, progress

    with progress() as show:
        summary = generate(folder, format.value, chosen_seed(seed), encoding, show)
    print(f"Wrote {folder}.\n{summary}", end="")
