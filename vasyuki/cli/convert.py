"""The `convert` command."""

import signal
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated

import typer

from vasyuki.cli.terminal import complain
from vasyuki.contest.signals import on_stop_signals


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
    # Imported here to keep them out of `--help`.
    from vasyuki.convert.conversion import Listener, convert_file

    # As an exception, a signal passes through the code that removes unfinished files.
    on_stop_signals(signal.default_int_handler)
    with _progress() as on_progress:
        listener = Listener(lambda message: complain(f"{file}: {message}"), on_progress)
        conversion = convert_file(file, out, encoding, listener)
    print(conversion.output, end="")
    if out is not None:
        print(f"Games converted: {conversion.converted} of {conversion.games}.")
    if conversion.converted < conversion.games:
        raise typer.Exit(2)


def _progress() -> AbstractContextManager[Callable[[float], None]]:
    """Open a progress bar, but only on a terminal, since its libraries are slow to load."""
    if not sys.stderr.isatty():
        return nullcontext(lambda share: None)
    from vasyuki.cli.reporting import progress

    return progress(lambda: "")
