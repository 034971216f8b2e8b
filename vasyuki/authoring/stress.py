"""A search for a game on which a solution is wrong."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from fuzz.trail import Game
from oracle.mistakes import MISTAKES
from oracle.notation import split_game
from oracle.rivals import RIVALS
from reports.model import Finding, Report
from reports.text import plural
from vasyuki.authoring.candidates import Search
from vasyuki.authoring.diagnosis import is_disputed
from vasyuki.authoring.examiner import Examiner, Question
from vasyuki.contest.running import Run

SHRINK_SECONDS = 10
_ROUND = 48
_BATCH_SECONDS = 0.3
_PROBE = ("Кg1-f3", "Кb8-c6", "e2-e4", "d7-d6", "Фd1-e2", "Сc8-g4", "Крe1-d1", "Лa8-b8")
"""A legal game with every piece letter."""


def stress(
    examiner: Examiner,
    seconds: float,
    seed: int,
    disputed: bool,
    show: Callable[[float, str], None] = lambda share, remark: None,
) -> Report:
    started = time.monotonic()
    search = Search(seed)
    games = (game for game in _games(search) if disputed or not is_disputed(game))
    findings: list[Finding] = []
    tried, size = 0, examiner.jobs
    while not findings and (tried == 0 or time.monotonic() - started < seconds):
        show((time.monotonic() - started) / seconds, plural(tried, "game"))
        questions = [examiner.question(game) for game in islice(games, size)]
        runs = examiner.ask(questions)
        for question, run in zip(questions, runs, strict=True):
            tried += 1
            if not question.is_passed_by(run):
                show(1, "shrinking")
                # The solution is blamed only on an answer that both judges give.
                search.answer(question.game)
                findings.append(_shrunk_finding(examiner, question, run, disputed))
                break
        # Batches stay short, so that a slow solution neither overruns the time nor runs on after a failure.
        slowest = max(run.seconds for run in runs)
        size = examiner.jobs * max(1, min(16, int(_BATCH_SECONDS / (slowest + 0.001))))
    return Report(
        "stress",
        f"The solution fails on game {tried:,}"
        if findings
        else f"The solution passes {plural(tried, 'game')}",
        time.monotonic() - started,
        findings,
        {"Seed": str(seed), "Disputed games": "included" if disputed else "left out"},
        extra={"games": tried, "seed": seed},
    )


def _games(search: Search) -> Iterator[Game]:
    """The games that show each known mistake, shortest first, and then the rarest that the search finds."""
    known = dict.fromkeys(split_game(variant.witness) for variant in (*MISTAKES, *RIVALS))
    yield from sorted(known, key=lambda game: len(game) or 1e9)
    coverage = search.coverage
    used: set[Game] = set()
    while True:
        for _ in range(4):
            search.step()
        by_rarity = sorted(coverage.games, key=coverage.seen.__getitem__)
        fresh = [
            game for game in dict.fromkeys(map(coverage.games.__getitem__, by_rarity)) if game not in used
        ]
        used.update(fresh[:_ROUND])
        yield from map(search.as_test, fresh[:_ROUND])
        if len(fresh) < _ROUND:
            # The search then finds another game for each situation.
            coverage.games.clear()
            used.clear()


def _shrunk_finding(examiner: Examiner, question: Question, run: Run, disputed: bool) -> Finding:
    if not question.text.isascii():
        probe = examiner.question(_PROBE)
        examiner.rule_out_encoding([question, probe], [run, *examiner.ask([probe])])
    question, run = examiner.shortest(question, run, SHRINK_SECONDS, disputed)
    finding = examiner.finding(question, run, examiner.diagnose([(question, run)])[0])
    notes = [f"The game: {' '.join(question.text.split()) or 'empty'}", *finding.notes]
    return replace(finding, notes=notes, game=question.text, answer=question.expected)
