"""`grade` on a folder of submissions."""

import csv
import re
import shutil

import pytest

from vasyuki.contest.packages.contents import program
from vasyuki.referee.verdict import judge

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")]

GAMES = ["1. Кg1-f3\n", "1. e2-e4 e7-e4\n", "1. e2:e3\n", "1. Кg1:f3\n"]


def answering(encoding="utf-8", change="output"):
    answers = {game: judge(game).output for game in GAMES}
    reading = f"text = open('input.txt', encoding={encoding!r}).read()"
    return f"{reading}\noutput = {answers}.get(text, '')\nprint({change})"


@pytest.fixture
def school(tmp_path):
    def write(submissions):
        files = {f"tests/{number}.in": game for number, game in enumerate(GAMES)}
        for name, text in (files | {f"class/{name}": text for name, text in submissions.items()}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        return ["grade", "tests", "class", "--out", "out"]

    return write


def test_a_class_is_graded_in_russian(vasyuki_command, school, tmp_path):
    command = school(
        {
            "=Андреев.cpp": program("solution").decode(),
            "Борисова/task.py": answering("cp1251"),
            "Борисова/report.json": "{}",
            "Власов.py": answering(change="output.replace('черн', 'чёрн')"),
            "Громов.c": "int main() { return x; }",
            "Дёмин.py": "while True: pass",
            "Ершов.py": "import time; data = b'x' * 2**29; time.sleep(9)",
            "Жуков.kt": "",
            "список.txt": "",
        }
    )
    result = vasyuki_command(*command, "--limit", 1, "--memory", 64, "--lang", "ru")
    pupils = result.report["solutions"]
    assert result.returncode == 1
    assert [(each["score"], each["status"], each.get("encoding")) for each in pupils] == [
        (26, "graded", "utf-8"),
        (26, "graded", "cp1251"),
        (23, "graded", "utf-8"),
        (0, "compile-error", None),
        (0, "graded", "utf-8"),
        (0, "graded", "utf-8"),
        (0, "no-source", None),
    ]
    assert pupils[2]["appeals"] == {"yo": 26}
    assert {"timeout", "memory", "compile-error"} <= {each["kind"] for each in result.report["findings"]}
    assert "7 решений, с полным баллом — 2" in result.text
    assert "список.txt" in result.errors

    data = (tmp_path / "out" / "scores.csv").read_bytes()
    rows = list(csv.reader(data.decode("utf-8-sig").splitlines(), delimiter=";"))
    assert (data[:3], rows[0][0], rows[1][:2], len(rows)) == (
        b"\xef\xbb\xbf",
        "Ученик",
        ["'=Андреев.cpp", "26"],
        8,
    )
    page = (tmp_path / "out" / pupils[2]["report"]).read_text("utf-8")
    assert "<h1>Власов.py. Результат: 23 из 26</h1>" in page
    assert not re.search(r"\b(the|of|and)\b", re.sub(r"(?s)<(style|svg).*?</\1>", "", page), re.IGNORECASE)


def test_an_appeal_is_granted_to_everyone(vasyuki_command, school, tmp_path):
    both = "output.replace('Нет взятия', 'Ход невозможен', 'e2:' in text).replace('черн', 'чёрн')"
    command = school({"a.py": answering(change=both)})
    rival = "pawn-push-with-colon-is-impossible"
    assert vasyuki_command(*command).report["solutions"][0]["appeals"] == {
        rival: 23,
        "yo": 24,
        "all these readings together": 26,
    }
    result = vasyuki_command(*command, "--accept", "yo", "--accept", rival)
    assert (result.returncode, result.report["solutions"][0]["score"]) == (0, 26)

    result = vasyuki_command(*command, "--accept", "anything")
    assert (
        result.returncode,
        "choose from" in result.report["failure"],
        [*tmp_path.glob("out/*/report.html")],
    ) == (
        2,
        True,
        [],
    )


def test_without_bubblewrap_a_folder_is_refused_and_a_file_is_run(vasyuki_command, school, tmp_path):
    command, bare = school({"a.py": answering()}), {"PATH": str(tmp_path)}
    result = vasyuki_command(*command, environment=bare)
    assert (result.returncode, "apt install bubblewrap" in result.errors) == (2, True)
    assert vasyuki_command(*command, "--no-sandbox", environment=bare).returncode == 0
    result = vasyuki_command("grade", "tests", "class/a.py", environment=bare)
    assert (result.returncode, "unconfined" in result.errors) == (0, True)


def test_a_hang_in_the_wrong_encoding_costs_nothing(vasyuki_command, school):
    waits = "import time\ndata = open('input.txt', 'rb').read()\n"
    waits += "time.sleep(99 * (b'\\xd0' in data) + 0.7 * (b':e3' in data))\n"
    command = school({"a.py": waits + answering("cp1251")})
    assert vasyuki_command(*command, "--limit", 2).report["solutions"][0]["score"] == 26


def test_a_second_run_removes_only_what_the_first_wrote(vasyuki_command, school, tmp_path):
    command = school({"a.py": "print(1)", "b.py": "print(2)"})
    vasyuki_command(*command)
    (note := tmp_path / "out" / "01-a.py" / "отзыв.txt").write_text("mine")
    vasyuki_command("grade", "tests", "class/a.py", "--out", "out/2026-09-01")
    assert vasyuki_command("grade", "tests", "lost", "--out", "out").returncode == 2
    assert list((tmp_path / "out").glob("0*/**/*")) == [note]
    assert (tmp_path / "out" / "2026-09-01" / "report.html").exists()


@pytest.mark.parametrize("name", ["scores.csv", "report.md", "report.json", "01-a.py/report.md"])
def test_a_file_of_the_users_is_not_overwritten(vasyuki_command, school, tmp_path, name):
    command = school({"a.py": answering()})
    (tmp_path / "out" / name).parent.mkdir(parents=True)
    (tmp_path / "out" / name).write_text("[5, 4]")
    result = vasyuki_command(*command)
    assert (result.returncode, f"{name} is not from an earlier report" in result.errors) == (2, True)
    assert (tmp_path / "out" / name).read_text() == "[5, 4]"


def test_a_report_among_the_submissions_is_no_pupil(vasyuki_command, school):
    command = school({"a.py": answering(), "b/main.py": answering(), "b/report.json": "{}"})
    vasyuki_command(*command[:-1], "class")
    assert [each["name"] for each in vasyuki_command(*command).report["solutions"]] == ["a.py", "b"]


def test_the_teacher_learns_which_source_was_built(vasyuki_command, school):
    result = vasyuki_command(*school({"a/gen.py": "print(1)", "a/src/main.py": answering()}))
    assert (
        "a: only gen.py was built. Sources in deeper folders were passed over: src/main.py" in result.errors
    )


def test_sources_as_windows_saves_them(vasyuki_command, school, tmp_path):
    command = school({"a.cpp": "", "b.cpp": ""})
    (tmp_path / "class" / "a.cpp").write_bytes('int main() { "Ход белых" }'.encode("cp1251"))
    (tmp_path / "class" / "b.cpp").write_bytes("int main() {}".encode("utf-16"))
    report = vasyuki_command(*command).report
    assert [each["status"] for each in report["solutions"]] == ["compile-error", "graded"]
    assert "error: expected ‘;’" in " ".join(report["findings"][0]["notes"])


def test_a_slip_of_spelling_does_not_hide_a_bug(vasyuki_command, school):
    both = "output.replace('Ход невозможен', 'Нет взятия').replace('черн', 'чёрн')"
    [finding] = vasyuki_command(*school({"a.py": answering(change=both)})).report["findings"]
    assert "gives «Нет взятия» for another violation" in finding["summary"]


def test_two_sources_are_not_taken_for_a_command(vasyuki_command, school):
    school({"a.py": "", "b.py": ""})
    assert "name one source" in vasyuki_command("grade", "tests", "class/a.py", "class/b.py").errors


def test_a_failed_build_says_where_and_why(vasyuki_command, school):
    school({"a.py": "x = 1\nif x\n", "b.c": "int f(void); int main() { return f(); }"})
    assert "line 2" in vasyuki_command("grade", "tests", "class/a.py").text
    assert "undefined reference" in vasyuki_command("grade", "tests", "class/b.c").text
