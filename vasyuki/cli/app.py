"""The program: its commands, and the one place where an error becomes a message and exit code 2.

Every start loads every command's module, so each of them imports its heavy libraries only when it runs.
"""

import io
import os
import sys

import typer

from vasyuki.cli import audit, convert, fuzz, generate, judge, play, solutions
from vasyuki.cli.terminal import complain, describe
from vasyuki.referee.errors import VasyukiError

app = typer.Typer(
    help="The judge for the olympiad problem New Васюки, and tools for its test authors.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    judge.judge,
    fuzz.fuzz,
    audit.audit,
    generate.generate,
    solutions.grade,
    solutions.stress,
    convert.convert,
):
    app.command()(command)
app.add_typer(play.app, name="play")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        try:
            app(prog_name="vasyuki")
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
