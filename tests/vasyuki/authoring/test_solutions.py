"""`grade` and `stress`."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import vasyuki
from oracle.game import Game

pytestmark = pytest.mark.slow
SOLUTIONS = Path(__file__).parents[3] / "examples" / "solutions"
GAMES = ["1. Кg1-f3\n", "1. e2-e4 e7-e4\n", "1. e2:e3\n", "1. Кg1:f3\n"]


@pytest.fixture
def solution(tmp_path):
    """The command for a solution that is right until the given statement changes `output`."""

    def write(statement="", encoding="utf-8"):
        (tmp_path / "solution.py").write_text(
            "import sys, vasyuki\n"
            f"text = sys.stdin.buffer.read().decode({encoding!r})\n"
            f"output = vasyuki.judge(text).output\n{statement}\n"
            "sys.stdout.buffer.write(output.encode())\n",
            encoding="utf-8",
        )
        return ["--out", "out", "--", sys.executable, "solution.py"]

    (tmp_path / "tests").mkdir()
    for number, game in enumerate(GAMES, start=1):
        (tmp_path / "tests" / f"{number}.in").write_bytes(game.encode())
        (tmp_path / "tests" / f"{number}.ans").write_bytes(vasyuki.judge(game).output.encode())
    return write


def test_empty_groups_are_named_and_lower_the_maximum(vasyuki_command, solution):
    result = vasyuki_command("grade", "tests", *solution("output = output.replace('\\n', ' \\r\\n')"))
    assert (result.returncode, result.report["score"], result.report["maximum"]) == (0, 26, 26)
    assert "message-2, message-3" in result.text


def test_a_rival_reading_is_named_with_its_score(vasyuki_command, solution):
    statement = "if 'e2:' in text: output = 'Ход белых #1. Ход невозможен.'"
    report = vasyuki_command("grade", "tests", *solution(statement)).report
    assert (report["score"], report["appeals"]) == (23, {"pawn-push-with-colon-is-impossible": 26})
    assert "would be 26 of 26" in report["findings"][0]["notes"][-1]


def test_a_near_miss_fails_and_is_named(vasyuki_command, solution):
    result = vasyuki_command("grade", "tests", *solution("output = output.replace('черн', 'чёрн')"))
    assert (result.returncode, result.report["score"]) == (1, 23)
    assert "has ё" in result.text


@pytest.mark.parametrize(("output", "note"), [("''", "wrote nothing"), ("'Answer: ' + output", "other text")])
def test_a_fault_of_form_is_not_blamed_on_chess(vasyuki_command, solution, output, note):
    assert note in vasyuki_command("grade", "tests/2.in", *solution(f"output = {output}")).text


@pytest.mark.parametrize(
    ("statement", "kind"),
    [("sys.exit(3)", "crash"), ("while True: print('x' * 999)", "flood"), ("while True: pass", "timeout")],
)
def test_a_failed_run_is_a_finding(vasyuki_command, solution, statement, kind):
    command = solution(f"if 'f3' in text and ':' in text:\n    {statement}")
    [finding] = vasyuki_command("grade", "tests", "--limit", 4, *command).report["findings"]
    assert (finding["kind"], Path(finding["test"]).name) == (kind, "4.in")


def test_a_stored_answer_that_no_reading_gives_stops_the_run(vasyuki_command, solution, tmp_path):
    (tmp_path / "tests" / "3.ans").write_bytes("Ход белых #1. Ход невозможен.".encode())
    assert vasyuki_command("grade", "tests", *solution()).report["appeals"] == {"the rulings": 26}
    (tmp_path / "tests" / "3.ans").write_bytes(b"42")
    result = vasyuki_command("grade", "tests", *solution())
    assert (result.returncode, "vasyuki audit" in result.errors) == (2, True)


@pytest.mark.parametrize("command", [["grade", "tests"], ["stress"]])
def test_the_wrong_encoding_or_no_program_is_not_a_score(vasyuki_command, solution, command):
    result = vasyuki_command(*command, *solution(encoding="cp1251"))
    assert (result.returncode, "--encoding cp1251" in result.errors) == (2, True)
    assert vasyuki_command(*command, "--", "./missing").returncode == 2


def test_stress_passes_a_right_solution(vasyuki_command, solution):
    result = vasyuki_command("stress", "--time", 1, *solution())
    assert (result.returncode, result.report["findings"]) == (0, [])
    assert result.report["games"] > 0


def test_stress_tries_disputed_games_only_when_asked(vasyuki_command, solution):
    command = solution("if text.startswith('1. e2:e3'): output = ''\nif text.count('\\n') > 1: output = '?'")
    assert vasyuki_command("stress", "--disputed", *command).report["findings"][0]["input"] == "1. e2:e3\n"
    assert vasyuki_command("stress", *command).report["findings"][0]["input"].count("\n") == 2


def test_stress_finds_the_en_passant_slip_and_its_game_replays(vasyuki_command, tmp_path):
    command = ["--", sys.executable, SOLUTIONS / "slip_en_passant.py"]
    [finding] = vasyuki_command("stress", "--time", 200, "--out", "out", *command).report["findings"]
    assert len(Game.read(finding["input"])) <= 13
    [saved] = tmp_path.glob("out/games/*.txt")
    assert vasyuki_command("grade", saved, *command).returncode == 1


def test_stress_finds_the_castling_slip(vasyuki_command, tmp_path):
    compiler = shutil.which("g++") or pytest.skip("g++ is not installed")
    subprocess.run([compiler, "-o", tmp_path / "slip.exe", SOLUTIONS / "slip_castling.cpp"], check=True)
    [finding] = vasyuki_command("stress", "--time", 200, "--out", "out", "--", "./slip.exe").report[
        "findings"
    ]
    assert finding["cause"] == "castles-with-replaced-rook"
