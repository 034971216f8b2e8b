"""Naming the planted mistake that gives exactly a solution's outputs."""

import time
from collections.abc import Iterable
from itertools import chain, islice

from oracle import Oracle
from oracle.game import Game
from oracle.variants.mistakes import MISTAKES
from oracle.variants.rivals import is_ruled_out
from oracle.variants.variant import Variant
from vasyuki.authoring.solutions.tester import Case, Tester
from vasyuki.contest.comparing import same_output
from vasyuki.contest.runner.runs import Run

_EVIDENCE_SECONDS = 5
"""This long is spent on trying to refute a planted mistake before it is named."""

_RUNS_A_JOB = 8


def explanations(tester: Tester, more: Iterable[Game] = ()) -> list[Variant]:
    """The planted mistakes that each give every output seen.

    Before one is named, the solution is also run on the games of all the others, and then on `more`.
    """
    wrong = [(case, run) for case, run in tester.seen.items() if not case.is_passed_by(run)]
    if not wrong or any(run.fault for _, run in wrong):
        return []
    wrong.sort(key=lambda pair: len(pair[0].game))
    evidence = [*wrong, *tester.seen.items()]
    mistakes = [mistake for mistake in MISTAKES if _reproduces(mistake.oracle, evidence)]

    witnesses = dict.fromkeys(mistake.witness for mistake in (*mistakes, *MISTAKES))
    cases = (Case.of(game) for game in chain(witnesses, more) if not is_ruled_out(game))
    deadline = time.monotonic() + _EVIDENCE_SECONDS
    while mistakes and time.monotonic() < deadline:
        batch = list(islice(cases, _RUNS_A_JOB * tester.solution.jobs))
        if not batch:
            break
        evidence = list(zip(batch, tester.run_new(batch), strict=True))
        mistakes = [mistake for mistake in mistakes if _reproduces(mistake.oracle, evidence)]
    return mistakes


def _reproduces(oracle: Oracle, seen: Iterable[tuple[Case, Run]]) -> bool:
    return all(
        not run.fault and same_output(oracle.judge_game(case.game).output, run.output) for case, run in seen
    )
