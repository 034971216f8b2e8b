"""The report of `fuzz --self-check`."""

import statistics

from fuzz.referee.judges import Judges
from fuzz.referee.self_check import SelfCheck
from oracle import Oracle
from oracle.game import Game
from reports.model import Finding, Report, Table
from reports.wording.disagreements import disagreement


def self_check_report(check: SelfCheck) -> Report:
    results = check.results
    found = [result for result in results if result.game is not None]
    findings = [
        Finding(
            "missed-mistake",
            f"The search did not find {result.mistake.name} in {result.seconds:.0f} s.",
            str(result.mistake.witness),
            cause=result.mistake.name,
            notes=[result.mistake.description],
            outputs={
                "The rules": Oracle().judge_game(result.mistake.witness).output,
                "With the mistake": result.mistake.oracle.judge_game(result.mistake.witness).output,
            },
            game=str(result.mistake.witness),
        )
        for result in results
        if result.game is None
    ]
    # A game on which the true oracle differs too shows a real bug, not the planted one.
    findings += [
        disagreement(real) for result in found if (real := Judges().first_difference(result.game or Game()))
    ]

    figures = {"Seed": str(check.seed)}
    if found:
        figures["Median time to find"] = f"{statistics.median(result.seconds for result in results):.2f} s"
        figures["Longest"] = f"{max(result.seconds for result in results):.1f} s"
        figures["Median shrunk game"] = (
            f"{statistics.median(len(result.game or ()) for result in found):g} plies"
        )
    stopped = "a signal stopped the self-check before it had tried every mistake"
    rows = [
        [
            result.mistake.name,
            f"{result.seconds:.2f}",
            "not found" if result.game is None else str(len(result.game)),
        ]
        for result in results
    ]
    return Report(
        "fuzz",
        f"Found {len(found)} of {len(check.mistakes)} planted mistakes",
        findings,
        figures,
        [Table("Planted mistakes", ["Mistake", "Seconds to find", "Plies, shrunk"], rows, brief=True)],
        failure=str(check.failure or stopped) if len(results) < len(check.mistakes) else None,
        extra={
            "compared": sum(result.compared for result in results),
            "violations": sum(result.violations for result in results),
            "seed": check.seed,
        },
    )
