"""`vasyuki generate`."""

from pathlib import Path
from typing import Annotated

import typer

from vasyuki.cli.options import Seed


def generate(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    format: Annotated[str, typer.Option(metavar="NAME", help="polygon, ejudge or kattis.")] = "polygon",
    seed: Seed = None,
    encoding: Annotated[str, typer.Option(metavar="NAME", help="Of the tests and answers.")] = "utf-8",
    count: Annotated[
        int | None,
        typer.Option(
            "--tests",
            metavar="N",
            min=50,
            max=300,
            help="Keep the strongest N. Default: all that are needed.",
        ),
    ] = None,
) -> None:
    """Write a scored test set: each condition of each rule fails alone in some test."""
    from reports.wording.generate import clarifications, summary
    from vasyuki.authoring.generate.writing import generate
    from vasyuki.cli.reporting import chosen_seed, progress
    from vasyuki.contest.files import write_whole
    from vasyuki.contest.testsets.loading import CLARIFICATIONS

    seed = chosen_seed(seed)
    with progress(lambda: "making tests") as show:
        tests = generate(folder, format, seed, encoding, count, show)
    text = summary(tests, format, encoding, seed, count)
    write_whole(folder / CLARIFICATIONS, clarifications(encoding))
    write_whole(folder / "README.md", f"# Tests for New Васюки\n\n{text}")
    print(f"Wrote {folder}.\n{text}", end="")
