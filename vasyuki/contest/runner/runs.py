"""What is needed to run a program, and what comes of a run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Flag, auto

from vasyuki.contest.runner.supervisor.terms import Fault

FOLDER = "\0"
"""This stands for the folder in which a command runs. No real argument can contain it."""


SECONDS, MEBIBYTES = 10, 256
"""The statement allows a solution this much time and memory for one test."""


class Channels(Flag):
    """How a solution may take a test and give its answer."""

    FILES = auto()
    STREAMS = auto()
    BOTH = FILES | STREAMS


@dataclass(frozen=True)
class Limits:
    seconds: float
    """This limits the CPU time of all the program's processes together."""
    memory: int = MEBIBYTES
    """This limits the peak of resident memory, in MiB. A limit on address space would stop Java."""


@dataclass(frozen=True)
class Launch:
    """A command, and the files that it finds round it. It runs in their subfolder `home`."""

    command: Sequence[str]
    environment: Mapping[str, str]
    files: Mapping[str, bytes] = field(default_factory=dict)
    home: str = ""
    sandbox: Sequence[str] = ()
    """These words go before a command to confine it. There are none if it runs unconfined."""
    channels: Channels = Channels.BOTH
    is_build: bool = False


@dataclass(frozen=True)
class Run:
    """What a program printed and, if it failed, the end of its standard error."""

    output: bytes = b""
    seconds: float = 0
    fault: Fault | None = None
    code: int = 0
    """This is the exit code, which is negative for a signal."""
    error_tail: bytes = b""
    is_in_doubt: bool = False
    """The machine may have spoilt a run that is in doubt. It is repeated alone, and is never stored."""
    files: Mapping[str, bytes] | None = None
    """A build left these files in its folder."""

    @property
    def is_lost_to_a_limit(self) -> bool:
        """Tell whether the run ran out of time or memory, which makes it costly to repeat."""
        return self.fault in (Fault.TIME, Fault.WALL_TIME, Fault.MEMORY)
