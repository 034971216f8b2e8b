"""The supervisor's loop. It reads a job and then inputs from standard input, and replies to each.

Messages are in `marshal`'s format, since both ends are the same Python and it takes no time to import.
"""

import marshal
import os
import signal
import sys
from contextlib import ExitStack, suppress
from typing import BinaryIO, NamedTuple, Protocol

from .terms import MIB, Fault, Job, Usage
from .workspace import Workspace, empty_folder

_KEPT_OF_FAILED_OUTPUT = 4096
_LEAST_FREE = 4 * MIB


class Meter(Protocol):
    def stream(self) -> BinaryIO: ...

    def run(self, workspace: Workspace) -> tuple[int, Usage]: ...


class RunResult(NamedTuple):
    """This tells how a run went. It contains only values that `marshal` can carry."""

    output: bytes = b""
    seconds: float = 0
    fault: int = 0
    """This is the value of a `Fault`, or 0."""
    code: int = 0
    error_tail: bytes = b""
    is_in_doubt: bool = False
    """This tells whether the machine may have caused the failure."""
    files: dict[str, bytes] | None = None
    """A build left these files."""
    setup_error: int = 0
    """This is the number of the system's error, if the folder could not be filled."""
    start_error: int = 0
    """This is the number of the system's error, if the program could not be started."""


def serve(top: str, asks_kernel: bool) -> None:
    """Serve until standard input is closed. `top` is an empty folder, which is removed at the end."""
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    try:
        with suppress(EOFError, BrokenPipeError):
            job = Job(*marshal.load(requests))
            meter = _meter(job, asks_kernel)
            reply = RunResult()
            while True:
                # The first reply says only that the supervisor has started.
                marshal.dump(tuple(reply), replies)
                replies.flush()
                data = marshal.load(requests)
                try:
                    reply = _run(top, job, meter, data, asks_kernel)
                finally:
                    empty_folder(top)
    finally:
        with suppress(OSError):
            os.rmdir(top)


def _meter(job: Job, asks_kernel: bool) -> Meter:
    if asks_kernel:
        from . import kernel

        return kernel.Meter(job)
    from . import sampling

    return sampling.Meter(job)


def _run(top: str, job: Job, meter: Meter, data: bytes, asks_kernel: bool) -> RunResult:
    with ExitStack() as stack:
        try:
            streams = [stack.enter_context(meter.stream()) for _ in range(3)]
            workspace = Workspace(top, job, data, streams)
        except OSError as error:
            return RunResult(setup_error=error.errno or 1)
        try:
            code, usage = meter.run(workspace)
        except OSError as error:
            return RunResult(start_error=error.errno or 1)

        fault = usage.fault(job) or (Fault.CRASH if code else None)
        output = workspace.answer()
        is_in_doubt = _may_be_the_machines(fault, code, asks_kernel) or _is_nearly_full(top, fault)
        if fault is None:
            files = workspace.files() if job.is_build else None
            return RunResult(output, usage.seconds, is_in_doubt=is_in_doubt, files=files)
        if not job.is_build:
            output = output[:_KEPT_OF_FAILED_OUTPUT]
        return RunResult(output, usage.seconds, fault.value, code, workspace.error_tail(), is_in_doubt)


def _may_be_the_machines(fault: Fault | None, code: int, asks_kernel: bool) -> bool:
    """Tell whether the machine may be at fault: it killed the process, or, off Linux, kept it from a core."""
    if asks_kernel:
        return fault == Fault.CRASH and code == -signal.SIGKILL
    return fault == Fault.WALL_TIME


def _is_nearly_full(top: str, fault: Fault | None) -> bool:
    """Tell whether a full disk may have crashed the program or cut its answer short."""
    if fault not in (None, Fault.CRASH) or not hasattr(os, "statvfs"):
        return False
    disk = os.statvfs(top)
    return disk.f_bavail * disk.f_frsize < _LEAST_FREE
