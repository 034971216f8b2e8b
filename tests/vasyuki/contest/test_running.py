"""Running a program: its input and output, its limits, and the end of its processes."""

import _thread
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from benchmarks.measuring import busy_loops
from reports.wording.failures import run_notes
from tests.support.grading import need, needs_sandbox, posix_only
from vasyuki.contest.cache import Cache
from vasyuki.contest.runner import supervised
from vasyuki.contest.runner.commands import CannotStart, anchored_command, anchored_environment
from vasyuki.contest.runner.runs import Launch, Limits
from vasyuki.contest.runner.sandbox import PYTHON, Sandbox
from vasyuki.contest.runner.solution import Solution
from vasyuki.contest.runner.supervisor.terms import Fault

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("in_own_folder")]

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
both_ways = pytest.mark.parametrize("is_confined", [False, pytest.param(True, marks=needs_sandbox)])
IMPORTS = "import os, subprocess, sys, time\n"
HANG = "time.sleep(60)"


class Started(Solution):
    def runs(self, inputs, groups=()):
        with closing(self):
            return self.run_all(inputs, groups=groups)

    def run(self, data=b""):
        return self.runs([data])[0]


def started(command, limit=30, jobs=1, cache=None):
    launch = Launch(anchored_command(command), anchored_environment(command))
    return Started(lambda: launch, Limits(limit), jobs, cache or Cache())


def solution(source, limit=30, jobs=1, is_confined=False, memory=256, cache=None):
    if is_confined:
        launch = Launch([PYTHON, "-S", "-c", IMPORTS + source], {}, sandbox=Sandbox([]).showing([], []))
    else:
        Path("sol.py").write_text(IMPORTS + source, encoding="utf-8")
        command = [sys.executable, "-S", "sol.py"]
        launch = Launch(anchored_command(command), anchored_environment(command))
    return Started(lambda: launch, Limits(limit, memory), jobs, cache or Cache())


def said(run, limit=30):
    return " ".join(run_notes(run, Limits(limit)))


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
    runs = echo.runs([b"\xff\r\n\x1a", b""])
    assert [(run.output, run.fault) for run in runs] == [(b"\xff\r\n\x1a" * 2, None), (b"", None)]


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
    assert (run.fault, run.code) == (Fault.CRASH, 3)
    assert said(run).startswith("It exited with code 3.")
    assert said(run).endswith("шум \x1b[2Jконец")
    assert len(said(run)) < 400


@posix_only
def test_a_signal_is_named():
    assert said(solution("os.abort()").run()) == "It was ended by signal SIGABRT."


@pytest.mark.parametrize(
    ("file", "fault"),
    [
        ("sys.stdout", Fault.OUTPUT),
        ("sys.stderr", Fault.ERROR_OUTPUT),
        ("open('output.txt', 'w')", Fault.OUTPUT),
        ("open('log.txt', 'w')", Fault.WRITTEN),
    ],
)
def test_a_flood_is_stopped(file, fault):
    run = solution(f"file = {file}\nwhile True: file.write('x' * 9999)").run()
    assert (run.fault, len(run.output) < 9999) == (fault, True)


@linux_only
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
    assert (run.output, run.fault, survivors()) == (b"done", None, [])


def test_a_time_out_ends_the_whole_tree():
    run = solution(child("start_new_session=True") + HANG, limit=0.75).run(b"")
    assert (run.fault, "in 1.5 s" in said(run, 0.75)) == (Fault.WALL_TIME, True)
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

    hanging = solution(child() + HANG, jobs=2)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        hanging.runs([b""] * 9)
    assert (len(noted()), survivors()) == (4, [])


def test_parallel_runs_keep_their_order_and_leave_each_other_alone():
    inputs, calls = [str(number).encode() for number in range(8)], []
    echo = solution("number = int(input()); time.sleep(number % 3 / 20); print(number, end='')", jobs=3)
    with closing(echo):
        runs = echo.run_all(inputs, lambda run: calls.append(threading.current_thread()))
    assert [run.output for run in runs] == inputs
    assert calls == [threading.current_thread()] * 8


@pytest.mark.parametrize("jobs", [1, 3])
def test_only_the_rest_of_a_group_that_is_lost_to_a_limit_is_left_out(jobs):
    source = "kind = input()\nwhile kind == 'hang': pass\nsys.exit(kind == 'crash')"
    inputs = [b"right", b"hang", b"right", b"crash", b"right", b"right"]
    runs = solution(source, 0.3, jobs).runs(inputs, groups="aaabbc")
    assert [run.fault for run in runs] == [None, Fault.TIME, Fault.NOT_RUN, Fault.CRASH, None, None]


def test_a_hang_lowers_no_other_runs_limit():
    source = "seconds = float(input())\nwhile time.process_time() < seconds: pass"
    runs = solution(source, 1, jobs=2).runs([b"0", b"9", b"0", b"0.7"], groups="abcd")
    assert [run.fault for run in runs] == [None, Fault.TIME, None, None]


@linux_only
def test_waiting_for_a_core_is_not_the_solutions_time():
    core = {min(os.sched_getaffinity(0))}
    source = f"os.sched_setaffinity(0, {core})\nwhile time.process_time() < 0.25: pass"
    with busy_loops(5) as loops:
        for loop in loops:
            os.sched_setaffinity(loop.pid, core)
        assert solution(source, 0.4).run().fault is None


@linux_only
@both_ways
def test_time_is_that_of_all_its_processes_and_of_orphans_too(is_confined):
    work = "while time.process_time() < 0.25: pass"
    source = f"""
reading, writing = os.pipe()
for _ in range(3):
    if not os.fork():
        if not os.fork():
            {work}
        os._exit(0)
os.close(writing)
os.read(reading, 1)
"""
    assert solution(source, 0.6, is_confined=is_confined).run().fault == Fault.TIME


@linux_only
@both_ways
def test_a_peak_just_before_the_exit_is_always_seen(is_confined):
    # It touches pages until it holds so many MiB in all, whatever Python itself takes.
    source = """
import mmap
def resident(): return int(open('/proc/self/statm').read().split()[1]) * mmap.PAGESIZE
size = int(float(input()) * 2**20) - resident()
data = mmap.mmap(-1, size)
data[::mmap.PAGESIZE] = bytes(len(range(0, size, mmap.PAGESIZE)))
os._exit(0)
"""
    runs = solution(source, is_confined=is_confined, memory=100).runs([b"102", b"90"] * 5)
    assert [run.fault for run in runs] == [Fault.MEMORY, None] * 5


@linux_only
def test_the_graders_own_memory_is_not_the_solutions():
    assert Started(lambda: Launch(["/bin/true"], {}), Limits(5, memory=4), 1, Cache()).run().fault is None


@linux_only
@both_ways
@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("import mmap; data = mmap.mmap(-1, 2**30); time.sleep(0.2)", None),
        ("data = b'x' * 40 * 2**20; os.fork(); time.sleep(0.3)", None),
        (f"os.fork(); data = b'x' * 40 * 2**20; {HANG}", Fault.MEMORY),
        (f"os.posix_fallocate(os.memfd_create('x'), 0, 100 * 2**20); {HANG}", Fault.MEMORY),
        ("f = open('x', 'wb'); os.unlink('x')\nfor _ in range(400): f.write(bytes(2**20))", Fault.WRITTEN),
        ("for _ in range(1100): os.mkdir('a'); os.chdir('a')", Fault.FILES),
        ("for _ in range(50): os.mkdir('a' * 200); os.chdir('a' * 200)\nos.chmod('..', 0)", None),
        (
            f"import _thread\nfor _ in range(600): _thread.start_new_thread(time.sleep, (60,))\n{HANG}",
            Fault.THREADS,
        ),
    ],
)
def test_each_limit_holds_and_the_next_run_starts_afresh(is_confined, source, fault):
    source = f"if not input().isdigit(): sys.exit(len(os.listdir()) - 3)\n{source}"
    runs = solution(source, is_confined=is_confined, memory=64).runs([b"1", b"next"])
    assert [run.fault for run in runs] == [fault, None]


@linux_only
def test_the_stack_may_take_all_the_memory():
    need("gcc")
    Path("deep.c").write_text(
        "#include <stdio.h>\n#include <string.h>\n"
        'int main(void) { int n; scanf("%d", &n); char a[n << 20]; memset(a, 1, sizeof a); return a[9] - 1; }'
    )
    subprocess.run(["gcc", "-w", "-o", "deep", "deep.c"], check=True)
    small, large = started(["./deep"]).runs([b"200", b"300"])
    assert (small.fault, large.fault is None) == (None, False)


@linux_only
def test_a_pause_of_the_supervisor_is_not_the_solutions_time():
    source = (
        "from signal import *\nos.kill(os.getppid(), SIGSTOP); "
        "time.sleep(1.5); os.kill(os.getppid(), SIGCONT)"
    )
    assert solution(source, 0.5).run().fault is None


@linux_only
def test_a_killed_run_is_repeated_and_never_stored(tmp_path):
    mark = str(tmp_path / "killed once")
    source = f"if input() == 'always' or not os.path.exists({mark!r}):\n"
    source += f"    open({mark!r}, 'w'); os.kill(os.getpid(), 9)"
    with closing(Cache(tmp_path / "cache")) as cache:
        for made in (2, 3):
            runs = solution(source, cache=cache).runs([b"once", b"always"])
            assert ([run.fault for run in runs], cache.runs_made) == ([None, Fault.CRASH], made)


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("print(open('input.txt').read())", None),
        ("while True: pass", Fault.TIME),
        (f"data = b'x' * 2**27; {HANG}", Fault.MEMORY),
    ],
)
def test_other_systems_sample_time_and_memory(monkeypatch, source, fault):
    monkeypatch.setattr(supervised, "ASKS_KERNEL", False)
    run = solution(source, 0.3 if fault == Fault.TIME else 30, memory=64).run(b"in")
    assert (run.fault, run.output.strip()) == (fault, b"" if fault else b"in")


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
        started(command, jobs=2).runs([b""] * 3)
