import _thread
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from reports.wording.failures import failed_run
from vasyuki.contest.runner.commands import CannotStart, anchored_command
from vasyuki.contest.runner.process import BadExit, Flood, Limits, NotRun, OverMemory, Run, Timeout
from vasyuki.contest.runner.solution import Solution
from vasyuki.referee.errors import VasyukiError

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("in_own_folder")]

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX")
IMPORTS = "import os, subprocess, sys, time\n"
HANG = "time.sleep(60)"


class Started(Solution):
    def run(self, data):
        return self.run_all([data], 1, lambda: None)[0]


def started(command, limit=30):
    return Started.of_command(command, Limits(limit))


def solution(source, limit=30):
    Path("sol.py").write_text(IMPORTS + source, encoding="utf-8")
    return started([sys.executable, "-S", "sol.py"], limit)


def child(options=""):
    """Source that starts a lasting child, which holds the output open, and notes both process ids."""
    return (
        f"child = subprocess.Popen([sys.executable, '-S', '-c', 'import time; {HANG}'], {options})\n"
        f"with open({str(Path('pids').absolute())!r}, 'a') as file:\n"
        "    print(os.getpid(), child.pid, file=file)\n"
    )


def noted():
    return [int(pid) for pid in Path("pids").read_text().split()] if Path("pids").exists() else []


def survivors():
    assert noted()
    alive = []
    for pid in noted():
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                alive.append(pid)
    return alive


def test_the_input_comes_unchanged_both_ways_in_a_fresh_folder():
    echo = solution(
        "assert {name.lower() for name in os.listdir()} == {'input.txt'}; open('litter', 'w')\n"
        "sys.stdout.buffer.write(open('input.txt', 'rb').read() + sys.stdin.buffer.read())"
    )
    runs = [echo.run(data) for data in (b"\xff\r\n\x1a", b"")]
    assert [(run.output, run.failure) for run in runs] == [(b"\xff\r\n\x1a" * 2, None), (b"", None)]


def test_the_folder_is_removed():
    folder = os.fsdecode(solution("print(os.getcwd(), end='')").run(b"").output)
    assert "vasyuki-" in folder
    assert not Path(folder).exists()


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        ("open('output.txt', 'w').write('file')", b"file"),
        ("open('OUTPUT.TXT', 'w').write(open('INPUT.TXT').read() + 'file')", b"file"),
        ("open('output.txt', 'w')", b"printed"),
        ("os.mkdir('output.txt')", b"printed"),
    ],
)
def test_the_answer_is_the_output_file_or_else_what_was_printed(source, answer):
    assert solution(f"print(end='printed'); {source}").run(b"").output == answer


def test_a_crash_gives_the_code_and_the_end_of_standard_error():
    source = "sys.stderr.buffer.write(('шум\\n' * 9999 + '\\x1b[2Jконец').encode()); sys.exit(3)"
    run = solution(source).run(b"")
    assert run.failure == BadExit(3)
    assert failed_run(run).startswith("exited with code 3.")
    assert failed_run(run).endswith("шум \x1b[2Jконец")
    assert len(failed_run(run)) < 400


@posix_only
def test_a_signal_is_named():
    assert failed_run(solution("os.kill(os.getpid(), 9)").run(b"")) == "was ended by signal SIGKILL."


@pytest.mark.parametrize(
    ("file", "place"),
    [("sys.stdout", "standard output"), ("sys.stderr", "standard error"), ("open('output.txt', 'w')", "txt")],
)
def test_a_flood_is_stopped(file, place):
    run = solution(f"file = {file}\nwhile True: file.write('x' * 9999)").run(b"")
    assert isinstance(run.failure, Flood)
    assert f"{place}." in failed_run(run)
    assert len(run.output) < 9999


@pytest.mark.parametrize(
    "options",
    [
        "",
        "start_new_session=True, cwd=os.sep",
        pytest.param("start_new_session=True, env={}", marks=posix_only),
    ],
)
def test_an_orphan_is_ended_and_holds_nothing_up(options):
    run = solution(child(options) + "print(end='done')").run(b"")
    assert (run.output, run.failure, survivors()) == (b"done", None, [])


def test_a_time_out_ends_the_whole_tree():
    run = solution(child("start_new_session=True") + HANG, limit=1.5).run(b"")
    assert (run.failure, failed_run(run)) == (Timeout(1.5), "did not finish in 1.5 s.")
    assert survivors() == []


def test_ctrl_c_ends_every_tree_and_starts_no_more(request):
    # A shell starts a background job with Ctrl-C ignored.
    request.addfinalizer(partial(signal.signal, signal.SIGINT, signal.getsignal(signal.SIGINT)))
    signal.signal(signal.SIGINT, signal.default_int_handler)

    def interrupt():
        deadline = time.monotonic() + 20
        while len(noted()) < 4 and time.monotonic() < deadline:
            time.sleep(0.01)
        _thread.interrupt_main()

    hanging = solution(child() + HANG)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        hanging.run_all([b""] * 9, 2, lambda: None)
    assert (len(noted()), survivors()) == (4, [])


def test_parallel_runs_keep_their_order_and_leave_each_other_alone():
    inputs, calls = [str(number).encode() for number in range(8)], []
    echo = solution("number = int(input()); time.sleep(number % 3 / 20); print(number, end='')")
    runs = echo.run_all(inputs, 3, lambda: calls.append(threading.current_thread()))
    assert [run.output for run in runs] == inputs
    assert calls == [threading.current_thread()] * 8


def simulated(monkeypatch, needs, count, jobs, groups=()):
    """The runs and their total time, for a solution that needs so many seconds for an input of a length."""
    spent = []

    def run_once(launch, data, limits, stop):
        seconds = needs(len(data))
        spent.append(min(seconds, limits.seconds))
        return Run(b"", spent[-1], Timeout(limits.seconds) if seconds > limits.seconds else None)

    monkeypatch.setattr("vasyuki.contest.runner.solution.run_once", run_once)
    calls = []
    runs = solution("", 10).run_all(
        [bytes(size) for size in range(count)], jobs, lambda: calls.append(1), groups
    )
    assert len(calls) == count
    return [run.failure for run in runs], sum(spent)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("hangs", [range(250), range(200), range(50, 250), range(0, 250, 5)])
def test_hanging_costs_little_and_loses_only_its_groups(monkeypatch, jobs, hangs):
    groups = [size // 5 for size in range(250)]
    failures, seconds = simulated(monkeypatch, lambda size: 99 if size in hangs else 0.01, 250, jobs, groups)
    assert {groups[size] for size in range(250) if failures[size]} == {groups[size] for size in hangs}
    assert NotRun() in failures
    assert seconds / jobs < 55


def test_a_solution_that_is_only_slow_keeps_its_full_limit(monkeypatch):
    failures, _ = simulated(monkeypatch, lambda size: 11 if size == 5 else size, 10, 2)
    assert failures == [None] * 5 + [Timeout(10)] + [None] * 4


def test_a_time_out_beside_other_runs_is_rerun_alone(monkeypatch):
    firsts = iter([99])
    assert simulated(monkeypatch, lambda size: next(firsts, 1), 4, 2)[0] == [None] * 4


def test_memory_is_limited_by_what_is_resident():
    assert solution("import mmap; data = mmap.mmap(-1, 2**30); time.sleep(0.2)").run(b"").failure is None
    assert solution(f"data = b'x' * 2**29; {HANG}").run(b"").failure == OverMemory(256)


@posix_only
def test_a_pause_of_the_grader_is_not_the_solutions_time():
    Path("sol.py").write_text(
        f"{IMPORTS}from signal import *\n"
        "os.kill(os.getppid(), SIGSTOP); time.sleep(1.5); os.kill(os.getppid(), SIGCONT)"
    )
    Path("1.in").write_text("1. e2-e4\n")
    command = [sys.executable, "-m", "vasyuki", "grade", "1.in", "--limit", "1", "--encoding", "utf-8", "--"]
    assert (
        b"wrote nothing"
        in subprocess.run([*command, sys.executable, "-S", "sol.py"], capture_output=True).stdout
    )


def test_a_full_disk_is_not_the_solutions_fault(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1000))
    with pytest.raises(VasyukiError, match="nearly full"):
        solution("").run(b"")


def test_the_c_locale_is_not_passed_on(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    assert solution("print(end=os.environ['LC_ALL'])").run(b"").output == b"C.UTF-8"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("sol.py input.txt ./output.txt absent", "@/sol.py input.txt ./output.txt absent"),
        ("-cp . Main", "-cp @ Main"),
        ("-cp lib/*:. Main", "-cp @/lib/*:@ Main"),
        ("--script=sol.py --input=input.txt", "--script=@/sol.py --input=input.txt"),
        ("-m Main", "-m Main"),
    ],
)
def test_only_paths_are_anchored(typed, expected):
    for name in ("sol.py", "input.txt", "output.txt"):
        Path(name).touch()
    Path("Main").mkdir()
    typed, expected = (
        typed.replace(":", os.pathsep),
        expected.replace(":", os.pathsep).replace("@/", "@" + os.sep),
    )
    expected = [word.replace("@", str(Path.cwd())).replace("/*", os.sep + "*") for word in expected.split()]
    assert anchored_command([sys.executable, *typed.split()]) == [sys.executable, *expected]


def test_a_module_is_found_and_a_virtual_environment_stays_itself():
    Path("sol.py").write_text("import sys; sys.stdout.buffer.write(sys.prefix.encode())")
    assert started([sys.executable, "-m", "sol"], 30).run(b"").output.decode() == sys.prefix


@posix_only
@pytest.mark.parametrize(
    "command",
    [
        ["./моё решение"],
        ["моё решение"],
        ["sh", "-c", """: "a\\"b"; './моё решение' <input.txt >output.txt"""],
    ],
)
def test_a_program_is_found_from_the_users_folder(command):
    Path("output.txt").touch()
    shutil.copy(shutil.which("sh"), "моё решение")
    assert started(command, 30).run(b"echo hello").output == b"hello\n"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ([], "no command"),
        (["./lost"], "no such program"),
        (["python3 sol.py"], "without quotes"),
        ([sys.executable, "-u", "lost.py"], "'lost.py': there is no such file"),
        pytest.param(["./source.c"], "not an executable", marks=posix_only),
        pytest.param(["./text"], "not a program for this system", marks=posix_only),
        pytest.param(["./script"], "CR LF", marks=posix_only),
    ],
)
def test_a_program_that_cannot_start_is_an_error(command, message):
    Path("source.c").touch()
    for name, data in {"text": b"hello", "script": b"#!/bin/sh\r\n"}.items():
        Path(name).write_bytes(data)
        Path(name).chmod(0o755)
    with pytest.raises(CannotStart, match=message):
        started(command, 30).run_all([b""] * 3, 2, lambda: None)
