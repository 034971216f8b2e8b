"""Another system's points are exactly its own, or no score is given."""

import io
import random
import runpy
import sys
from contextlib import redirect_stdout
from itertools import product
from pathlib import Path

import pytest
import yaml

from oracle.game import Game
from tests.support.grading import written
from vasyuki.authoring.audit.audit import Audit
from vasyuki.authoring.generate.repairing import review
from vasyuki.authoring.scoring import Scheme
from vasyuki.authoring.solutions.exam import Exam
from vasyuki.cli.runner import chosen_limits
from vasyuki.contest.runner.runs import Limits
from vasyuki.contest.testsets.loading import load_tests
from vasyuki.referee.errors import VasyukiError

GAME = "1. e2-e4\n"
EJUDGE = {f"set/tests/00{number}.dat": GAME for number in (1, 2, 3)}
KATTIS = {"set/problem.yaml": "type: scoring", "set/data/secret/a/1.in": GAME, "set/data/secret/a/2.in": GAME}
FORGIVING = {"set/data/testdata.yaml": "on_reject: continue\ngrader_flags: always_accept"}
POLYGON = {
    "set/tests/01": GAME,
    "set/tests/01.a": "",
    "set/stresses/001": "1. d2-d4\n",
    "set/problem.xml": '<problem><judging><testset><tests><test points="12.5"/></tests>'
    "</testset></judging></problem>",
}


def score(folder, passed):
    test_set = load_tests(folder)
    return Scheme.of(test_set, [Game()] * len(passed)).score(passed)


def test_a_group_requires_what_its_prerequisites_require(tmp_path):
    groups = "group 1 { tests 1; score 1; } group 2 { tests 2; score 2; requires 1; } "
    folder = written(
        tmp_path, EJUDGE | {"set/valuer.cfg": groups + "group 3 { tests 3; score 4; requires 2; }"}
    )
    assert [score(folder, [first, second, True]) for first, second in product([0, 1], repeat=2)] == [
        0,
        0,
        1,
        7,
    ]


@pytest.mark.parametrize(
    ("settings", "due"), [('test_score_list = "5 15 30"\nfull_score = 50', 35), ("test_score = 4", 8)]
)
def test_ejudge_without_a_valuer_adds_up_the_tests(tmp_path, settings, due):
    assert score(written(tmp_path, EJUDGE | {"set/problem.cfg": f"[problem]\n{settings}"}), [1, 0, 1]) == due


@pytest.mark.parametrize(
    ("files", "word"),
    [
        (EJUDGE | {"set/valuer.cfg": "group a { tests 1-3; score 5; 0_if 1; }"}, "0_if"),
        (EJUDGE | {"set/valuer.cfg": "group a { tests 1-3; score 5; skip; }"}, "skip"),
        (
            EJUDGE | {"set/valuer.cfg": "group a { tests 1-3; }", "set/problem.cfg": "valuer_cmd = my"},
            "valuer_cmd",
        ),
        (EJUDGE | {"set/problem.cfg": 'test_score_list = "[2]5 7"'}, "test_score_list"),
        (EJUDGE | {"set/problem.cfg": 'test_score_list = "1 2 3"\nfull_score = 50'}, "full_score"),
        (EJUDGE | {"set/problem.cfg": 'test_score = 1\ntest_sets = "1 2 = 5"'}, "test_sets"),
        (EJUDGE | {"set/groups.csv": "test;group;points\n1;a;2,5"}, "2,5"),
        (KATTIS | FORGIVING | {"set/data/secret/a/testdata.yaml": "grader_flags: avg"}, "grader_flags"),
        (KATTIS | {"set/data/secret/a/testdata.yaml": "grader_flags: max always_accept"}, "max"),
        (KATTIS | {"set/data/testdata.yaml": "grading: custom"}, "grading"),
        (KATTIS | {"set/data/testdata.yaml": "accept_score: 0.25"}, "0.25"),
        (KATTIS | {"set/problem.yaml": "type: [scoring]\nproblem_format_version: 2023-07-draft"}, "2023-07"),
        (
            KATTIS | {"set/problem.yaml": "", "set/data/secret/a/test_group.yaml": "max_score: 50"},
            "max_score",
        ),
        (POLYGON, "12.5"),
    ],
)
def test_scoring_that_is_not_followed_stops_only_the_grading(tmp_path, files, word):
    folder = written(tmp_path, files)
    assert load_tests(folder).points == {}
    with pytest.raises(VasyukiError, match=f"{word}.*(not supported|whole points)"):
        Exam(folder)


@pytest.mark.slow
def test_every_command_takes_the_same_tests_and_needs_no_points(vasyuki_command, tmp_path):
    written(tmp_path, POLYGON)
    assert [line for line in vasyuki_command("judge", "set").text.splitlines() if "==>" in line] == [
        f"==> {Path('set/tests/01')} <=="
    ]
    assert Audit(tmp_path / "set").run().rows == {"legal": 1}
    assert [test.game for test in review(load_tests(tmp_path / "set"), None)] == [Game.read(GAME)]


@pytest.mark.parametrize(
    "groups",
    [
        "group a { tests 1-2; } group b { tests 2-3; }",
        "group a { tests 1-3; requires b; }",
        "group a { tests 1-3; score 5 }",
    ],
)
def test_a_valuer_that_ejudge_would_refuse_gives_no_score(tmp_path, groups):
    with pytest.raises(VasyukiError, match="overlaps another"):
        Exam(written(tmp_path, EJUDGE | {"set/valuer.cfg": groups}))


@pytest.mark.parametrize(
    ("files", "due"),
    [
        (EJUDGE | {"set/problem.cfg": "time_limit = 2\nmax_rss_size = 64M"}, Limits(2, 64)),
        (KATTIS | {"set/problem.yaml": "limits: {memory: 512}"}, Limits(10, 512)),
        (
            POLYGON
            | {
                "set/problem.xml": POLYGON["set/problem.xml"].replace(
                    "<tests>", "<time-limit>1500</time-limit><tests>"
                )
            },
            Limits(1.5, 256),
        ),
    ],
)
def test_a_packages_limits_hold_unless_the_user_gives_others(tmp_path, files, due):
    system = load_tests(written(tmp_path, files)).system
    assert (chosen_limits(None, None, system), chosen_limits(7, 99, system)) == (due, Limits(7, 99))


def test_a_table_of_ones_own_overrules_the_system_and_says_so(tmp_path):
    files = EJUDGE | {
        "set/valuer.cfg": "group a { tests 1-3; skip; }",
        "set/groups.csv": "test,group,points\n1,a,9",
    }
    exam = Exam(written(tmp_path, files))
    assert (exam.scheme.maximum, exam.test_set.overrules_system) == (9, True)


def test_a_kattis_score_is_the_one_that_its_own_grader_gives(tmp_path, monkeypatch):
    problemtools = pytest.importorskip("problemtools")
    grader = Path(problemtools.__file__).parent / "support" / "default_grader"
    known = {}

    def graded(flags, results):
        key = flags, "".join(f"{verdict} {points}\n" for verdict, points in results)
        if key not in known:
            monkeypatch.setattr(sys, "argv", ["grader", *flags.split()])
            monkeypatch.setattr(sys, "stdin", io.StringIO(key[1]))
            with redirect_stdout(io.StringIO()) as output:
                runpy.run_path(str(grader))
            verdict, points = output.getvalue().split()
            known[key] = verdict, float(points)
        return known[key]

    def result(tree, path, stated, inherited, passed, counts_rejected):
        settings = inherited | stated.get(path, {})
        results = []
        for name, below in tree.items():
            if below:
                verdict, points = result(below, f"{path}/{name}", stated, settings, passed, counts_rejected)
                results.append((verdict, points if verdict == "AC" or counts_rejected else 0))
            else:
                results.append(("AC", settings["accept_score"]) if passed[name] else ("WA", 0))
            if results[-1][0] != "AC" and settings["on_reject"] == "break":
                break
        return graded(settings["grader_flags"], results)

    tree = {"sample": {"1.in": 0}, "secret": {"a": {"2.in": 0, "3.in": 0}, "b": {"4.in": 0}}}
    tests = {"1.in": "sample", "2.in": "secret/a", "3.in": "secret/a", "4.in": "secret/b"}
    defaults, rng, followed = (
        {"on_reject": "break", "grader_flags": "", "accept_score": 1},
        random.Random(1),
        0,
    )
    for number in range(200):
        stated = {}
        for path in ("data", "data/sample", "data/secret", "data/secret/a", "data/secret/b"):
            is_innermost = path.count("/") == 2 or path == "data/sample"
            flags = [rng.choice(["min"] * 9 * is_innermost + [""] * 5 + ["min", "avg", "max"])]
            flags += [rng.choice([""] * (1 + 2 * is_innermost) + ["always_accept", "accept_if_any_accepted"])]
            flags += ["ignore_sample"] * (path == "data" and rng.random() < 0.4)
            options = {
                "on_reject": rng.choice(["break", "continue", "continue"]),
                "accept_score": rng.choice([0, 4, 8]),
            }
            stated[path] = {key: options[key] for key in options if rng.random() < 0.8}
            stated[path]["grader_flags"] = " ".join(flags)
        files = {
            f"{number}/{path}/testdata.yaml": yaml.safe_dump(settings) for path, settings in stated.items()
        }
        files |= {f"{number}/data/{folder}/{name}": name for name, folder in tests.items()}
        test_set = load_tests(written(tmp_path, files | {f"{number}/problem.yaml": "type: scoring"}))
        if not test_set.points:
            continue
        followed += 1
        # The format and Kattis's tools differ on a rejected folder's score, and ours must fit both.
        for *passed, counts_rejected in product([False, True], repeat=5):
            verdict, points = result(
                tree, "data", stated, defaults, dict(zip(tests, passed, strict=True)), counts_rejected
            )
            assert Scheme.of(test_set, []).score(passed) == (points if verdict == "AC" else 0), (
                stated,
                passed,
            )
    assert followed > 15
