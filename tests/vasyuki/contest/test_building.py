"""Building sources, and what a confined solution cannot do."""

import shutil
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from vasyuki.contest.runner.building import Builder, NotBuilt, Status
from vasyuki.contest.runner.languages import load_languages
from vasyuki.contest.runner.process import BadExit, Limits
from vasyuki.contest.runner.sandbox import Sandbox
from vasyuki.contest.runner.solution import Solution
from vasyuki.referee.errors import VasyukiError

pytestmark = pytest.mark.slow


@pytest.fixture
def sandbox(tmp_path):
    try:
        return Sandbox([tmp_path])
    except VasyukiError:
        pytest.skip("bubblewrap cannot work here")


def ran(sandbox, path, languages=None):
    with Builder(load_languages(languages), sandbox, 256).built(path) as launch:
        return Solution(launch, Limits(30), []).run_all([b"in"], 1, lambda: None)[0]


def written(folder, files, encoding="utf-8"):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding)
    return folder / Path(name).parts[0]


@pytest.mark.parametrize(
    "attempt",
    [
        "print(open({answer!r}).read())",
        "print(open({neighbour!r}).read())",
        "print(open('/proc/1/root' + {answer!r}).read())",
        "os.symlink({answer!r}, 'output.txt')",
        "print(os.environ['TEACHERS_TOKEN'])",
        "import vasyuki.referee; print('secret')",
        "open({outside!r}, 'w')",
        *(f"open('{place}/litter', 'w'); print('secret')" for place in ("", "/program", "/usr", "/dev/shm")),
        "socket.create_connection(('127.0.0.1', {port}), 2); print('secret')",
    ],
)
def test_a_confined_solution_reaches_nothing(sandbox, tmp_path, monkeypatch, attempt):
    monkeypatch.setenv("TEACHERS_TOKEN", "secret")
    places = {name: str(tmp_path / name) for name in ("answer", "neighbour", "outside")}
    written(tmp_path, {"answer": "secret", "neighbour": "secret"})
    with socket.create_server(("127.0.0.1", 0)) as server:
        line = attempt.format(port=server.getsockname()[1], **places)
        run = ran(sandbox, written(tmp_path, {"a.py": f"import os, socket\nprint('started')\n{line}"}))
    assert (run.output.split(), (tmp_path / "outside").exists()) == ([b"started"], False)


def test_the_compiler_is_confined_too_and_no_link_is_followed(sandbox, tmp_path):
    answer = written(tmp_path, {"answer.h": "int main() { return 0; }"})
    source = written(tmp_path, {"pupil/a.c": f'#include "{answer}"'})
    assert ran(None, source).failure is None
    with pytest.raises(NotBuilt):
        ran(sandbox, source)
    (tmp_path / "copier").symlink_to(source)
    with pytest.raises(NotBuilt):
        ran(None, tmp_path / "copier")
    (source / "answer.h").symlink_to(answer)
    with pytest.raises(NotBuilt):
        ran(sandbox, written(tmp_path, {"pupil/a.c": '#include "answer.h"'}))


def test_a_secret_inside_the_toolchain_is_hidden(sandbox, tmp_path):
    source = written(tmp_path, {"a.py": "import os; print(len(os.listdir('/usr/share')) > 0)"})
    assert [ran(each, source).output for each in (sandbox, Sandbox([Path("/usr/share")]))] == [
        b"True\n",
        b"False\n",
    ]


JAVA = 'public class Chess { public static void main(String[] a) { System.out.print("да"); } }'


@pytest.mark.parametrize(
    ("tool", "files", "encoding"),
    [
        ("gcc", {"-Иванов И.c": '#include <stdio.h>\nint main() { printf("да"); }'}, "utf-8"),
        (
            "g++",
            {
                "p/b.h": '#define A "да"',
                "p/a.CPP": '#include <cstdio>\n#include "b.h"\nint main() { printf(A); }',
            },
            "utf-8",
        ),
        ("fpc", {"Петров.pas": "begin write('да') end."}, "utf-8"),
        ("javac", {"Сидоров.java": f"package school;\n{JAVA}"}, "cp1251"),
        ("javac", {"Main.java": JAVA}, "utf-8-sig"),
        (
            sys.executable,
            {"p/venv/lib/site.py": "", "p/old/task.c": "", "p/task.py": "print(end='да')"},
            "cp1251",
        ),
        (sys.executable, {"p/word.py": "A = 'да'", "p/main.py": "from word import A; print(end=A)"}, "utf-8"),
    ],
)
def test_each_language_is_built_and_run(sandbox, tmp_path, tool, files, encoding):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    run = ran(sandbox, written(tmp_path, files, encoding))
    assert (run.output.decode(), run.failure) == ("да", None)


def test_a_signal_is_told_from_an_exit_code(sandbox, tmp_path):
    assert ran(sandbox, written(tmp_path, {"a.py": "import os; os.abort()"})).failure == BadExit(-6)


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({"a.py": "def ("}, Status.COMPILE_ERROR),
        ({"a.kt": ""}, Status.NO_SOURCE),
        ({"p/a.py": "", "p/b.py": ""}, Status.NO_MAIN),
        ({"p/a.py": "", "p/b.c": ""}, Status.NO_MAIN),
        ({"a.py": "#" * 2**21}, Status.TOO_LARGE),
        ({"a.pas": ""}, Status.NO_COMPILER),
    ],
)
def test_what_cannot_be_built_has_a_status(tmp_path, files, status):
    table = written(
        tmp_path, {"my.toml": '[abc]\nsuffixes = ["pas"]\nbuild = ["no-such-compiler"]\nrun = ["x"]'}
    )
    with pytest.raises(NotBuilt) as caught:
        ran(None, written(tmp_path, files), table)
    assert caught.value.status == status


@pytest.mark.parametrize(
    "text", ["[", "[a]\nrun = 'x'", "a = 1", "[a]\nsuffixes = ['a']\nrun = ['a']\nbiuld = []"]
)
def test_a_faulty_table_is_refused(tmp_path, text):
    with pytest.raises(VasyukiError, match=r"my\.toml: "):
        load_languages(written(tmp_path, {"my.toml": text}))


@pytest.mark.parametrize("way", [["a.py"], ["--", sys.executable, "a.py"]])
def test_nothing_is_left_running_when_grade_is_killed(sandbox, tmp_path, way):
    source = "import os, time\nif not os.fork(): os.setsid()\ntime.sleep(99)"
    written(tmp_path, {"1.in": "1. e2-e4\n", "a.py": source})
    grade = psutil.Popen(
        [sys.executable, "-m", "vasyuki", "grade", "1.in", "--jobs", "1", *way], cwd=tmp_path
    )

    def solutions(processes):
        found = []
        for each in processes:
            with suppress(psutil.Error):
                words = each.cmdline() or [""]
                found += [each] * (
                    "python" in words[0] and words[-1].endswith(".py") and "py_compile" not in words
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
