"""The reports of a campaign, a self-check and a replay."""

import re
import statistics
import time
from collections import Counter
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from fuzz.campaign.campaign import Campaign
from fuzz.campaign.self_check import SelfCheck
from fuzz.generation.legal_game import deciding_ply
from fuzz.search import tables
from fuzz.search.situations import SITUATIONS
from fuzz.search.situations.family import FAMILIES, Family, Situation
from fuzz.subjects.causes import Crash, Disagreement, Topic
from fuzz.subjects.referee import Answer, Judges, JudgesDiffer
from oracle import Oracle
from oracle.game import Game
from oracle.verdict import MESSAGES
from reports.model import GAME_FILE, Finding, Plot, Report, Table
from reports.text import plural
from reports.wording.games import diagram, why

_SUMMARIES = {
    Topic.LEGALITY: "Both judges differ from python-chess on whether a move is legal.",
    Topic.READING: "The referee misreads a game as people type it.",
}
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
    Topic.SET_UP: "a move in a set-up position, which no staged game reached",
}
_TABLES = {
    tables.Table.MOVES: "A piece on a square, to every square",
    tables.Table.PAWN_CAPTURES: "A pawn takes on each square near it",
    tables.Table.BLOCKS: "A long-range piece and a blocker",
    tables.Table.CHECKS: "A check, by piece and both squares",
    tables.Table.GUARDS: "A king's step under attack, by piece and both squares",
    tables.Table.SHIELDS: "Either of those, with a piece in between",
    tables.Table.NEAR_MISSES: "A king's safe step near a pawn or a knight",
    tables.Table.PINS: "A pin, by the squares of the king and the pinned piece",
    tables.Table.DISCOVERIES: "A discovered check, by the same squares",
}
_MOST_NAMED = 3


def disagreement(found: JudgesDiffer) -> Finding:
    cause, text = found.cause, found.typed or str(found.game)
    notes = [f"The game ends in this situation: {each}." for each in found.situations[:1]]
    if isinstance(cause, Crash):
        summary = (
            f"The {cause.judge.name.lower()} crashes with {cause.error} in {cause.file}, line {cause.line}."
        )
        name = f"{cause.error}:{cause.file}:{cause.line}"
    else:
        summary = _SUMMARIES.get(cause.topic) or f"The judges disagree on {_TOPICS[cause.topic]}."
        name = cause_name(cause)
    if found.fen:
        return Finding(
            "disagreement",
            summary,
            found.fen,
            cause=name,
            notes=[f"The record {found.game[0]} in {found.fen}."],
        )
    if found.typed:
        notes.append(f"In exact notation it is: {' '.join(str(found.game).split())}")
    return Finding(
        "crash" if isinstance(cause, Crash) else "disagreement",
        summary,
        text,
        cause=name,
        outputs={"The referee": _with_rules(found.referee), "The oracle": _with_rules(found.oracle)},
        notes=notes + _referees_reason(found),
        diagram=diagram(found.game),
        game=text,
        replay=["vasyuki", "judge", GAME_FILE] if found.typed else ["vasyuki", "fuzz", "--replay", GAME_FILE],
    )


def cause_name(cause: Disagreement) -> str:
    pattern = cause.pattern
    parts = [
        cause.topic.name,
        *((FAMILIES.index(pattern.family), pattern.piece, *pattern.ways) if pattern else ()),
    ]
    parts += ["from-fen"] * cause.only_from_fen
    return re.sub(r"[\W_]+", "-", " ".join(map(str, parts)).lower()).strip("-")


def _with_rules(answer: Answer) -> str:
    return answer.output + "".join(f"(also «{MESSAGES[rule]}»)\n" for rule in answer.rules[1:])


def _referees_reason(found: JudgesDiffer) -> list[str]:
    # The referee is under suspicion here, so it may fail to explain itself.
    with suppress(Exception):
        return (
            [f"The referee's reason: {why(found.game)}"]
            if found.is_in_game and not found.referee.crash
            else []
        )
    return []


def campaign_findings(campaign: Campaign, worded: Callable[[Any], Finding]) -> list[Finding]:
    findings = []
    for each in campaign.findings():
        finding = worded(each.difference)
        age = [
            "It is already in the corpus."
            if each.is_known
            else "It is new: no finding in the corpus shows it."
        ]
        notes = [*finding.notes, *age * bool(campaign.corpus)]
        findings.append(
            replace(finding, count=each.count, notes=notes, extra={**finding.extra, "new": not each.is_known})
        )
    return findings


def campaign_warnings(campaign: Campaign) -> list[str]:
    errors = campaign.corpus.damaged.items() if campaign.corpus else ()
    warnings = [f"{path} is damaged and was passed over: {error}" for path, error in errors]
    if campaign.stopped_early:
        warnings.append("A signal stopped the campaign before its time.")
    if left := len(campaign.stored) - campaign.replayed:
        warnings.append(f"The run ended with {plural(left, 'game')} of the corpus not replayed.")
    if not campaign.searched:
        warnings.append("The run ended before any new game was searched.")
    return warnings


def family_table(situations: Sequence[Situation], seen: Container[Situation]) -> Table:
    """The families with most left to reach come first."""
    members: dict[Family, list[Situation]] = {}
    for each in situations:
        members.setdefault(each.family, []).append(each)
    missed = {family: [each for each in members[family] if each not in seen] for family in members}
    rows = [
        [
            family.template.replace("{}", "…"),
            f"{len(members[family]) - len(missed[family])} of {len(members[family])}",
            "; ".join(map(str, missed[family][:_MOST_NAMED])) + "; …" * (len(missed[family]) > _MOST_NAMED),
        ]
        for family in sorted(members, key=lambda family: -len(missed[family]) / len(members[family]))
    ]
    complete = sum(not each for each in missed.values())
    return Table(
        f"Families of situations: {complete} of {len(members)} complete",
        ["Family", "Reached", "Not reached"],
        rows,
    )


def campaign_status(campaign: Campaign) -> str:
    coverage = campaign.coverage
    rate = coverage.violations / max(time.monotonic() - campaign.started, 0.1)
    return f"{rate:,.0f} violations/s, {len(coverage.seen):,} situations, {len(coverage.examples)} found"


def campaign_report(campaign: Campaign, jobs: int) -> Report:
    coverage, findings = campaign.coverage, campaign_findings(campaign, disagreement)
    seconds = time.monotonic() - campaign.started
    failure = str(campaign.failure or "") or (
        None if coverage.compared or findings else "nothing was compared"
    )
    engines = {name: coverage.whole_games[name] for name in ("hypothesis", "search")}
    sizes = Counter(entry.table for entry in tables.entries())
    figures = {
        "Records compared": f"{coverage.compared:,}",
        "Violations a second": f"{coverage.violations / seconds:,.0f}",
        "Whole games from the search": f"{engines['search']:,}",
        "Whole games from Hypothesis, exact and respelled": f"{engines['hypothesis']:,}",
        "Situations reached": f"{sum(each in coverage.seen for each in SITUATIONS):,} of {len(SITUATIONS):,}",
        "Table entries compared": f"{coverage.tables.total():,} of {sizes.total():,}",
        "Seed": str(campaign.seed),
        "Workers": str(jobs),
    }
    if campaign.corpus:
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
    entry_rows = [
        [title, f"{coverage.tables[table]:,} of {sizes[table]:,}"] for table, title in _TABLES.items()
    ]
    agreement = (
        f"The judges agree on all {coverage.compared:,} records{'' if campaign.searched else ' replayed'}"
    )
    return Report(
        "fuzz",
        plural(len(findings), "finding") if findings else "The campaign failed" if failure else agreement,
        findings,
        figures,
        [
            Table("The mix of verdicts", ["Verdict", "Records", "Share", "A second"], mix),
            Table("Table entries, for each colour", ["Table", "Compared"], entry_rows),
            family_table(SITUATIONS, coverage.seen),
        ],
        Plot("Situations reached over time", campaign.progress, len(SITUATIONS)),
        campaign_warnings(campaign),
        failure,
        {
            "compared": coverage.compared,
            "violations": coverage.violations,
            "verdicts": {str(rule): coverage.verdicts[rule] for rule in range(9)},
            "seed": campaign.seed,
            "engines": engines,
            "replayed": campaign.replayed,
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


def replay_report(game: Game) -> Report:
    found, broken = Judges().first_difference(game), Oracle().judge_game(game).rule
    return Report(
        "fuzz",
        "The judges disagree on this game" if found else "The judges agree on this game",
        [disagreement(found)] if found else [],
        extra={"compared": deciding_ply(game) + bool(game), "violations": int(bool(broken and not found))},
    )
