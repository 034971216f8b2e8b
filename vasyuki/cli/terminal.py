"""What every command needs to speak to a terminal."""

import sys


def printable(text: str) -> str:
    """A file name or a solution's words, with control characters spelled out so that they steer nothing."""
    return "".join(letter if letter.isprintable() or letter == "\n" else ascii(letter)[1:-1] for letter in text)


def describe(error: Exception, name_file: bool = True) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if name_file and error.filename else error.strerror
    return str(error)


def complain(message: str) -> None:
    print(f"vasyuki: {printable(message)}", file=sys.stderr)
