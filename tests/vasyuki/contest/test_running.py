import _thread
import os
import shutil
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from reports.wording.solutions import failed_run
from vasyuki.contest.runner.commands import CannotStart, anchored_command
from vasyuki.contest.runner.process import BadExit, Flood, Run, Timeout
from vasyuki.contest.runner.solution import CONFIRMATIONS, Solution

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX")
IMPORTS = "import os, subprocess, sys, time\n"
HANG = "time.sleep(60)"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def solution(source, limit=30):
    Path("sol.py").write_text(IMPORTS + source, encoding="utf-8")
    return Solution([sys.executable, "-S", "sol.py"], limit)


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
        "assert os.listdir() == ['input.txt']; open('litter', 'w')\n"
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
        ("open('output.txt', 'w')", b"printed"),
        ("os.mkdir('output.txt')", b"printed"),
    ],
)
def test_the_answer_is_the_output_file_or_else_what_was_printed(source, answer):
    assert solution(f"print(end='printed'); {source}").run(b"").output == answer


def test_a_crash_gives_the_code_and_the_printable_end_of_standard_error():
    source = "sys.stderr.buffer.write(('шум\\n' * 9999 + '\\x1b[2Jконец').encode()); sys.exit(3)"
    run = solution(source).run(b"")
    assert run.failure == BadExit(3)
    assert failed_run(run).startswith("The solution exited with code 3.")
    assert failed_run(run).endswith("шум [2Jконец")
    assert len(failed_run(run)) < 400


@posix_only
def test_a_signal_is_named():
    assert (
        failed_run(solution("os.kill(os.getpid(), 9)").run(b""))
        == "The solution was ended by signal SIGKILL."
    )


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
    assert (run.failure, failed_run(run)) == (Timeout(1.5), "The solution did not finish in 1.5 s.")
    assert survivors() == []


def test_ctrl_c_ends_every_tree_and_starts_no_more():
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


@pytest.mark.parametrize(
    ("plans", "jobs", "failures", "attempts"),
    [
        (["T.", ".", "C"], 2, "..C", 4),
        (["T"] * 2, 1, "TT", 2),
        (["TT"] * 9, 2, "T" * 9, 9 + CONFIRMATIONS),
        (["TT"] * 5 + ["TT.", "."], 2, "TTTTTT.", 13),
        (["TT", "T."] + ["TT"] * 4 + ["T."], 2, "T.TTTT.", 14),
        ([], 2, "", 0),
    ],
)
def test_a_time_out_is_rerun_alone_unless_nothing_ever_finishes(monkeypatch, plans, jobs, failures, attempts):
    """A plan gives the outcome of each attempt at one input: a time-out, a crash or an answer."""
    outcomes, made, calls = {"T": Timeout(1), "C": BadExit(1), ".": None}, [], []

    def run_once(command, environment, data, limit, stop):
        made.append(data)
        return Run(b"", 0, outcomes[plans[data[0]][made.count(data) - 1]])

    monkeypatch.setattr("vasyuki.contest.runner.solution.run_once", run_once)
    runs = solution("").run_all(
        [bytes([index]) for index in range(len(plans))], jobs, lambda: calls.append(1)
    )
    assert [type(run.failure) for run in runs] == [type(outcomes[letter]) for letter in failures]
    assert (len(made), len(calls)) == (attempts, len(plans))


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
    assert Solution([sys.executable, "-m", "sol"], 30).run(b"").output.decode() == sys.prefix


@posix_only
@pytest.mark.parametrize(
    "command",
    [["./моё решение"], ["моё решение"], ["sh", "-c", "'./моё решение' <input.txt >output.txt"]],
)
def test_a_program_is_found_from_the_users_folder(command):
    Path("output.txt").touch()
    shutil.copy(shutil.which("sh"), "моё решение")
    assert Solution(command, 30).run(b"echo hello").output == b"hello\n"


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
        Solution(command, 30).run_all([b""] * 3, 2, lambda: None)
