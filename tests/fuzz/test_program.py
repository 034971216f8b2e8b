import importlib.metadata
import sys
from itertools import islice
from pathlib import Path

import pytest

from fuzz.campaign.batches import Batch, run_batch
from fuzz.campaign.schedule import program_schedule
from fuzz.search.coverage import Coverage
from fuzz.subjects import program as program_module
from fuzz.subjects.causes import Topic
from fuzz.subjects.program import Program, Way
from oracle.game import Game
from tests.support.campaigns import first_findings

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
EN_PASSANT = Game.of_words(["e2-e4", "a7-a6", "e4-e5", "d7-d5", "e5:d6", "h7-h6", "h2-h3"])


def flawed(*flaws):
    return Program.probed([sys.executable, str(ROOT / "tests" / "support" / "uci_program.py"), *flaws])


def findings(program, positions):
    return [each.difference for each in first_findings(program, positions)]


def test_harmless_habits_are_no_findings():
    assert findings(flawed("harmless-habits"), 400) == []


def test_two_bugs_give_a_finding_each():
    found = findings(flawed("no-underpromotion", "no-knight-check"), 400)
    assert {each.cause.topic for each in found} == {Topic.MISSING, Topic.CHECK}
    assert min(len(each.game) for each in found if each.cause.topic == Topic.CHECK) <= 7


@pytest.mark.parametrize("flaw", ["keeps-position-for-fen", "crashes-for-fen"])
def test_reading_no_fen_is_no_bug(flaw):
    program = flawed(flaw)
    assert (program.reads_fen, program.examine(EN_PASSANT).differences) == (False, [])


def test_reading_a_fen_wrong_is_one_finding():
    (found,) = findings(flawed("fen-gives-all-rights"), 400)
    assert (found.ways, found.cause.topic, bool(found.game[-1].castling)) == ((Way.FEN,), Topic.EXTRA, True)


def test_a_wrong_board_is_traced_to_the_move_that_spoiled_it():
    found = flawed("en-passant-leaves-pawn").examine(EN_PASSANT).differences
    assert {(each.cause.topic, each.game) for each in found} == {(Topic.BOARD, EN_PASSANT.first(5))}


@pytest.mark.parametrize(
    ("flaw", "topic"), [("crashes", Topic.CRASH), ("hangs", Topic.HANG), ("garbles", Topic.GARBLED)]
)
def test_trouble_is_a_finding_and_the_program_is_started_again(flaw, topic, monkeypatch):
    program = flawed(flaw)
    monkeypatch.setattr(program_module, "_CONFIRMING_SECONDS", 2)
    (found,) = program.examine(EN_PASSANT.first(4)).differences
    assert (found.cause.topic, found.game) == (topic, EN_PASSANT.first(4))
    assert program.examine(EN_PASSANT) == ([], 2)


def test_the_real_bug_of_chessnut_0_3_1_is_found():
    pytest.importorskip("Chessnut")
    if importlib.metadata.version("Chessnut") != "0.3.1":
        pytest.skip("needs Chessnut 0.3.1")
    program = Program.probed([sys.executable, str(ROOT / "examples" / "adapters" / "adapter.py")])
    found = findings(program, 600)[0]
    assert (found.cause.topic, len(found.game) <= 10) == (Topic.CHECK, True)
    assert found.board.checkers_mask() & found.board.pawns


def test_a_program_that_ignores_d_is_still_held_to_its_moves():
    found = findings(flawed("ignores-d", "no-underpromotion"), 200)
    assert {each.cause.topic for each in found} == {Topic.MISSING}


@pytest.mark.parametrize(
    ("flaw", "topic"), [("stalemate-crashes", Topic.CRASH), ("repetition-ends-game", Topic.MISSING)]
)
def test_the_ends_of_games_are_asked_early(flaw, topic):
    coverage, program = Coverage(), flawed(flaw)
    for work in islice(program_schedule(), 2):
        coverage.add(run_batch(Batch(program, coverage, 0, 600, work)).new)
    assert {cause.topic for cause in coverage.examples} == {topic}
    assert min(coverage.found_at.values()) < 100
