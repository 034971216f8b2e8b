import os

import pytest

from vasyuki.contest.testsets.layouts import arrange, find_inputs

GAME = "1. e2-e4 e7-e5\n2. Кg1-f3\n"
PROSE = "These are the tests.\nEach is a game, such as\n1. e2-e4\nand has an answer.\n"


def layout(*names, games=()):
    return arrange([*names, *games], lambda name, size: (GAME if name in games else PROSE).encode())


def found(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return [path.relative_to(folder).as_posix() for path in find_inputs(folder)]


@pytest.mark.parametrize(
    ("test", "answer"),
    [
        ("tests/01", "tests/01.a"),
        ("tests/001.dat", "tests/001.ans"),
        ("TESTS/001.DAT", "TESTS/001.ANS"),
        ("data/secret/legal/long.in", "data/secret/legal/long.ans"),
        ("test/01.in", "test/01.out"),
        ("Game.IN", "game.out"),
        ("партия.txt", "партия.a"),
        ("game.txt", "game.txt.a"),
        ("first/input.txt", "first/output.txt"),
        ("INPUT.TXT", "OUTPUT.TXT"),
        ("input1.txt", "output1.txt"),
        ("input.1", "output.1"),
        ("01.in.txt", "01.out.txt"),
        ("01.txt", "01_ans.txt"),
        ("test1.txt", "answer1.txt"),
        ("input/input00.txt", "output/output00.txt"),
        ("in/01.txt", "out/01.txt"),
        ("tests/01", "answers/01"),
        ("check.txt", "check.a"),
        ("out-of-check.txt", "out-of-check.a"),
        ("castling", "castling.a"),
    ],
)
def test_a_test_is_paired_by_name_even_when_damaged(test, answer):
    assert layout(test, answer) == ({test: answer}, [])


@pytest.mark.parametrize("name", ["01", "001.DAT", "a.in", "game.txt", "input.txt", "out-of-check.txt"])
def test_an_input_needs_no_answer(name):
    assert layout(name) == ({name: None}, [])


@pytest.mark.parametrize("name", ["check.txt", "notes.txt", "castling", "01.game", "out/1.txt", "out1.txt"])
def test_a_game_under_a_doubtful_name_is_an_input(name):
    assert layout(games=[name]) == ({name: None}, [])


def test_other_files_are_neither_inputs_nor_answers():
    others = "README.txt readme_ru.txt Условие.txt statement.pdf check check.exe sol2 sol.cpp a.out Makefile"
    assert layout(*others.split(), "groups.csv", games=["game.pgn", "01.bak", "01.txt~"]) == ({}, [])


def test_examples_of_a_statement_are_left_out_only_in_a_package():
    example = "p/statements/russian/example.01"
    assert list(layout("p/tests/01", example).answers) == ["p/tests/01"]
    assert list(layout(example).answers) == [example]


def test_answers_without_inputs_are_stray():
    assert layout("01", "02.a", "output3.txt") == ({"01": None}, ["02.a", "output3.txt"])


def test_the_jury_answer_is_preferred_to_a_solution_output():
    assert layout("1.in", "1.out", "1.ans") == ({"1.in": "1.ans"}, [])


def test_names_that_differ_in_case_keep_their_own_answers():
    assert layout("A.in", "a.in", "A.ans", "a.ans").answers == {"A.in": "A.ans", "a.in": "a.ans"}


def test_inputs_come_in_natural_order(tmp_path):
    names = ["2/9.txt", "2/10.txt", "10/1.txt", "a2.txt", "B1.txt"]
    assert found(tmp_path, dict.fromkeys(reversed(names), GAME)) == names


def test_hidden_files_and_reports_are_skipped_only_below_the_folder(tmp_path):
    names = [".1.txt", ".git/1", "__MACOSX/1.txt", "old/vasyuki-report/audit/1.txt", "output.txt", "1.txt"]
    assert found(tmp_path / "vasyuki-report", dict.fromkeys(names, GAME)) == ["1.txt"]


def test_a_game_in_utf16_is_recognised(tmp_path):
    (tmp_path / "check.txt").write_text(GAME, encoding="utf-16")
    assert found(tmp_path, {"README.txt": PROSE}) == ["check.txt"]


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
def test_links_are_followed_but_not_in_circles(tmp_path):
    found(tmp_path, {"elsewhere/1.txt": GAME, "set/2.txt": GAME})
    (tmp_path / "set/linked").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "set/circle").symlink_to(tmp_path / "set")
    (tmp_path / "set/3.txt").symlink_to(tmp_path / "lost")
    os.mkfifo(tmp_path / "set/4.txt")
    assert found(tmp_path / "set", {}) == ["2.txt", "3.txt", "linked/1.txt"]


def test_a_missing_folder_is_an_error(tmp_path):
    with pytest.raises(FileNotFoundError, match="lost"):
        find_inputs(tmp_path / "lost")
