"""The reports of a campaign, a self-check and a replay."""

import statistics
import time

from fuzz.campaign import Campaign
from fuzz.comparison import Cause, Judges
from fuzz.diagrams import diagram
from fuzz.self_check import SelfCheck
from fuzz.situations import SITUATIONS
from fuzz.trail import Game, deciding_ply
from oracle import judge
from oracle.notation import join_game
from oracle.verdict import MESSAGES
from reports.model import GAME_FILE, Finding, Plot, Report, Table
from reports.text import plural


def disagreement(judges: Judges, cause: Cause, game: Game, count: int = 1) -> Finding:
    text = join_game(game)
    referee, oracle = judges.answers(text)
    where = "" if cause.move in cause.subject else f", in {cause.move}"
    summary = f"The judges disagree on {cause.subject}{where}."
    return Finding(
        "crash" if cause.is_crash else "disagreement",
        f"T{cause.subject[1:]}." if cause.is_crash else summary,
        text,
        outputs={"The referee": referee.output, "The oracle": oracle.output},
        diagram=diagram(game),
        game=text,
        replay=["vasyuki", "fuzz", "--replay", GAME_FILE],
        count=count,
    )


def campaign_report(campaign: Campaign, jobs: int) -> Report:
    coverage, corpus = campaign.coverage, campaign.corpus
    findings = [
        disagreement(campaign.judges, cause, *found) for cause, found in campaign.disagreements().items()
    ]
    seconds = time.monotonic() - campaign.started
    failure = campaign.failure or (None if coverage.compared or findings else "nothing was compared")
    missed = [name for name in SITUATIONS if name not in coverage.seen]
    figures = {
        "Records compared": f"{coverage.compared:,}",
        "Violations a second": f"{coverage.violations / seconds:,.0f}",
        "Whole games as text": f"{coverage.whole_games:,}",
        "Situations reached": f"{len(SITUATIONS) - len(missed):,} of {len(SITUATIONS):,}",
        "Seed": str(campaign.seed),
        "Workers": str(jobs),
    }
    if corpus:
        figures["Corpus games replayed"] = f"{campaign.replayed:,} of {len(campaign.stored):,}"
    mix = [
        [
            f"{rule}. {MESSAGES[rule]}" if rule else "Legal",
            f"{coverage.verdicts[rule]:,}",
            f"{coverage.verdicts[rule] / (coverage.compared or 1):.1%}",
            f"{coverage.verdicts[rule] / seconds:,.0f}",
        ]
        for rule in range(9)
    ]
    stopped = ["A signal stopped the campaign before its time."] if campaign.stopped_early else []
    agreement = f"The judges agree on all {coverage.compared:,} records"
    return Report(
        "fuzz",
        plural(len(findings), "finding") if findings else "The campaign failed" if failure else agreement,
        seconds,
        findings,
        figures,
        [
            Table("The mix of verdicts", ["Verdict", "Records", "Share", "A second"], mix),
            Table(f"Situations never reached: {len(missed):,}", ["Situation"], [[name] for name in missed]),
        ],
        Plot("Situations reached over time", campaign.progress, len(SITUATIONS)),
        [*(corpus.damaged if corpus else []), *stopped],
        failure,
        {
            "compared": coverage.compared,
            "violations": coverage.violations,
            "verdicts": {str(rule): coverage.verdicts[rule] for rule in range(9)},
            "seed": campaign.seed,
        },
    )


def self_check_report(check: SelfCheck) -> Report:
    trials = check.trials
    found = [trial for trial in trials if trial.game is not None]
    findings = [
        Finding(
            "missed-mistake",
            f"The search did not find {trial.mistake.name} in {trial.seconds:.0f} s.",
            trial.mistake.witness,
            notes=[trial.mistake.description],
            outputs={
                "The rules": judge(trial.mistake.witness).output,
                "With the mistake": trial.mistake.oracle.judge(trial.mistake.witness).output,
            },
            game=trial.mistake.witness,
        )
        for trial in trials
        if trial.game is None
    ]
    # A game on which the true oracle differs too shows a real bug, not the planted one.
    judges = Judges()
    real = {cause: trial.game for trial in found if (cause := judges.cause(trial.game or ()))}
    findings += [disagreement(judges, cause, game or ()) for cause, game in real.items()]

    figures = {"Seed": str(check.seed)}
    if found:
        figures["Median time to find"] = f"{statistics.median(trial.seconds for trial in trials):.2f} s"
        figures["Longest"] = f"{max(trial.seconds for trial in trials):.1f} s"
        figures["Median shrunk game"] = (
            f"{statistics.median(len(trial.game or ()) for trial in found):g} plies"
        )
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
        time.monotonic() - check.started,
        findings,
        figures,
        [Table("Planted mistakes", ["Mistake", "Seconds to find", "Plies, shrunk"], rows, brief=True)],
        failure=check.failure,
        extra={
            "compared": sum(trial.compared for trial in trials),
            "violations": sum(trial.violations for trial in trials),
            "seed": check.seed,
        },
    )


def replay_report(game: Game) -> Report:
    started, judges = time.monotonic(), Judges()
    answer = judges.agreed(game)
    start = game if answer else judges.first_difference(game)
    cause = judges.cause(start)
    return Report(
        "fuzz",
        "The judges disagree on this game" if cause else "The judges agree on this game",
        time.monotonic() - started,
        [disagreement(judges, cause, start)] if cause else [],
        extra={"compared": deciding_ply(start) + 1, "violations": int(bool(answer and answer.rule))},
    )
