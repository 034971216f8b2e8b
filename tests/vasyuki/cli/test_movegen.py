import re
import shutil
import subprocess
import sys
from pathlib import Path

import chess
import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]
ADAPTERS = ROOT / "examples" / "adapters"
FLAWED = [sys.executable, ROOT / "tests" / "support" / "uci_program.py"]
STOCKFISH = shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")


@pytest.fixture
def movegen(vasyuki_command):
    def run(*command, seconds=5):
        options = "--time", seconds, "--seed", 1, "--jobs", 1, "--out", "out"
        return vasyuki_command("movegen", *options, "--", *command)

    return run


def test_a_finding_is_in_an_engine_authors_terms(movegen, tmp_path):
    result = movegen(*FLAWED, "pinned-en-passant")
    finding = result.report["findings"][0]
    board = chess.Board()
    for move in finding["moves"]:
        board.push_uci(move)
    assert (result.returncode, finding["kind"], finding["missing"]) == (1, "extra-move", [])
    assert board.fen(en_passant="fen") == finding["fen"]
    assert finding["extra"][0] in map(str, board.generate_pseudo_legal_ep())
    assert re.search(r"It is illegal: the \w+ on \w\d attacks the king", result.text)

    pasted = subprocess.run(
        [*FLAWED, "pinned-en-passant"], input="\n".join(finding["paste"]), capture_output=True, text=True
    )
    assert f"{finding['extra'][0]}: 1" in pasted.stdout
    for text in (result.text, *(path.read_text("utf-8") for path in (tmp_path / "out").glob("report.*"))):
        assert not re.search("[а-я]", text, re.IGNORECASE)


@pytest.mark.skipif(not STOCKFISH, reason="needs Stockfish")
def test_stockfish_agrees(movegen):
    result = movegen(STOCKFISH)
    assert (result.returncode, result.report["reads_fen"], result.report["positions"] > 50) == (0, True, True)


@pytest.mark.skipif(not (ROOT / "node_modules" / "chess.js").exists(), reason="needs chess.js")
def test_the_javascript_adapter_works(movegen):
    result = movegen("node", ADAPTERS / "adapter.mjs")
    assert (result.returncode, result.report["reads_fen"]) == (0, True)


@pytest.mark.parametrize(
    ("command", "sent", "received"),
    [
        ([sys.executable, "-c", "print('usage: chess')"], "uci", "usage: chess"),
        ([*FLAWED, "only-a-total"], "go perft 1", "Nodes searched: 20"),
    ],
)
def test_another_protocol_is_refused_with_what_was_said(movegen, command, sent, received):
    result = movegen(*command)
    assert result.returncode == 2
    assert re.search(rf"Sent:.*  {sent}\nReceived:.*  {received}\n", result.errors, re.DOTALL)


def test_a_missing_program_is_named(movegen):
    result = movegen("./no-such-engine")
    assert (result.returncode, "cannot start './no-such-engine'" in result.errors) == (2, True)


def test_a_fault_that_a_fresh_process_lacks_is_not_blamed_on_the_position(movegen):
    [finding] = movegen(*FLAWED, "leaks").report["findings"]
    assert finding["summary"] == "The program crashes, but only after other queries."
    assert "paste" not in finding
