"""What a confined solution cannot do, and the table of languages."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest

from tests.support.grading import LIMITS, answering, needs_sandbox, written, written_tests
from vasyuki.authoring.solutions.submissions import read_submission
from vasyuki.contest.cache import Cache
from vasyuki.contest.runner import sandbox as sandboxes
from vasyuki.contest.runner.building import Builder
from vasyuki.contest.runner.languages import load_languages
from vasyuki.contest.runner.recipes import programs_among
from vasyuki.contest.runner.sandbox import Sandbox
from vasyuki.referee.errors import VasyukiError

pytestmark = [pytest.mark.slow, needs_sandbox]


def ran(sandbox, path):
    """The run of the first program's first recipe, or None if that does not build."""
    languages = load_languages()
    program = programs_among(read_submission(path, languages).sources, languages)[0]
    recipe = program.recipes(program.dialects[0], None, program.files)[0]
    builder = Builder(sandbox, LIMITS, 1, Cache())
    if builder.failure(recipe):
        return None
    with closing(builder.solution(recipe)) as solution:
        return solution.run_all([b"in"])[0]


@pytest.mark.parametrize(
    "attempt",
    [
        "print(open({answer!r}).read())",
        "print(open({neighbour!r}).read())",
        "print(open('/proc/1/root' + {answer!r}).read())",
        "os.symlink({answer!r}, 'output.txt')",
        "open('/proc/1/fd/1', 'w'); print('secret')",
        "print(os.environ['TEACHERS_TOKEN'])",
        "import vasyuki.referee; print('secret')",
        "open({outside!r}, 'w')",
        *(
            f"open('{place}/litter', 'w'); print('secret')"
            for place in ("", "/runner/supervisor", "/usr", "/dev/shm")
        ),
        "socket.create_connection(('127.0.0.1', {port}), 2); print('secret')",
    ],
)
def test_a_confined_solution_reaches_nothing(tmp_path, monkeypatch, attempt):
    monkeypatch.setenv("TEACHERS_TOKEN", "secret")
    places = {name: str(tmp_path / name) for name in ("answer", "neighbour", "outside")}
    written(tmp_path, {"answer": "secret", "neighbour": "secret"})
    with socket.create_server(("127.0.0.1", 0)) as server:
        line = attempt.format(port=server.getsockname()[1], **places)
        source = written(tmp_path, {"a.py": f"import os, socket\nprint('started')\n{line}"})
        run = ran(Sandbox([tmp_path]), source)
    assert (run.output.split(), (tmp_path / "outside").exists()) == ([b"started"], False)


def test_the_compiler_is_confined_too_and_no_link_is_followed(tmp_path):
    answer = written(tmp_path, {"answer.h": "int main() { return 0; }"})
    source = written(tmp_path, {"pupil/a.c": f'#include "{answer}"'})
    assert (ran(None, source).fault, ran(Sandbox([tmp_path]), source)) == (None, None)
    (tmp_path / "copier").symlink_to(source)
    (source / "answer.h").symlink_to(answer)
    for path in (tmp_path / "copier", source):
        assert "is a link" in str(read_submission(path, load_languages()).problem)


def test_a_secret_inside_the_toolchain_is_hidden(tmp_path):
    source = written(tmp_path, {"a.py": "import os; print(len(os.listdir('/usr/share')) > 0)"})
    outputs = [ran(Sandbox(secrets), source).output for secrets in ([], [Path("/usr/share")])]
    assert outputs == [b"True\n", b"False\n"]


def test_python_works_with_vasyuki_inside_its_installation(tmp_path, monkeypatch):
    """A package of the standard library stands in for Vasyuki, installed with no virtual environment."""
    monkeypatch.setattr(sandboxes, "_JUDGES", ["wsgiref"])
    source = written(tmp_path, {"a.py": "import json; print('started'); import wsgiref.util"})
    run = ran(Sandbox([tmp_path]), source)
    assert (run.output, b"No module named 'wsgiref.util'" in run.error_tail) == (b"started\n", True)


def test_a_sandbox_that_apparmor_stops_names_the_step_that_allows_it(tmp_path, monkeypatch):
    script = "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1"
    written(tmp_path, {"bwrap": script}).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(
        VasyukiError, match=r"uid map.*sysctl -w kernel.apparmor_restrict_unprivileged_userns=0"
    ):
        Sandbox([])


@pytest.mark.parametrize("options", [[], ["--no-sandbox"]])
def test_a_log_on_a_small_disk_fails_only_its_author(tmp_path, options):
    log = "file = open('log', 'w')\nwhile True: file.write('x' * 99999)"
    written_tests(tmp_path)
    written(tmp_path, {"class/a.py": log, "class/b.py": answering(), "disk/empty": ""})
    command = [
        shutil.which("bwrap"),
        "--dev-bind",
        "/",
        "/",
        "--size",
        str(60 * 2**20),
        "--tmpfs",
        tmp_path / "disk",
    ]
    command += [sys.executable, "-m", "vasyuki", "grade", "tests", "class", "--out", "disk/out", *options]
    environment = os.environ | {"TMPDIR": str(tmp_path / "disk")}
    result = subprocess.run(
        [*command, "--encoding", "utf-8"], cwd=tmp_path, env=environment, capture_output=True
    )
    assert re.findall(r"(\w) +(\d+) of 26", result.stdout.decode()) == [("a", "0"), ("b", "26")]


@pytest.mark.parametrize(
    "text",
    [
        "[",
        "[a]\nrun = 'x'",
        "a = 1",
        "[a]\nsuffixes = ['a']\nrun = ['a']\nbiuld = []",
        "[a]\nlike = 'Ada'",
        "[a]\nlike = 'C'\nmain = '('",
        "[a]\nlike = 'C'\nrewrite = ['a']",
        "[a]\nlike = 'C'\nencodings = ['utf-9']",
    ],
)
def test_a_faulty_table_is_refused(tmp_path, text):
    with pytest.raises(VasyukiError, match=r"my\.toml: "):
        load_languages(written(tmp_path, {"my.toml": text}))


@pytest.mark.parametrize("way", [["a.py"], ["--", sys.executable, "a.py"]])
def test_nothing_is_left_running_when_grade_is_killed(tmp_path, way):
    source = "import os, time\nif not os.fork(): os.setsid()\ntime.sleep(99)"
    written(tmp_path, {"1.in": "1. e2-e4\n", "a.py": source})
    grade = psutil.Popen(
        [sys.executable, "-m", "vasyuki", "grade", "1.in", "--jobs", "1", *way], cwd=tmp_path
    )

    def solutions(processes):
        found = []
        for process in processes:
            with suppress(psutil.Error):
                words = process.cmdline() or [""]
                found += [process] * (
                    "python" in words[0] and words[-1].endswith("a.py") and "py_compile" not in words
                )
        return found

    def until(condition):
        return any(condition() or time.sleep(0.05) for _ in range(600))

    try:
        assert until(lambda: len(solutions(grade.children(recursive=True))) == 2)
        started = solutions(grade.children(recursive=True))
    finally:
        grade.kill()
        grade.wait()
    assert until(lambda: not solutions(started))
