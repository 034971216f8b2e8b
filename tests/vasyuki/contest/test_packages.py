import os
import shutil
import subprocess
import sys

import pytest

from tests.support.kattis import verify_package
from vasyuki.contest.packages import FORMATS, PackagedTest, check_options, write_package
from vasyuki.contest.testsets.loading import load_tests
from vasyuki.referee.errors import VasyukiError
from vasyuki.referee.verdict import judge

POINTS = {"legal": 20, "message-1": 3, "several": 6}
GAMES = {
    "1. e2-e4\n": "legal",
    "1. e2-e4 e7-e5\n2. Кg1-f3\n": "legal",
    "1. e2-e5\n": "message-1",
    "1. e2:e4+ e7-e4\n": "several",
}
TESTS = [PackagedTest(game, judge(game).output, group) for game, group in GAMES.items()]


def package(place, format, encoding="utf-8", tests=TESTS):
    folder = place / "package"
    folder.mkdir()
    write_package(folder, format, tests, POINTS | {"message-2": 3}, encoding)
    return folder


def run_alone(script, *arguments, data=b""):
    """Without site-packages, as on a machine where this project is not installed."""
    command = [sys.executable, "-S", "-E", script, *arguments]
    return subprocess.run(command, input=data, capture_output=True, cwd=script.parent)


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize(
    ("format", "encoding"), [*((format, "utf-8") for format in FORMATS), ("ejudge", "cp1251")]
)
def test_a_package_reads_back_the_same(tmp_path, format, encoding, zipped):
    path = package(tmp_path, format, encoding)
    if zipped:
        path = tmp_path / shutil.make_archive(str(path), "zip", tmp_path, path.name)
    loaded = load_tests(path)
    assert [
        PackagedTest(test.input.decode(encoding), test.answer.decode(encoding), test.group)
        for test in loaded.tests
    ] == TESTS
    assert (loaded.points, loaded.stray_answers) == (POINTS, ())


@pytest.mark.parametrize(
    ("format", "test", "answer"), [("polygon", "01", "01.a"), ("ejudge", "001.dat", "001.ans")]
)
def test_files_have_the_names_that_the_system_expects(tmp_path, format, test, answer):
    folder = package(tmp_path, format)
    assert (folder / "tests" / test).read_bytes() == TESTS[0].input.encode()
    assert (folder / "tests" / answer).read_bytes() == TESTS[0].answer.encode()
    assert (folder / "groups.csv").read_bytes().startswith(f"test,group,points\n{test},legal,20\n".encode())
    assert os.access(folder / "check.py", os.X_OK)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "utf-16"])
@pytest.mark.parametrize("number", [1, 3])
def test_the_checker_compares_whatever_the_encodings(tmp_path, encoding, number):
    folder, answer = package(tmp_path, "polygon", encoding), TESTS[number - 1].answer
    outputs = [answer.replace("\n", " \r\n").encode("cp866"), f" {answer}".encode(), b""]
    codes = []
    for output in outputs:
        (folder / "out").write_bytes(output)
        codes.append(
            run_alone(folder / "check.py", f"tests/0{number}", "out", f"tests/0{number}.a").returncode
        )
    assert codes == [0, 1, 1]


@pytest.mark.parametrize(
    ("arguments", "code", "comment"),
    [
        ("tests/01 lost tests/01.a", 2, b"no output file"),
        ("tests/01 tests/01.a lost", 3, b"lost"),
        ("tests/01 tests/01 tests/01", 3, b"neither a board nor a message"),
        ("", 3, b"usage"),
    ],
)
def test_the_checker_has_testlibs_codes_for_faults(tmp_path, arguments, code, comment):
    result = run_alone(package(tmp_path, "polygon") / "check.py", *arguments.split())
    assert result.returncode == code
    assert comment in result.stderr


def test_the_checker_writes_its_report(tmp_path):
    folder = package(tmp_path, "polygon")
    run_alone(folder / "check.py", "tests/01", "tests/02.a", "tests/01.a", "report")
    assert (folder / "report").read_text() == "the output differs from the answer\n"


@pytest.mark.parametrize(
    ("data", "code"),
    [
        ("1.  Кg1-f6\n".encode(), 42),
        ("1. Кg1-f3\n".encode("cp1251"), 43),
        (b"1. e2-e4\r\n", 43),
        (b"1.e2-e4\n", 43),
    ],
)
def test_the_kattis_validator_accepts_exact_notation_only(tmp_path, data, code):
    validator = package(tmp_path, "kattis") / "input_validators/notation/main.py"
    assert run_alone(validator, data=data).returncode == code


@pytest.mark.slow
def test_verifyproblem_accepts_the_package_and_scores_by_group(tmp_path):
    folder = package(tmp_path, "kattis", tests=[PackagedTest("", judge("").output, "legal"), *TESTS])
    partial = folder / "submissions/partially_accepted/impossible.py"
    partial.parent.mkdir()
    partial.write_text(f"import sys\nsys.stdout.buffer.write({TESTS[2].answer.encode('cp1251')!r})\n")
    log = verify_package(folder)
    assert "AC (29)" in log
    assert "AC (3)" in log


@pytest.mark.parametrize(
    ("format", "encoding", "cause"),
    [
        ("kattis", "cp1251", "Kattis accepts only UTF-8"),
        ("kattis", "utf-8-sig", "Kattis accepts only UTF-8"),
        ("polygon", "latin-1", "no Russian letters"),
        ("polygon", "utf-32", "checker cannot read"),
        ("polygon", "klingon", "unknown encoding"),
        ("codeforces", "utf-8", "unknown format"),
    ],
)
def test_unworkable_options_are_refused_before_anything_is_written(tmp_path, format, encoding, cause):
    with pytest.raises(VasyukiError, match=cause):
        check_options(format, encoding)
    with pytest.raises(VasyukiError, match=cause):
        write_package(tmp_path, format, TESTS, POINTS, encoding)
    assert not list(tmp_path.iterdir())
