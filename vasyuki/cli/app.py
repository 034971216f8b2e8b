"""The program: its commands, and the one place where an error becomes a message and exit code 2.

`--help` loads every command's module, so each of them imports its heavy libraries only when it runs.
"""

import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from reports.wording.errors import describe
from vasyuki.cli.terminal import complain
from vasyuki.referee.errors import VasyukiError

_COMMANDS = ["judge", "fuzz", "movegen", "audit", "generate", "grade", "stress", "convert"]
"""Each of these commands is a function in the module of its name."""


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"vasyuki {import_module('importlib.metadata').version('vasyuki')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the release.")
    ] = False,
) -> None:
    pass


def _application(arguments: list[str]) -> typer.Typer:
    """Build the application. To start faster, it gets only the command that the arguments name, if any."""
    app = typer.Typer(
        help="The judge for the olympiad problem New Васюки, and tools for its test authors.",
        # With a callback, Typer expects a command's name even when there is only one.
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    named = [word for word in arguments[:1] if word in _COMMANDS]
    for name in named or _COMMANDS:
        app.command()(getattr(import_module(f"vasyuki.cli.{name}"), name))
    if not named:
        app.add_typer(import_module("vasyuki.cli.play").app, name="play")
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        try:
            # A command after `--` is its own, as in `java -cp lib/* Main`.
            _application(sys.argv[1:])(prog_name="vasyuki", windows_expand_args="--" not in sys.argv)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would otherwise complain as it shuts down.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(2)
    except (VasyukiError, OSError) as error:
        complain(describe(error))
        sys.exit(2)
    except Exception:
        # A bug of ours. Python's own exit code, 1, would pass for "findings".
        sys.excepthook(*sys.exc_info())
        sys.exit(2)
