"""The signals that ask the program to stop: Ctrl-C, Ctrl-Break, a polite kill and a closed terminal."""

import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import FrameType

_STOP_SIGNALS = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGBREAK", "SIGTERM", "SIGHUP")]


def on_stop_signals(handler: Callable[[int, FrameType | None], object]) -> None:
    """Give these signals to the handler. A closed terminal that is ignored, as under nohup, stays ignored."""
    for stop in _STOP_SIGNALS:
        if stop.name != "SIGHUP" or signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, handler)


@contextmanager
def signals_ignored(signals: Sequence[signal.Signals] = _STOP_SIGNALS) -> Iterator[None]:
    handlers = {stop: signal.signal(stop, signal.SIG_IGN) for stop in signals}
    try:
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
