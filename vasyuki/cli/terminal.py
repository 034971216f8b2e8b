"""What every command needs to speak to a terminal."""

import sys

from reports.text import printable


def complain(message: str) -> None:
    print(f"vasyuki: {printable(message)}", file=sys.stderr)
