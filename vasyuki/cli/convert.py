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
    from vasyuki.convert.conversion import convert_file
    from vasyuki.convert.remarks import Refusal

    conversion = convert_file(file, out, encoding)
    for number, remark in conversion.remarks:
        fate = " is left out" if isinstance(remark.reason, Refusal) else ""
        complain(f"{file}: game {number}{fate}: {remark}" if number else f"{file}: {remark}")
    print(conversion.output, end="")
    if out is not None:
        print(f"Games converted: {conversion.converted} of {conversion.games}.")
    if conversion.converted < conversion.games:
        raise typer.Exit(2)
