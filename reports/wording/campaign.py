"""The reports of a campaign, a self-check and a replay."""

import statistics
import time
from dataclasses import astuple

from fuzz.campaign.campaign import Campaign
from fuzz.campaign.self_check import SelfCheck
from fuzz.generation.legal_game import deciding_ply
from fuzz.search.situations import SITUATIONS
from fuzz.subjects.causes import Crash, Topic
from fuzz.subjects.referee import Judges, JudgesDiffer
from oracle import Oracle
from oracle.game import Game
from oracle.verdict import MESSAGES
from reports.model import GAME_FILE, Finding, Plot, Report, Table
from reports.text import plural
from reports.wording.games import diagram

_TOPICS = {
    Topic.POSSIBLE: "whether a move is possible",
    Topic.OWN_KING: "whether the mover's king is attacked",
    Topic.CASTLING: "the rules of castling",
    Topic.PROMOTION: "a missing promotion",
    Topic.CAPTURE: "whether a move captures",
    Topic.CHECK: "whether a move gives check",
    Topic.MESSAGE: "the text of a message",
    Topic.BOARD: "the final board",
    Topic.AFTER_VIOLATION: "the moves after a violation",
    Topic.MOVE_ALONE: "a move judged alone, though not in the whole game",
    Topic.UNREPEATABLE: "a game on which a judge changes its answer",
}


def disagreement(found: JudgesDiffer) -> Finding:
    cause, text = found.cause, str(found.game)
    if isinstance(cause, Crash):
        summary = (
            f"The {cause.judge.name.lower()} crashes with {cause.error} in {cause.file}, line {cause.line}."
        )
    else:
        where = f", in {cause.special_move}" if cause.special_move else ""
        summary = f"The judges disagree on {_TOPICS[cause.topic]}{where}."
    return Finding(
        "crash" if isinstance(cause, Crash) else "disagreement",
        summary,
        text,
        cause=":".join(str(getattr(part, "name", part)) for part in astuple(cause) if part),
        outputs={"The referee": found.referee.output, "The oracle": found.oracle.output},
        diagram=diagram(found.game),
        game=text,
        replay=["vasyuki", "fuzz", "--replay", GAME_FILE],
        count=found.count,
    )


def campaign_status(campaign: Campaign) -> str:
    coverage = campaign.coverage
    rate = coverage.violations / max(time.monotonic() - campaign.started, 0.1)
    return f"{rate:,.0f} violations/s, {len(coverage.seen):,} situations, {len(coverage.examples)} found"


def campaign_report(campaign: Campaign, jobs: int) -> Report:
    coverage, corpus = campaign.coverage, campaign.corpus
    findings = list(map(disagreement, campaign.findings()))
    seconds = time.monotonic() - campaign.started
    failure = str(campaign.failure or "") or (
        None if coverage.compared or findings else "nothing was compared"
    )
    missed = [str(each) for each in SITUATIONS if each not in coverage.seen]
    figures = {
        "Records compared": f"{coverage.compared:,}",
        "Violations a second": f"{coverage.violations / seconds:,.0f}",
        "Whole games as text": f"{coverage.whole_games:,}",
        "Situations reached": f"{len(SITUATIONS) - len(missed):,} of {len(SITUATIONS):,}",
        "Seed": str(campaign.seed),
        "Workers": str(jobs),
    }
    if corpus:
        figures["Corpus games replayed"] = f"{coverage.replayed:,} of {len(campaign.stored):,}"
    mix = [
        [
            f"{rule}. {MESSAGES[rule]}" if rule else "Legal",
            f"{coverage.verdicts[rule]:,}",
            f"{coverage.verdicts[rule] / (coverage.compared or 1):.1%}",
            f"{coverage.verdicts[rule] / seconds:,.0f}",
        ]
        for rule in range(9)
    ]
    errors = corpus.damaged.items() if corpus else ()
    damaged = [f"{path} is damaged and was passed over: {error}" for path, error in errors]
    stopped = ["A signal stopped the campaign before its time."] if campaign.stopped_early else []
    agreement = f"The judges agree on all {coverage.compared:,} records"
    return Report(
        "fuzz",
        plural(len(findings), "finding") if findings else "The campaign failed" if failure else agreement,
        findings,
        figures,
        [
            Table("The mix of verdicts", ["Verdict", "Records", "Share", "A second"], mix),
            Table(f"Situations never reached: {len(missed):,}", ["Situation"], [[name] for name in missed]),
        ],
        Plot("Situations reached over time", campaign.progress, len(SITUATIONS)),
        damaged + stopped,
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
    findings += [disagreement(real) for trial in found if (real := Judges().examine(trial.game or Game()))]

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


def replay_report(game: Game) -> Report:
    found, broken = Judges().examine(game), Oracle().judge_game(game).rule
    return Report(
        "fuzz",
        "The judges disagree on this game" if found else "The judges agree on this game",
        [disagreement(found)] if found else [],
        extra={"compared": deciding_ply(game) + bool(game), "violations": int(bool(broken and not found))},
    )
