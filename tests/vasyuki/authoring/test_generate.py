"""One generated set, put through everything that a test author does with it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from oracle.game import Game
from reports.wording.audit import audit_report
from tests.support.kattis import verify_package
from vasyuki.authoring.audit.checks import Audit
from vasyuki.authoring.scoring import POINTS, group_of
from vasyuki.contest.testsets.loading import load_tests
from vasyuki.referee.verdict import judge

pytestmark = [pytest.mark.xdist_group("generate"), pytest.mark.slow]
SOLUTIONS = Path(__file__).parents[3] / "examples" / "solutions"


def generated(folder, hash_seed, *options):
    command = [sys.executable, "-m", "vasyuki", "generate", folder, "--seed", "7", *options]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": hash_seed})
    return folder


@pytest.fixture(scope="module")
def polygon(tmp_path_factory):
    return generated(tmp_path_factory.mktemp("polygon"), "1", "--encoding", "cp1251")


@pytest.fixture(scope="module")
def kattis(tmp_path_factory):
    return generated(tmp_path_factory.mktemp("kattis"), "2", "--format", "kattis")


def test_audit_finds_only_the_announced_disputes(polygon):
    findings = audit_report(Audit(polygon).run()).findings
    assert [finding.kind for finding in findings] == ["disputed-test"] * 3
    numbers = ", ".join(str(int(Path(finding.test).name)) for finding in findings)
    assert f"Disputed tests: {numbers}." in (polygon / "README.md").read_text(encoding="utf-8")
    clarifications = (polygon / "clarifications.md").read_text(encoding="utf-8")
    assert all(finding.notes[-1].removeprefix("Announce: ") in clarifications for finding in findings)


def test_what_the_set_holds(polygon):
    test_set = load_tests(polygon)
    assert (len(test_set.tests), test_set.points) == (100, POINTS)
    seen, lengths = set(), set()
    for test in test_set.tests:
        text = test.input.decode("cp1251")
        game, violation = Game.read(text), judge(text, strict=True).violation
        assert group_of(game) == test.group
        lengths.add(len(game))
        if violation:
            seen |= {(test.group, violation.colour), (test.group, len(game) > len(violation.earlier) + 1)}
    assert seen >= {
        (group, trait) for group in POINTS.keys() - {"legal"} for trait in ("white", "black", True)
    }
    assert min(lengths) <= 8
    assert max(lengths) == 400


def test_a_seed_gives_the_same_games_in_any_process(polygon, kattis):
    games = [test.input.decode("cp1251") for test in load_tests(polygon).tests]
    assert sorted(games) == sorted(test.input.decode() for test in load_tests(kattis).tests)


def test_the_kattis_package_verifies(kattis):
    assert "AC (50)" in verify_package(kattis)


def test_a_folder_with_files_is_left_alone(vasyuki_command, tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    result = vasyuki_command("generate", ".")
    assert (result.returncode, "already holds files" in result.errors) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]


def test_the_right_solution_scores_fifty(vasyuki_command, tmp_path, polygon, kattis):
    compiler = shutil.which("gcc") or pytest.skip("gcc is not installed")
    subprocess.run([compiler, "-o", tmp_path / "right.exe", SOLUTIONS / "right.c"], check=True)
    result = vasyuki_command("grade", polygon, "--out", "out", "--", "./right.exe")
    assert (result.returncode, result.report["score"]) == (0, 50)

    result = vasyuki_command("grade", kattis, "--", "./right.exe")
    assert (result.returncode, "--encoding cp1251" in result.errors) == (2, True)
    assert vasyuki_command("grade", kattis, "--encoding", "cp1251", "--", "./right.exe").returncode == 0


def test_a_slip_loses_points_and_is_diagnosed(vasyuki_command, polygon):
    solution = ["--", sys.executable, SOLUTIONS / "slip_en_passant.py"]
    result = vasyuki_command("grade", polygon, "--encoding", "utf-8", "--out", "out", *solution)
    assert result.returncode == 1
    assert 0 < result.report["score"] < 50
    assert "en-passant-cannot-answer-check" in {finding["cause"] for finding in result.report["findings"]}
