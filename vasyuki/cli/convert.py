"""The `convert` command."""

from pathlib import Path
from typing import Annotated

import typer

from vasyuki.cli.terminal import complain


def convert(
    file: Annotated[Path, typer.Argument(help="PGN, short notation or a contest file.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", file_okay=False, help="Write one contest file a game into this folder."),
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Of FILE. Default: detect it. Output is UTF-8."),
    ] = None,
) -> None:
    """Turn PGN or short notation into contest files, or a contest file into PGN."""
    # Imported here so that `--help` starts without python-chess.
    from vasyuki.authoring.convert import convert_file

    conversion = convert_file(file, out, encoding)
    for message in conversion.messages:
        complain(f"{file}: {message}")
    print(conversion.output, end="")
    if conversion.left_out:
        raise typer.Exit(2)
