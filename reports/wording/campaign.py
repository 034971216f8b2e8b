"""The report of a campaign, with the parts that `movegen` shares."""

import time
from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from typing import Any

from fuzz.campaign.campaign import Campaign
from fuzz.referee.classifier import SITUATIONS
from fuzz.search import tables
from fuzz.situations.family import Family, Situation
from oracle.verdict import MESSAGES
from reports.model import Finding, Plot, Report, Table
from reports.text import plural, some_of
from reports.wording.disagreements import disagreement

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


def campaign_findings(campaign: Campaign, worded: Callable[[Any], Finding]) -> list[Finding]:
    findings = []
    for each in campaign.findings():
        finding = worded(each.difference)
        notes = list(finding.notes)
        if each.is_known:
            notes.append("It is already in the corpus.")
        elif campaign.corpus:
            notes.append("It is new: no finding in the corpus shows it.")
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
            some_of([f"«{each}»" for each in missed[family]], _MOST_NAMED),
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
