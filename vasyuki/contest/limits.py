"""What the statement allows a solution for one test."""

from enum import Flag, auto

SECONDS = 10
MEBIBYTES = 256


class Channels(Flag):
    """How a solution may take a test and give its answer."""

    FILES = auto()
    STREAMS = auto()
    BOTH = FILES | STREAMS
