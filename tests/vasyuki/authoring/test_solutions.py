"""`grade` and `stress`."""

import re
import shutil
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

import vasyuki
from oracle.game import Game
from oracle.variants.mistakes import MISTAKES
from oracle.variants.rivals import RIVALS, combined
from reports.model import grouped
from reports.wording.solutions import grade_report, stress_report
from tests.support.lenient import LENIENT
from vasyuki import VasyukiError
from vasyuki.authoring.scoring import Scheme
from vasyuki.authoring.solutions import stress
from vasyuki.authoring.solutions.grade import Exam
from vasyuki.authoring.solutions.stress import stress_games
from vasyuki.authoring.solutions.tester import Tester
from vasyuki.contest.runner.process import Launch, Limits, Run
from vasyuki.contest.runner.solution import Solution
from vasyuki.contest.testsets.loading import StoredTest, TestSet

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
    assert "2. Король оказался под шахом; 3. " in result.text


def test_a_rival_reading_is_named_with_its_score(vasyuki_command, solution):
    statement = "if 'e2:' in text: output = 'Ход белых #1. Ход невозможен.'"
    report = vasyuki_command("grade", "tests", *solution(statement)).report
    assert (report["score"], report["appeals"]) == (24, {"pawn-push-with-colon-is-impossible": 26})
    assert report["findings"][0]["cause"] == "pawn-push-with-colon-is-impossible"


def test_a_near_miss_fails_and_is_named(vasyuki_command, solution):
    result = vasyuki_command("grade", "tests", *solution("output = output.replace('черн', 'чёрн')"))
    assert (result.returncode, result.report["score"]) == (1, 23)
    assert "has ё" in result.text


@pytest.mark.parametrize(
    ("output", "note"),
    [
        ("''", "wrote nothing"),
        ("'Answer: ' + output", "other text"),
        ("output.encode('ascii', 'replace').decode()", "question mark"),
    ],
)
def test_a_fault_of_form_is_not_blamed_on_chess(vasyuki_command, solution, output, note):
    assert note in vasyuki_command("grade", "tests/2.in", *solution(f"output = {output}")).text


@pytest.mark.parametrize(
    ("statement", "kind"),
    [("sys.exit(3)", "crash"), ("while True: print('x' * 999)", "flood"), ("while True: pass", "timeout")],
)
def test_a_failed_run_is_a_finding(vasyuki_command, solution, statement, kind):
    command = solution(f"if 'f3' in text and ':' in text:\n    {statement}")
    [finding] = vasyuki_command("grade", "tests", "--limit", 2, "--encoding", "utf-8", *command).report[
        "findings"
    ]
    assert (finding["kind"], Path(finding["test"]).name) == (kind, "4.in")


def test_a_stored_answer_that_no_reading_gives_stops_the_run(vasyuki_command, solution, tmp_path):
    (tmp_path / "tests" / "3.ans").write_bytes("Ход белых #1. Ход невозможен.".encode())
    assert vasyuki_command("grade", "tests", *solution()).report["appeals"] == {"the rulings": 26}
    (tmp_path / "tests" / "3.ans").write_bytes(b"42")
    result = vasyuki_command("grade", "tests", *solution())
    assert (result.returncode, "vasyuki audit" in result.errors) == (2, True)


@pytest.mark.parametrize("command", [["grade", "tests"], ["stress", "--time", 1]])
def test_the_encoding_is_found_and_a_missing_program_is_no_score(vasyuki_command, solution, command):
    result = vasyuki_command(*command, *solution(encoding="cp1251"))
    assert (result.returncode, result.report["encoding"]) == (0, "cp1251")
    assert vasyuki_command(*command, "--", "./missing").errors.startswith("vasyuki: cannot start './missing'")


def test_a_bug_in_the_board_does_not_hide_the_encoding(vasyuki_command, solution):
    report = vasyuki_command(
        "grade", "tests", *solution("output = output.replace('Бп', 'БП')", "cp1251")
    ).report
    assert (report["score"], report["encoding"]) == (6, "cp1251")


@pytest.mark.parametrize(("encoding", "options"), [("utf-16", []), ("cp866", ["--tests-encoding", "cp866"])])
def test_a_solution_is_not_blamed_for_how_a_test_is_stored(
    vasyuki_command, solution, tmp_path, encoding, options
):
    (tmp_path / "tests" / "1.in").write_text("Партия\n1.Кg1-f3\n", encoding)
    (tmp_path / "tests" / "4.in").write_text(GAMES[3], encoding)
    result = vasyuki_command("grade", "tests", *options, *solution("vasyuki.judge(text, strict=True)"))
    assert (result.returncode, "1.in" in result.errors) == (0, True)


def test_stress_passes_a_right_solution(vasyuki_command, solution):
    result = vasyuki_command("stress", "--time", 1, *solution())
    assert (result.returncode, result.report["findings"]) == (0, [])
    assert result.report["games"] > 0


RIVAL = "import oracle.variants.rivals as r; output = r.combined(r.RIVALS[:4]).judge(text).output"


def test_stress_accepts_any_reading_unless_held_to_the_rulings(solution, tmp_path):
    command = [solution(RIVAL)[3], str(tmp_path / "solution.py")]
    tester = Tester(Solution.of_command(command, Limits(30)), 1, "utf-8")
    for moves, excused in [("0-0", True), ("e2:e3 e7:d6", True), ("e2:d3", True), ("e2-e5", False)]:
        [run] = tester.run([case := tester.case(Game.of_words(moves.split()))])
        assert (case.is_excused(run), case.is_passed_by(run)) == (excused, not excused)


class InProcess:
    """A solution that is an oracle, without the cost of starting a program for each game."""

    arguments, limits, launch = ("solution",), Limits(10), Launch(lambda folder: [], {})

    def __init__(self, oracle):
        self.oracle = oracle

    def run_all(self, inputs, jobs, done, groups):
        return [Run(self.oracle.judge(data.decode()).output.encode(), 0) for data in inputs]


@pytest.fixture(scope="module")
def suite():
    return list(islice(stress_games(1), 380))


def stressed(oracle, suite, monkeypatch, disputed=False):
    monkeypatch.setattr(stress, "stress_games", lambda seed, disputed: iter(suite))
    return stress_report(stress.Stress(Tester(InProcess(oracle), 1, "utf-8"), 1, disputed).run(600))


@pytest.mark.xdist_group("stress")
@pytest.mark.parametrize("oracle", LENIENT, ids=lambda oracle: type(oracle).__name__)
def test_stress_catches_a_lenient_judge_and_blames_no_planted_mistake(oracle, suite, monkeypatch):
    report = stressed(oracle, suite, monkeypatch)
    [finding] = report.findings
    assert oracle.judge(finding.game).output != vasyuki.judge(finding.game).output
    assert len(Game.read(finding.game)) <= 1.5 * len(oracle.moves.split()) + 4
    assert report.extra["mistakes"] == []


@pytest.mark.xdist_group("stress")
def test_what_is_known_is_said(suite, monkeypatch):
    [finding] = stressed(LENIENT[0], suite, monkeypatch).findings
    assert re.match(
        "The solution accepts a violation, by (White|Black): bishop going .* jumps a piece", finding.summary
    )


@pytest.mark.xdist_group("stress")
def test_a_rival_reading_fails_only_when_held_to_the_rulings(suite, monkeypatch):
    reading = combined(RIVALS[:1])
    report = stressed(reading, suite, monkeypatch, disputed=True)
    assert report.findings[0].cause == "blocked-castling-is-impossible"
    report = stressed(reading, suite, monkeypatch)
    assert report.findings == []
    assert report.extra["games"] == len(suite)
    assert re.search(r"passes 380 games: \d+% of the suite", report.headline)


def test_a_mistake_is_named_only_if_it_gives_every_output(tmp_path):
    [narrow] = [each for each in MISTAKES if each.name == "path-check-stops-short"]
    (tmp_path / "1.in").write_text(str(narrow.witness), encoding="utf-8")
    for oracle, names in [(narrow.oracle, [narrow.name]), (LENIENT[0], [])]:
        report = grade_report(Exam(tmp_path).grade([Tester(InProcess(oracle), 1, "utf-8")]))
        assert report.extra["mistakes"] == names


def test_the_broadest_cause_leads_with_what_its_tests_share(tmp_path):
    class NoBishopsNoMarks(type(LENIENT[0])):
        def omits_check(self, board, record):
            return False

    for number, moves in enumerate(["e2-e4 f7-f6 Фd1-h5", "Сf1-d3", "Сc1-e3", "Сc1-a3 e7-e5 e2-e4"]):
        (tmp_path / f"{number}.in").write_text(str(Game.of_words(moves.split())), encoding="utf-8")
    groups = grouped(
        grade_report(Exam(tmp_path).grade([Tester(InProcess(NoBishopsNoMarks()), 1, "utf-8")])).findings
    )
    assert [group.count for group in groups] == [3, 1]
    assert groups[0].shown.notes[-1] == (
        "Each of these 3 tests fails at such a move, by White: "
        "bishop going … jumps a piece on the only square of its path."
    )


def test_a_failure_that_does_not_recur_has_no_shortest_game(vasyuki_command, solution, tmp_path):
    (tmp_path / "tests" / "1.in").write_text("1.  Кg1-f3\n", encoding="utf-8")
    [finding] = vasyuki_command("grade", "tests", *solution("if '.  ' in text: output = ''")).report[
        "findings"
    ]
    assert "passed the same game when given it again" in finding["summary"]
    assert "game" not in finding


def test_a_set_without_points_earns_each_rows_share():
    games = [Game.of_words([word]) for word in ["e2-e4", "e2-e3", "d2-d4", "e2-e5", "e2-e6"]]
    tests = tuple(StoredTest("", "", b"", None, None) for _ in games)
    assert Scheme.of(TestSet(tests), games).score([True, True, False, True, False]) == 13 + 1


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


def test_advice_on_an_encoding_names_the_option_that_helps(tmp_path):
    (tmp_path / "1.in").write_text("1. Кg1-f3\n", "cp866")
    with pytest.raises(VasyukiError, match="needs --tests-encoding cp866"):
        Exam(tmp_path)
