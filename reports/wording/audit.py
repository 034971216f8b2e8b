"""The report of `audit`."""

from collections import Counter
from dataclasses import replace

from fuzz.subjects.referee import JudgesDiffer
from oracle import Oracle
from oracle.variants.mistakes import MISTAKES
from oracle.verdict import MESSAGES
from reports.model import GAME_FILE, Finding, Report, Table
from reports.text import plural
from reports.wording.campaign import disagreement
from reports.wording.games import SLIPS, TITLES, diagnosis_notes, diagram, odd_total, until_blamed, why
from vasyuki.authoring.audit import findings
from vasyuki.authoring.audit.checks import Audit
from vasyuki.authoring.audit.repairs import Difference, StraySpace, WrongCell
from vasyuki.authoring.games import shown
from vasyuki.authoring.scoring import POINTS
from vasyuki.authoring.solutions.diagnosis import is_disputed

_EXPLAIN = ("vasyuki", "judge", "--explain", GAME_FILE)

# The gravest first.
_KINDS = ["crash", "disagreement", "wrong-answer", "unreadable-input", "inexact-notation", "missing-answer"]
_KINDS += ["stray-answer", "ungrouped-test", "duplicate-test", "disputed-test"]


def audit_report(audit: Audit) -> Report:
    found = [replace(_flaw(each), input=each.text, test=each.path) for each in audit.flawed]
    for name in audit.test_set.stray_answers:
        found.append(Finding("stray-answer", "This answer has no input.", test=str(audit.path / name)))
    found.sort(key=lambda finding: _KINDS.index(finding.kind))
    found += map(_gap, audit.gaps() if audit.groups else [])

    kinds = Counter(finding.kind for finding in found)
    figures = {kind.replace("-", " ").capitalize(): str(count) for kind, count in kinds.items()}
    groups = [[group, TITLES[group], str(audit.groups[group])] for group in POINTS]
    count = plural(len(found), "finding") if found else "No findings"
    return Report(
        "audit",
        f"{count} in {plural(len(audit.test_set.tests), 'test')}",
        found,
        figures | {"Planted mistakes caught": f"{len(audit.caught)} of {len(MISTAKES)}"},
        [Table("Tests by the referee's analysis", ["Group", "What it holds", "Tests"], groups)],
        warnings=odd_total(audit.test_set),
        failure=None if audit.groups else "no test could be judged",
    )


def _flaw(test: findings.FlawedTest) -> Finding:
    match flaw := test.flaw:
        case JudgesDiffer():
            return disagreement(flaw)
        case findings.BadNotation(error, is_readable):
            what = "is not in exact notation" if is_readable else "cannot be read"
            kind = "inexact-notation" if is_readable else "unreadable-input"
            return Finding(kind, f"The input {what}: {error}.", cause=error.reason.name.lower())
        case findings.Duplicate(first):
            return Finding("duplicate-test", f"This test is the same game as {first}.", cause=first)
        case findings.Ungrouped(due):
            summary = f"This test is in no group, so it scores nothing; it belongs in {due}."
            return Finding("ungrouped-test", summary, cause=due)
        case findings.MissingAnswer(official):
            return Finding("missing-answer", "This test has no answer.", outputs={"The rules give": official})
        case findings.WrongAnswer():
            return _wrong_answer(flaw, test.path)
        case findings.Disputed():
            return _disputed(flaw)


def _wrong_answer(flaw: findings.WrongAnswer, path: str) -> Finding:
    stored, repair = shown(flaw.stored), flaw.repair
    start = until_blamed(flaw.game, stored)
    outputs, notes = {"The rules give": flaw.official, "The stored answer": stored}, [why(start)]
    if repair:
        changed = [pair for pair in zip(flaw.game, repair.game, strict=True) if pair[0] != pair[1]]
        old, new = (" ".join(map(str, records)) for records in zip(*changed, strict=True))
        result = "comes closest to" if repair.left_over else "gives exactly"
        notes.append(f"Repair: with {new} in place of {old}, the game {result} this answer.")
    if repair and repair.left_over:
        notes.append(f"Left over: {'; '.join(map(_difference, repair.left_over))}.")
        # The stored answer goes first, so that its marks show what the repair leaves.
        outputs = {"The stored answer": stored, "The repaired game gives": repair.output} | outputs
    return Finding(
        "wrong-answer",
        f"The stored answer is {'not what the rules give' if stored.strip() else 'empty'}.",
        cause=flaw.diagnosis.cause or path,
        outputs=outputs,
        notes=notes + diagnosis_notes(flaw.diagnosis),
        diagram=diagram(start),
        game=str(flaw.game),
        answer=flaw.official,
        replay=_EXPLAIN,
    )


def _difference(difference: Difference) -> str:
    match difference:
        case WrongCell(square, given, due):
            return f"the answer has {given or 'nothing'} on {square} where {due or 'nothing'} is due"
        case StraySpace(rank):
            return f"the answer has a stray space on rank {rank}"
    return f"the answer {SLIPS[difference]}"


def _disputed(flaw: findings.Disputed) -> Finding:
    rivals = list(flaw.readings)
    readings = {f"{rival.name} gives": output or "(no valid test)" for rival, output in flaw.readings.items()}
    return Finding(
        "disputed-test",
        f"The answer changes under the rival reading {' and '.join(rival.name for rival in rivals)}.",
        cause="+".join(rival.name for rival in rivals),
        outputs={"The ruling gives": flaw.official} | readings,
        notes=[rival.description for rival in rivals] + [f"Announce: {each.announcement}" for each in rivals],
        diagram=diagram(flaw.game),
        game=str(min(flaw.game, rivals[0].witness, key=len)),
        replay=_EXPLAIN,
    )


def _gap(gap: findings.Gap) -> Finding:
    missed, text, answer = gap.missed, str(gap.game), Oracle().judge_game(gap.game).output
    outputs, notes = {"The answer to the test to add": answer}, []
    if isinstance(missed, int):
        kind, cause, summary = "untested-message", str(missed), f"No test expects «{MESSAGES[missed]}»."
    else:
        kind, cause, notes = "uncaught-mistake", missed.name, [missed.description]
        summary = f"A solution with the mistake {missed.name} would score full marks."
        outputs["With the mistake"] = missed.oracle.judge_game(gap.game).output
    if is_disputed(gap.game):
        notes.append("Only a disputed test catches it, so announce the ruling if you add this one.")
    return Finding(
        kind, summary, text, None, cause, outputs, notes, diagram(gap.game), text, answer, _EXPLAIN
    )
