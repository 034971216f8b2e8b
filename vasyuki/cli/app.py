"""The program: its commands, and the one place where an error becomes a message and exit code 2."""

import sys

import typer

from vasyuki.referee.errors import VasyukiError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def root() -> None:
    """The judge for the olympiad problem New Васюки, and tools for its test authors."""


def main() -> None:
    try:
        app(prog_name="vasyuki")
    except (VasyukiError, OSError) as error:
        print(f"vasyuki: {error}", file=sys.stderr)
        sys.exit(2)
