"""Running a program on Linux, where the kernel sets its limits and reports what it used.

The verdict on an ordinary program rests on what `wait4` reports after the exit. A slow poll is the backstop
that ends a runaway. It also sees what `wait4` misses: the sum over several processes, and memory that is not
mapped.
"""

import ctypes
import os
import resource
import select
import signal
import time
from contextlib import suppress
from typing import BinaryIO

from .terms import MIB, MOST_THREADS, MOST_WRITTEN, Job, Usage
from .workspace import Workspace

_POLL_SECONDS = 0.05
_LONGEST_POLL = 0.25
"""A longer wait between polls means that the machine was paused, which is no fault of the program's."""

_PR_SET_DUMPABLE, _PR_SET_CHILD_SUBREAPER, _IPC_RMID, _MFD_CLOEXEC = 4, 36, 0, 1
_PAGE, _TICKS_A_SECOND = os.sysconf("SC_PAGESIZE"), os.sysconf("SC_CLK_TCK")

# These are places in /proc/PID/stat, counted from the field after the process's name.
_STATE, _PARENT, _TIMES, _THREADS, _RESIDENT = 0, 1, slice(11, 15), 17, 21


class Meter:
    """A meter makes this process the parent of the job's runs, and of every orphan that they leave."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._is_confined = os.getpid() == 1
        # The kernel adds what a child wrote to its parent's count. Not every kernel keeps that count.
        self._io = os.open("/proc/self/io", os.O_RDONLY) if os.path.exists("/proc/self/io") else None

        self._libc = ctypes.CDLL(None)
        self._libc.prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        # The program runs as the same user, and could otherwise read and write this process's pipes.
        self._libc.prctl(_PR_SET_DUMPABLE, 0, 0, 0, 0)
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])

        # The limit on processes may count all of the user's, so it is set well above those on the machine.
        threads_now = int(_read("/proc/loadavg").split()[3].split("/")[1])
        _limit(resource.RLIMIT_NPROC, threads_now + 8 * MOST_THREADS)
        _limit(resource.RLIMIT_STACK, job.memory)
        _limit(resource.RLIMIT_FSIZE, MOST_WRITTEN + MIB)
        # A limit of 0 would still let a crash be piped to the system's slow collector of dumps.
        _limit(resource.RLIMIT_CORE, 1)

    def stream(self) -> BinaryIO:
        """Make a file in memory, so that what a program prints cannot fill the disk."""
        # Some builds of Python, such as conda-forge's, lack `os.memfd_create`.
        return open(self._libc.memfd_create(b"stream", _MFD_CLOEXEC), "r+b", buffering=0)

    def run(self, workspace: Workspace) -> tuple[int, Usage]:
        """Run the job once. Return its exit code, which is negative for a signal, and what it used."""
        self._usage, self._exits = Usage(), dict[int, int]()
        self._reaped_seconds = self._idle_seconds = 0.0
        self._written_before = self._written()
        started = polled = time.monotonic()
        child = self._start(workspace)
        try:
            while child not in self._exits and not self._usage.fault(self._job):
                signal.sigtimedwait([signal.SIGCHLD], max(0, polled + _POLL_SECONDS - time.monotonic()))
                self._reap()
                now = time.monotonic()
                if child not in self._exits and now >= polled + _POLL_SECONDS:
                    self._poll(workspace, min(now - polled, _LONGEST_POLL))
                    self._note_wall_time(now - started)
                    polled = now
        finally:
            self._end_all()

        usage = self._usage
        usage.written = max(usage.written, self._written() - self._written_before)
        if self._exits[child] == -signal.SIGXFSZ:
            usage.written = MOST_WRITTEN + MIB
        is_stack_short = resource.getrlimit(resource.RLIMIT_STACK)[0] < self._job.memory
        if self._exits[child] == -signal.SIGSEGV and is_stack_short:
            raise SystemExit(
                "a program crashed, and `ulimit -Hs` lets its stack take less than the memory limit"
            )
        self._note_wall_time(time.monotonic() - started)
        workspace.measure(usage)
        return self._exits[child], usage

    def _start(self, workspace: Workspace) -> int:
        os.chdir(workspace.home)
        streams = workspace.stdin, workspace.stdout, workspace.stderr
        return os.posix_spawn(
            self._job.command[0],
            self._job.command,
            self._job.environment,
            file_actions=[
                (os.POSIX_SPAWN_DUP2, file.fileno(), number) for number, file in enumerate(streams)
            ],
            setpgroup=0,
            setsigmask=[],
            setsigdef=[signal.SIGPIPE, signal.SIGXFSZ],
        )

    def _reap(self) -> bool:
        """Take the kernel's account of each process that has ended. Return whether any still runs."""
        while True:
            try:
                pid, status, account = os.wait4(-1, os.WNOHANG)
            except ChildProcessError:
                return False
            if not pid:
                return True
            self._exits[pid] = os.waitstatus_to_exitcode(status)
            self._reaped_seconds += account.ru_utime + account.ru_stime
            self._usage.seconds = max(self._usage.seconds, self._reaped_seconds)
            # A child's peak starts from this process's own, so only a higher one is the child's.
            peak = account.ru_maxrss * 1024
            if peak > self._job.memory and peak > 1024 * _figure(_read("/proc/self/status"), "VmHWM") + MIB:
                self._usage.memory = max(self._usage.memory, peak)

    def _end_all(self) -> None:
        """Kill until none is left, since a process may start another just before it dies."""
        while self._reap():
            # Inside the sandbox, -1 means every other process, all at once.
            for pid in [-1] if self._is_confined else _descendants():
                with suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
            signal.sigtimedwait([signal.SIGCHLD], _POLL_SECONDS)
        for segment in self._shared_segments():
            self._libc.shmctl(segment, _IPC_RMID, None)

    def _poll(self, workspace: Workspace, interval: float) -> None:
        # Nothing is sent during a run, so a pipe that can be read has been closed.
        if select.select([0], [], [], 0)[0]:
            raise EOFError
        usage, processes = self._usage, _descendants()
        usage.threads = sum(int(fields[_THREADS]) for fields in processes.values())
        if usage.threads > MOST_THREADS:
            return
        ticks = sum(int(tick) for fields in processes.values() for tick in fields[_TIMES])
        usage.seconds = max(usage.seconds, self._reaped_seconds + ticks / _TICKS_A_SECOND)
        if not any(map(_wants_a_core, processes)):
            self._idle_seconds += interval

        memory = sum(int(fields[_RESIDENT]) for fields in processes.values()) * _PAGE
        if memory > self._job.memory and len(processes) > 1:
            # After a fork most pages are shared. This slower count takes each of them once.
            memory = sum(_figure(_read(f"/proc/{pid}/smaps_rollup"), "Pss") for pid in processes) * 1024
        unmapped = _in_memory_files(list(processes), workspace) + sum(self._shared_segments().values())
        usage.memory = max(usage.memory, memory, unmapped)
        written = sum(_figure(_read(f"/proc/{pid}/io"), "wchar") for pid in processes)
        usage.written = max(usage.written, written)
        workspace.measure(usage)

    def _note_wall_time(self, elapsed: float) -> None:
        """Note the time by the clock, less any wait for a core, so that load changes no verdict."""
        self._usage.wall_seconds = min(elapsed, self._usage.seconds + self._idle_seconds)

    def _shared_segments(self) -> dict[int, int]:
        """Return the bytes in each of the sandbox's shared segments, which outlive their processes."""
        lines = _read("/proc/sysvipc/shm").splitlines()[1:] if self._is_confined else []
        return {int(fields[1]): int(fields[-2]) for fields in map(str.split, lines)}

    def _written(self) -> int:
        return 0 if self._io is None else _figure(os.pread(self._io, 4096, 0).decode(), "wchar")


def _descendants() -> dict[int, list[str]]:
    """Return the fields of /proc/PID/stat for each process below this one."""
    children: dict[int, dict[int, list[str]]] = {}
    for name in filter(str.isdigit, os.listdir("/proc")):
        fields = _stat(f"/proc/{name}")
        if fields:
            children.setdefault(int(fields[_PARENT]), {})[int(name)] = fields
    found, parents = {}, [os.getpid()]
    for parent in parents:
        own = children.pop(parent, {})
        found.update(own)
        parents.extend(own)
    return found


def _in_memory_files(pids: list[int], workspace: Workspace) -> int:
    """Count the bytes in the memfds that these processes have open, but for the streams that we gave them."""
    streams = [os.fstat(file.fileno()) for file in (workspace.stdin, workspace.stdout, workspace.stderr)]
    sizes = {}
    for pid in pids:
        with suppress(OSError):
            for entry in os.scandir(f"/proc/{pid}/fd"):
                status = entry.stat()
                if status.st_dev == streams[0].st_dev:
                    sizes[status.st_ino] = status.st_blocks * 512
    return sum(sizes[inode] for inode in sizes.keys() - {stream.st_ino for stream in streams})


def _wants_a_core(pid: int) -> bool:
    """Tell whether some thread of the process is running or is ready to."""
    with suppress(OSError):
        return any(_stat(thread.path)[: _STATE + 1] == ["R"] for thread in os.scandir(f"/proc/{pid}/task"))
    return False


def _stat(folder: str) -> list[str]:
    return _read(f"{folder}/stat").rpartition(")")[2].split()


def _figure(text: str, name: str) -> int:
    """Return the number on the line `name: 123` of a file in /proc, or 0 if there is no such line."""
    words = text.partition(f"\n{name}:")[2].split()
    return int(words[0]) if words else 0


def _read(path: str) -> str:
    """Read a file in /proc. A process may end at any moment, and then its files read as empty."""
    try:
        with open(path, "rb") as file:
            return file.read().decode(errors="replace")
    except OSError:
        return ""


def _limit(kind: int, value: int) -> None:
    _, ceiling = resource.getrlimit(kind)
    if ceiling != resource.RLIM_INFINITY:
        value = min(value, ceiling)
    resource.setrlimit(kind, (value, value))
