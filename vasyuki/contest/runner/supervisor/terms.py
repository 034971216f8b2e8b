"""What the supervisor is asked to do, and the limits that it sets on a run."""

from enum import Enum, auto
from typing import NamedTuple

MIB = 2**20
INPUT_FILE, OUTPUT_FILE = "input.txt", "output.txt"

MOST_OUTPUT = MIB
MOST_ERROR_OUTPUT = 16 * MIB
"""This is far above the limit on the answer, because a right solution may trace every move there."""
MOST_WRITTEN = 128 * MIB
MOST_FILES = 1000
MOST_THREADS = 500
WALL_FACTOR = 2
"""A run may take this many times its limit of CPU time by the clock."""


class Job(NamedTuple):
    """A program and its limits. Every run starts in a fresh copy of `files`, in the subfolder `home`."""

    command: list[str]
    environment: dict[str, str]
    files: dict[str, bytes]
    home: str
    seconds: float
    memory: int
    """The limit on memory is in bytes."""
    is_build: bool
    """A build has one stream for its output and its errors, and gives back the files that it leaves."""
    has_files: bool
    """This tells whether the program gets input.txt and may answer in output.txt."""
    has_streams: bool
    """This tells whether the program gets standard input and may answer on standard output."""


class Fault(Enum):
    """The ways in which a run can fail, whatever it prints."""

    OUTPUT = auto()
    ERROR_OUTPUT = auto()
    WRITTEN = auto()
    FILES = auto()
    THREADS = auto()
    MEMORY = auto()
    TIME = auto()
    WALL_TIME = auto()
    CRASH = auto()
    NOT_RUN = auto()
    """The test was left out, because its group was already lost to time or memory."""


class Usage:
    """The most that a run is known to have used. Amounts of memory and output are in bytes."""

    def __init__(self) -> None:
        self.seconds = self.wall_seconds = 0.0
        self.memory = self.threads = 0
        self.output = self.error_output = self.written = self.files = 0

    def fault(self, job: Job) -> Fault | None:
        """Return the limit that the run is over. Time is last, as going over any other takes time."""
        for fault, used, limit in (
            (Fault.OUTPUT, self.output, MOST_OUTPUT),
            (Fault.ERROR_OUTPUT, self.error_output, MOST_ERROR_OUTPUT),
            (Fault.WRITTEN, self.written, MOST_WRITTEN),
            (Fault.FILES, self.files, MOST_FILES),
            (Fault.THREADS, self.threads, MOST_THREADS),
            (Fault.MEMORY, self.memory, job.memory),
            (Fault.TIME, self.seconds, job.seconds),
            (Fault.WALL_TIME, self.wall_seconds, WALL_FACTOR * job.seconds),
        ):
            if used > limit:
                return fault
        return None
