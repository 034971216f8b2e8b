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
    from reports.wording.generate import clarifications, summary
    from vasyuki.authoring.generate.writing import generate
    from vasyuki.cli.reporting import chosen_seed, progress
    from vasyuki.contest.files import write_whole

    seed = chosen_seed(seed)
    with progress(lambda: "making tests") as show:
        text = summary(generate(folder, format.value, seed, encoding, show), format.value, encoding, seed)
    write_whole(folder / "clarifications.md", clarifications(encoding))
    write_whole(folder / "README.md", f"# Tests for New Васюки\n\n{text}")
    print(f"Wrote {folder}.\n{text}", end="")
