"""The report of `fuzz --self-check`."""

import statistics

from fuzz.campaign.self_check import SelfCheck
from fuzz.referee.judges import Judges
from oracle import Oracle
from oracle.game import Game
from reports.model import Finding, Report, Table
from reports.wording.disagreements import disagreement


def self_check_report(check: SelfCheck) -> Report:
    trials = check.trials
    found = [trial for trial in trials if trial.game is not None]
    findings = [
        Finding(
            "missed-mistake",
            f"The search did not find {trial.mistake.name} in {trial.seconds:.0f} s.",
            str(trial.mistake.witness),
            cause=trial.mistake.name,
            notes=[trial.mistake.description],
            outputs={
                "The rules": Oracle().judge_game(trial.mistake.witness).output,
                "With the mistake": trial.mistake.oracle.judge_game(trial.mistake.witness).output,
            },
            game=str(trial.mistake.witness),
        )
        for trial in trials
        if trial.game is None
    ]
    # A game on which the true oracle differs too shows a real bug, not the planted one.
    findings += [
        disagreement(real) for trial in found if (real := Judges().first_difference(trial.game or Game()))
    ]

    figures = {"Seed": str(check.seed)}
    if found:
        figures["Median time to find"] = f"{statistics.median(trial.seconds for trial in trials):.2f} s"
        figures["Longest"] = f"{max(trial.seconds for trial in trials):.1f} s"
        figures["Median shrunk game"] = (
            f"{statistics.median(len(trial.game or ()) for trial in found):g} plies"
        )
    stopped = "a signal stopped the self-check before it had tried every mistake"
    rows = [
        [
            trial.mistake.name,
            f"{trial.seconds:.2f}",
            "not found" if trial.game is None else str(len(trial.game)),
        ]
        for trial in trials
    ]
    return Report(
        "fuzz",
        f"Found {len(found)} of {len(check.mistakes)} planted mistakes",
        findings,
        figures,
        [Table("Planted mistakes", ["Mistake", "Seconds to find", "Plies, shrunk"], rows, brief=True)],
        failure=str(check.failure or stopped) if len(trials) < len(check.mistakes) else None,
        extra={
            "compared": sum(trial.compared for trial in trials),
            "violations": sum(trial.violations for trial in trials),
            "seed": check.seed,
        },
    )
