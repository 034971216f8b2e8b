"""What every command needs to speak to a terminal."""

import signal
import sys
from collections.abc import Callable
from types import FrameType

from reports.text import printable


def complain(message: str) -> None:
    print(f"vasyuki: {printable(message)}", file=sys.stderr)


def on_stop_signals(handler: Callable[[int, FrameType | None], object]) -> None:
    """Ctrl-C, a polite kill and a closed terminal. One that is ignored, as under nohup, stays so."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, handler)
