"""What every command needs to speak to a terminal."""

import sys

from reports.text import printable


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def complain(message: str) -> None:
    print(f"vasyuki: {printable(message)}", file=sys.stderr)
