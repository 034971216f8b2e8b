"""What differs on Windows, with Windows stood in for, and in the C locale."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer.core

from vasyuki import VasyukiError
from vasyuki.cli import app, reporting, runner
from vasyuki.contest.runner import commands

pytestmark = pytest.mark.usefixtures("in_own_folder")
WINDOWS = SimpleNamespace(**vars(os) | {"name": "nt"})


def run_as_on_windows(monkeypatch, *arguments):
    monkeypatch.setattr(typer.core, "os", WINDOWS)
    monkeypatch.setattr(sys, "argv", ["vasyuki", *arguments])
    with pytest.raises(SystemExit):
        app.main()


def test_a_star_is_expanded_in_file_names_but_not_in_a_command(monkeypatch, capsys):
    Path("lib").mkdir()
    Path("lib", "a.txt").write_text("1. e2-e5")
    run_as_on_windows(monkeypatch, "judge", "lib/*")
    assert "Ход белых #1." in capsys.readouterr().out

    given = []
    monkeypatch.setattr(runner, "Target", lambda words, *_, **__: sys.exit(given.extend(words)))
    run_as_on_windows(monkeypatch, "stress", "--", "java", "-cp", "lib/*", "Main")
    assert given == ["java", "-cp", "lib/*", "Main"]


def test_a_program_in_a_folder_is_found_without_its_exe(monkeypatch):
    Path("right.exe").touch(0o755)
    monkeypatch.setattr(commands, "os", WINDOWS)
    assert Path(commands.found_program("./right")).samefile("right.exe")


def test_a_forbidden_folder_is_refused_without_tempfile(monkeypatch):
    """There, `tempfile` on Windows takes the refusal for a name in use, and tries two billion others."""

    def forbidden(path, *_, **__):
        raise PermissionError(13, "Permission denied", str(path))

    monkeypatch.setattr(os, "open", forbidden)
    monkeypatch.setattr(tempfile, "_get_candidate_names", lambda: pytest.fail("tempfile was used"))
    with (
        pytest.raises(VasyukiError, match="Permission denied"),
        reporting.report_folder("audit", Path("out")),
    ):
        pass


@pytest.mark.parametrize("command", [*app._COMMANDS, "play tictactoe", "play bulls"])
def test_help_shows_no_type_beside_a_flag(monkeypatch, capsys, command):
    run_as_on_windows(monkeypatch, *command.split(), "-h")
    text = capsys.readouterr().out
    assert (f"Usage: vasyuki {command}" in text, "<bool>" in text) == (True, False)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("javac"), reason="needs Java")
@pytest.mark.parametrize("solution", [["Main.java"], ["--", "java", "Main.java"]])
def test_java_prints_russian_in_the_c_locale(vasyuki_command, solution):
    Path("1.in").write_text("1. e2-e5\n")
    escaped = "Ход белых #1. Ход невозможен.".encode("unicode-escape").decode()
    Path("Main.java").write_text(
        f'class Main {{ public static void main(String[] a) {{ System.out.println("{escaped}"); }} }}'
    )
    options = "--encoding", "utf-8", "--no-sandbox", "--out", "out"
    result = vasyuki_command("grade", "1.in", *options, *solution, environment={"LC_ALL": "C"})
    assert (result.returncode, result.report["score"]) == (0, 3)
