"""Looking into a solution's failures, by running it on more games. Those runs earn and cost no points."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from fuzz.shrinking import shrink_game
from oracle import Oracle
from oracle.game import Game
from oracle.variants.mistakes import MISTAKES
from oracle.variants.rivals import RIVALS, combined, is_ruled_out
from oracle.variants.variant import Variant
from vasyuki.authoring.solutions.diagnosis import Diagnosis, Symptom, parting_ply
from vasyuki.authoring.solutions.tester import Case, Tester
from vasyuki.contest.comparing import same_output
from vasyuki.contest.runner.process import Run

_EVIDENCE_SECONDS = 5
"""For trying to refute a planted mistake before it is named."""

_RUNS_A_JOB = 8


@dataclass(frozen=True)
class Example:
    """A game that ends where the solution goes wrong."""

    case: Case
    run: Run
    diagnosis: Diagnosis


@dataclass(frozen=True)
class Failure:
    case: Case
    start: Example
    """The case, as far as the move that is to blame."""
    shortest: Example | None
    """None if the solution passed the game when it was given it again."""


def diagnose(tester: Tester, failed: Sequence[tuple[Case, Run]]) -> list[Failure]:
    """Run each game only as far as the move at which its outputs part, to be sure that it is to blame."""
    starts = {
        case: tester.case(case.game.first(ply + 1))
        for case, run in failed
        if not run.failure and (ply := parting_ply(case.game, case.expected, run.output)) < len(case.game) - 1
    }
    runs = dict(zip(starts, tester.run(list(starts.values())), strict=True))
    failures = []
    for case, run in failed:
        start, result = starts.get(case, case), runs.get(case, run)
        if start.is_passed_by(result):
            example = Example(case, run, Diagnosis(Symptom.LATER_MOVES))
        else:
            example = Example(start, result, Diagnosis.of(start.game, start.expected, result))
        failures.append(Failure(case, example, example))
    return failures


def shrunk(tester: Tester, failure: Failure, seconds: float) -> Failure:
    """With a small game that fails in the same way, and is no less fair than the one that it had."""
    first = failure.start
    if first.diagnosis.symptom in (Symptom.TIMEOUT, Symptom.MEMORY):
        return failure
    is_disputed, is_unfair = first.case.is_excused(first.run), is_ruled_out(first.case.game)
    found: dict[Game, Example] = {}

    def fails(game: Game) -> bool:
        if is_ruled_out(game) and not is_unfair:
            return False
        [run] = tester.run([case := tester.case(game)])
        if case.is_passed_by(run) or (case.is_excused(run) and not is_disputed):
            return False
        found[game] = diagnose(tester, [(case, run)])[0].start
        return found[game].diagnosis.cause == first.diagnosis.cause

    # A test may fail for the way in which it is typed, or by accident.
    if not fails(first.case.game):
        return replace(failure, shortest=found.get(first.case.game))
    return replace(failure, shortest=found[shrink_game(first.case.game, fails, seconds)])


def explanations(tester: Tester, more: Iterable[Game] = ()) -> list[Variant]:
    """The rival readings that together give every output seen, or else the planted mistakes that each do.

    Before a mistake is named, the solution is also run on the games of all the others, and then on `more`.
    """
    wrong = [(case, run) for case, run in tester.seen if not tester.case(case.game).is_passed_by(run)]
    if not wrong or any(run.failure for _, run in wrong):
        return []
    if all(case.is_excused(run) for case, run in wrong):
        rivals = [each for each in RIVALS if any(_gives(each, case, run) for case, run in wrong)]
        if _reproduces(combined(rivals), tester.seen):
            return list(rivals)

    case, run = min(wrong, key=lambda each: len(each[0].game))
    mistakes = [
        each for each in MISTAKES if _gives(each, case, run) and _reproduces(each.oracle, tester.seen)
    ]
    witnesses = dict.fromkeys(each.witness for each in (*mistakes, *MISTAKES))
    games = (game for game in chain(witnesses, more) if not is_ruled_out(game))
    deadline = time.monotonic() + _EVIDENCE_SECONDS
    while (
        mistakes and time.monotonic() < deadline and (batch := list(islice(games, _RUNS_A_JOB * tester.jobs)))
    ):
        tester.run(list(map(tester.case, batch)))
        mistakes = [each for each in mistakes if _reproduces(each.oracle, tester.seen[-len(batch) :])]
    return mistakes


def _reproduces(oracle: Oracle, seen: Iterable[tuple[Case, Run]]) -> bool:
    return all(
        not run.failure and same_output(oracle.judge_game(case.game).output, run.output) for case, run in seen
    )


def _gives(variant: Variant, case: Case, run: Run) -> bool:
    return _reproduces(variant.oracle, [(case, run)])
