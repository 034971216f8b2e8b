"""Our end of the pipes to a supervisor, which is described in `supervisor/__init__.py`."""

import marshal
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from enum import Enum
from pathlib import Path

from vasyuki.contest.processes import kill_tree
from vasyuki.contest.runner.commands import CannotStart
from vasyuki.contest.runner.runs import FOLDER, Channels, Launch, Limits, Run
from vasyuki.contest.runner.sandbox import PYTHON, SUPERVISOR_FOLDER, WORK_FOLDER
from vasyuki.contest.runner.supervisor.serving import RunResult
from vasyuki.contest.runner.supervisor.terms import MIB, Fault, Job
from vasyuki.contest.runner.supervisor.workspace import empty_folder
from vasyuki.referee.errors import VasyukiError, of_system

ASKS_KERNEL = sys.platform == "linux"
"""On Linux the kernel reports time and memory. Elsewhere they are sampled while the program runs."""

_SCRIPT = "import sys; sys.path.append({!r}); from supervisor.serving import serve; serve({!r}, {})"
_PATIENCE_SECONDS = 3
_KILLED = -9

# In a group of its own, a solution does not get the user's Ctrl-C, which would look like its crash.
if sys.platform == "win32":
    _CREATION_FLAGS = subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _CREATION_FLAGS = 0


class Refusal(Enum):
    NO_SUPERVISOR = "the process that runs solutions has failed: {error}"
    NO_FOLDER = "a solution's folder could not be filled: {error}"


class Supervised:
    """One program under a supervisor, ready to be run on one input at a time.

    The sandbox ends with the thread that makes this, so that thread must outlast it.
    """

    def __init__(self, launch: Launch, limits: Limits) -> None:
        self._program = launch.command[0]
        self._top = WORK_FOLDER if launch.sandbox else os.path.realpath(tempfile.mkdtemp(prefix="vasyuki-"))
        self._is_confined = bool(launch.sandbox)
        self._unsent_job: Job | None = _job(launch, limits, self._top)
        script = _SCRIPT.format(
            SUPERVISOR_FOLDER if launch.sandbox else str(Path(__file__).parent), self._top, ASKS_KERNEL
        )
        # Sampling needs psutil, and so the whole of this Python's environment.
        python = [PYTHON, "-I", "-S"] if ASKS_KERNEL else [sys.executable, "-I"]
        self._process = subprocess.Popen(
            [*launch.sandbox, *python, "-c", script],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={"LC_ALL": "C.UTF-8"} if launch.sandbox else None,
            start_new_session=True,
            creationflags=_CREATION_FLAGS,
        )
        assert self._process.stdin and self._process.stdout and self._process.stderr
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._errors = self._process.stderr
        self.is_alive = True

    def run(self, data: bytes) -> Run:
        """Run the program on one input. Raise VasyukiError if that fails through no fault of its own."""
        if self._unsent_job:
            job, self._unsent_job = self._unsent_job, None
            if self._ask(tuple(job)) is None:
                raise VasyukiError(Refusal.NO_SUPERVISOR, error=self._last_error())
        reply = self._ask(data)
        if reply is None:
            if error := self._last_error():
                raise VasyukiError(Refusal.NO_SUPERVISOR, error=error)
            # It was killed, by the machine or by an unconfined program.
            return Run(fault=Fault.CRASH, code=_KILLED, is_in_doubt=True)
        if reply.setup_error:
            raise VasyukiError(Refusal.NO_FOLDER, error=of_system(_error(reply.setup_error)))
        if reply.start_error:
            raise CannotStart.of(_error(reply.start_error), self._program.replace(FOLDER, "."))
        fault = Fault(reply.fault) if reply.fault else None
        return Run(
            reply.output, reply.seconds, fault, reply.code, reply.error_tail, reply.is_in_doubt, reply.files
        )

    def stop(self) -> None:
        """Tell the supervisor to end, even in the middle of a run."""
        with suppress(OSError):
            self._requests.close()

    def close(self) -> None:
        self.stop()
        try:
            self._process.wait(_PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            kill_tree(self._process.pid)
            self._process.wait()
        self._replies.close()
        self._errors.close()
        if not self._is_confined:
            # The supervisor removes its folder itself, unless it is killed.
            with suppress(OSError):
                empty_folder(self._top)
                Path(self._top).rmdir()

    def _last_error(self) -> str:
        return "".join(self._errors.read().decode(errors="replace").splitlines()[-1:])

    def _ask(self, message: object) -> RunResult | None:
        """Send a message and return the reply, or None if the supervisor has died."""
        try:
            marshal.dump(message, self._requests)  # type: ignore[arg-type]
            self._requests.flush()
            return RunResult(*marshal.load(self._replies))
        except (EOFError, OSError, ValueError):
            self.is_alive = False
            return None


def _job(launch: Launch, limits: Limits, top: str) -> Job:
    home = os.path.normpath(Path(top, launch.home))
    environment = {name: value.replace(FOLDER, home) for name, value in launch.environment.items()}
    return Job(
        [word.replace(FOLDER, home) for word in launch.command],
        # .NET 7 to 9 make a sparse file of 2 TB unless told not to, which the limit on files would stop.
        environment | {"PWD": home, "DOTNET_EnableWriteXorExecute": "0"},
        dict(launch.files),
        launch.home,
        limits.seconds,
        limits.memory * MIB,
        launch.is_build,
        has_files=Channels.FILES in launch.channels,
        has_streams=Channels.STREAMS in launch.channels,
    )


def _error(number: int) -> OSError:
    return OSError(number, os.strerror(number))
