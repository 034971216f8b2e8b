import os
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import chess
import pytest

from fuzz import batches
from fuzz.campaign import Campaign
from fuzz.comparison import Cause, Judges
from fuzz.corpus import Corpus
from fuzz.reporting import campaign_report, self_check_report
from fuzz.self_check import SelfCheck
from fuzz.workers import WorkerFailure, Workers, local_workers
from oracle import Oracle
from oracle.mistakes import MISTAKES
from oracle.variant import Variant


@pytest.fixture
def workers(monkeypatch):
    monkeypatch.setattr(batches, "OUTINGS", 25)
    with ThreadPoolExecutor(1) as executor:
        yield Workers(executor, 1)


def run(workers, oracle=None, corpus=None):
    """A campaign that ends after a set amount of work, not of time."""
    campaign, stop = Campaign(1, 600, corpus, Judges(oracle)), Event()
    start_task = campaign._start_task

    def until_enough(workers):
        return (campaign.coverage.compared < 40_000 or campaign._unshrunk) and start_task(workers)

    campaign._start_task = until_enough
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
    assert findings[0].input in ("1. 0-0\n", "1. 0-0-0\n")
    assert campaign.coverage.compared >= 40_000


def test_a_bug_that_only_the_text_shows(workers):
    assert list(run(workers, MisprintsMessages()).disagreements()) == [Cause("the text of a message")]


def test_the_next_run_starts_from_the_corpus(workers, tmp_path):
    first = run(workers, SeesNoCaptureByKnights(), Corpus(tmp_path))
    [finding] = tmp_path.glob("finding-*.txt")
    (tmp_path / "torn.txt").write_text("1. e2-e4 e7-")
    (tmp_path / "binary.txt").write_bytes(b"\xff\x00")
    corpus = Corpus(tmp_path)
    second = run(workers, corpus=corpus)
    assert second.replayed == len(second.stored) > 500
    assert second.coverage.seen.keys() >= first.coverage.games.keys()
    assert ["binary.txt" in corpus.damaged[0], "torn.txt" in corpus.damaged[1]] == [True, True]
    assert finding.exists()
    assert not second.disagreements()


def test_a_dead_worker_is_a_failure():
    with local_workers(1) as workers, pytest.raises(WorkerFailure, match="died"):
        workers.start(print, 1, os._exit, 0)
        while True:
            workers.collect()


def test_a_hung_worker_is_a_failure():
    with local_workers(1) as workers, pytest.raises(WorkerFailure, match="late"):
        workers.start(print, -100, time.sleep, 600)
        while True:
            workers.collect()


def test_the_self_check_finds_mistakes_and_owns_up_to_one_that_it_misses(workers):
    check = SelfCheck(MISTAKES[:4], 1, 300)
    check.run(workers, Event())
    assert self_check_report(check).headline == "Found 4 of 4 planted mistakes"
    assert not self_check_report(check).findings

    check = SelfCheck([Variant("invisible", "Changes nothing.", Oracle(), "1. e2-e4\n")], 1, 0.2)
    check.run(workers, Event())
    assert [finding.kind for finding in self_check_report(check).findings] == ["missed-mistake"]
