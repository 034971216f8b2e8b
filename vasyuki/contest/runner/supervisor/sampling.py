"""Running a program on a system other than Linux, where all that can be done is to look at it often."""

import os
import subprocess
import tempfile
import time
from contextlib import suppress
from typing import BinaryIO, cast

import psutil

from .terms import Job, Usage
from .workspace import Workspace

POLL_SECONDS = 0.02


class Meter:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._parent = psutil.Process(os.getppid())

    def stream(self) -> BinaryIO:
        return cast(BinaryIO, tempfile.TemporaryFile(buffering=0))

    def run(self, workspace: Workspace) -> tuple[int, Usage]:
        """Run the job once. Return its exit code (negative for a signal) and what it was seen to use."""
        usage, started = Usage(), time.monotonic()
        child = psutil.Popen(
            self._job.command,
            cwd=workspace.home,
            env=self._job.environment,
            stdin=workspace.stdin,
            stdout=workspace.stdout,
            stderr=workspace.stderr,
        )
        seconds: dict[psutil.Process, float] = {child: 0}
        try:
            while child.poll() is None and not usage.fault(self._job) and self._parent.is_running():
                with suppress(psutil.Error):
                    processes = [child, *child.children(recursive=True)]
                    seconds |= {process: sum(process.cpu_times()[:2]) for process in processes}
                    usage.memory = sum(process.memory_info().rss for process in processes)
                    usage.threads = sum(process.num_threads() for process in processes)
                usage.seconds, usage.wall_seconds = sum(seconds.values()), time.monotonic() - started
                workspace.measure(usage)
                with suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
                    child.wait(POLL_SECONDS)
        finally:
            for process in seconds:
                with suppress(psutil.Error):
                    process.kill()
        code = int(child.wait() or 0)
        workspace.measure(usage)
        return code, usage
