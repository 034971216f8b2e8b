import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

import chess
import pytest

from fuzz.campaign import batches
from fuzz.campaign.campaign import Campaign
from fuzz.campaign.corpus import Corpus
from fuzz.campaign.self_check import SelfCheck
from fuzz.campaign.workers import Task, Workers, local_workers
from fuzz.subjects.causes import Disagreement, Topic
from fuzz.subjects.referee import Judges
from oracle import Oracle
from oracle.game import Game
from oracle.variants.mistakes import MISTAKES
from oracle.variants.variant import Variant
from reports.wording.campaign import campaign_report, self_check_report

pytestmark = pytest.mark.slow


@pytest.fixture
def workers(monkeypatch):
    monkeypatch.setattr(batches, "STEPS", 25)
    with ThreadPoolExecutor(1) as executor:
        yield Workers(executor, 1)


def run(workers, oracle=None, corpus=None):
    """A campaign that ends after a set amount of work, not of time."""
    campaign, stop = Campaign(1, 600, corpus, Judges(oracle)), Event()
    next_task = campaign._next_task

    def until_enough():
        return next_task() if campaign.coverage.compared < 40_000 or campaign._unshrunk else None

    campaign._next_task = until_enough
    campaign.run(workers, stop)
    return campaign


class SeesNoCaptureByKnights(Oracle):
    def captures(self, board, record):
        return record.piece != chess.KNIGHT and super().captures(board, record)


class CrashesOnCastlingToo(SeesNoCaptureByKnights):
    def castlers_at_home(self, board, record):
        raise KeyError(record.castling)


class MisprintsMessages(Oracle):
    def message(self, board, rule):
        return super().message(board, rule).replace("черных", "чёрных")


def test_one_bug_is_one_finding_however_often_it_shows(workers):
    [finding] = campaign_report(run(workers, SeesNoCaptureByKnights()), 1).findings
    assert finding.summary == "The judges disagree on whether a move captures."
    assert finding.count > 100
    assert len(finding.input.splitlines()) <= 2


def test_a_crash_is_a_finding_and_the_search_goes_on(workers):
    campaign = run(workers, CrashesOnCastlingToo())
    findings = campaign_report(campaign, 1).findings
    assert [finding.kind for finding in findings] == ["crash", "disagreement"]
    line = CrashesOnCastlingToo.castlers_at_home.__code__.co_firstlineno + 1
    assert findings[0].summary == f"The oracle crashes with KeyError in fuzz/test_campaign.py, line {line}."
    assert findings[0].input in ("1. 0-0\n", "1. 0-0-0\n")
    assert campaign.coverage.compared >= 40_000


def test_a_bug_that_only_the_text_shows(workers):
    assert [each.cause for each in run(workers, MisprintsMessages()).findings()] == [
        Disagreement(Topic.MESSAGE)
    ]


def test_the_next_run_starts_from_the_corpus(workers, tmp_path):
    first = run(workers, SeesNoCaptureByKnights(), Corpus(tmp_path))
    [finding] = tmp_path.glob("finding-*.txt")
    (tmp_path / "torn.txt").write_text("1. e2-e4 e7-")
    (tmp_path / "binary.txt").write_bytes(b"\xff\x00")
    corpus = Corpus(tmp_path)
    second = run(workers, corpus=corpus)
    assert second.coverage.replayed == len(second.stored) > 500
    assert second.coverage.seen.keys() >= first.coverage.games.keys()
    assert [path.name for path in corpus.damaged] == ["binary.txt", "torn.txt"]
    assert finding.exists()
    assert not second.findings()


@pytest.mark.parametrize(
    ("task", "cause"),
    [(Task(partial(os._exit, 0), 1, print), "died"), (Task(partial(time.sleep, 600), -100, print), "late")],
)
def test_a_dead_or_hung_worker_is_a_failure(task, cause):
    with local_workers(1) as workers:
        assert cause in str(workers.run(lambda: task, Event(), lambda: None))


def test_the_self_check_finds_mistakes_and_owns_up_to_one_that_it_misses(workers):
    check = SelfCheck(MISTAKES[:4], 1, 300)
    check.run(workers, Event())
    assert self_check_report(check).headline == "Found 4 of 4 planted mistakes"
    assert not self_check_report(check).findings

    check = SelfCheck([Variant("invisible", "Changes nothing.", Oracle(), Game.read("1. e2-e4"))], 1, 0.2)
    check.run(workers, Event())
    assert [finding.kind for finding in self_check_report(check).findings] == ["missed-mistake"]
