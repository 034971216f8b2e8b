"""The report of `audit`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fuzz.referee.judges import JudgesDiffer
from oracle.variants.rivals import Rival
from reports.language import tr, trn
from reports.model import GAME_FILE, Finding, Report, Table
from reports.wording.common import diagram, set_warnings, slip_notes, why
from reports.wording.disagreements import disagreement
from reports.wording.errors import describe
from reports.wording.gaps import gap_findings, strength_keys, tests_to_add
from reports.wording.groups import row_title
from vasyuki.authoring.audit import audit as flaws
from vasyuki.authoring.audit.audit import Audit
from vasyuki.authoring.audit.repairs import Difference, StraySpace, WrongCell
from vasyuki.authoring.scoring import ROW_POINTS
from vasyuki.contest.decoding import shown
from vasyuki.contest.testsets.groups import TABLE_NAME
from vasyuki.contest.testsets.loading import Mismatch
from vasyuki.translation import mark

_EXPLAIN = ("vasyuki", "judge", "--explain", GAME_FILE)

_WRONG = ["crash", "disagreement", "wrong-answer", "unreadable-input"]
_UNFAIR = ["disputed-test"]
_UNTIDY = ["missing-answer", "missing-test", "inexact-notation", "mixed-encoding", "groups-differ"]
_UNTIDY += ["stray-answer", "ungrouped-test", "duplicate-test"]
"""These are the kinds of finding about a test, with the gravest first."""

TESTS_TO_ADD = "tests-to-add.zip"


def audit_report(audit: Audit) -> Report:
    test_set = audit.test_set
    found = [replace(_flaw(test), input=test.text, test=test.path) for test in audit.flawed]
    found += [
        Finding("stray-answer", tr("This answer has no input."), test=path) for path in test_set.stray_answers
    ]
    found += [
        Finding("missing-test", tr("The set names this test, but it is not there."), test=path)
        for path in test_set.missing
    ]
    found += map(_mismatch, test_set.mismatches)
    found.sort(key=lambda finding: [*_WRONG, *_UNFAIR, *_UNTIDY].index(finding.kind))
    lacks = gap_findings(audit) if audit.rows else []

    verdicts = _verdicts(found, len(test_set.tests))
    headline, notes = verdicts[0].rstrip("."), verdicts[1:]
    if audit.resting_on_rulings:
        announced = trn(
            "{n} test rests on a ruling that the statement announces, so it is fair.",
            "{n} tests rest on rulings that the statement announces, so they are fair.",
            audit.resting_on_rulings,
        )
        notes.append(announced)
    if lacks:
        advice = tr(
            "The tests leave gaps, which are listed last. Tests that close them "
            "are in {file}, beside this report.",
            file=TESTS_TO_ADD,
        )
        notes.append(advice)
    elif not found:
        notes.append(tr("No gap was found in what they test."))
    rows = [[row_title(row), str(audit.rows[row])] for row in ROW_POINTS]
    title = tr("How many tests fall under each row of the statement's points")
    return Report(
        "audit",
        headline,
        found + lacks,
        tables=[Table(title, [tr("Row"), tr("Tests")], rows)],
        warnings=set_warnings(test_set),
        notes=notes,
        files={TESTS_TO_ADD: tests_to_add(lacks)} if lacks else {},
        extra={"passed_over": test_set.passed_over, **strength_keys(audit)},
        failure=None if audit.rows else tr("no test could be judged"),
    )


def _verdicts(found: Sequence[Finding], total: int) -> list[str]:
    """Return a sentence on each sort of fault that the tests have, with the gravest first."""
    wrong, unfair, untidy = (
        len({finding.test for finding in found if finding.kind in kinds})
        for kinds in (_WRONG, _UNFAIR, _UNTIDY)
    )
    sentences = {
        trn("{n} test of {total} is wrong.", "{n} tests of {total} are wrong.", wrong, total=total): wrong,
        trn(
            "{n} test of {total} is unfair: the original statement allows another answer.",
            "{n} tests of {total} are unfair: the original statement allows another answer.",
            unfair,
            total=total,
        ): unfair,
        trn("{n} file of the set needs tidying.", "{n} files of the set need tidying.", untidy): untidy,
    }
    sound = trn("The {n} test is right and fair.", "All {n} tests are right and fair.", total)
    return [sentence for sentence, count in sentences.items() if count] or [sound]


def _mismatch(mismatch: Mismatch) -> Finding:
    notes = []
    for file, entry in ((TABLE_NAME, mismatch.in_table), (mismatch.file, mismatch.in_file)):
        if entry:
            sentence = mark("{file} puts it in the group {group}, which is worth {points}.")
            notes.append(tr(sentence, file=file, group=entry[0], points=entry[1]))
        else:
            notes.append(tr("{file} does not list it.", file=file))
    notes.append(tr("Vasyuki follows groups.csv, but a contest system follows {file}.", file=mismatch.file))
    return Finding(
        "groups-differ",
        tr("groups.csv and {file} score this test differently.", file=mismatch.file),
        test=mismatch.path,
        cause=f"{mismatch.in_table}-{mismatch.in_file}",
        notes=notes,
    )


def _flaw(test: flaws.FlawedTest) -> Finding:
    flaw = test.flaw
    match flaw:
        case JudgesDiffer():
            finding = disagreement(flaw)
            summary = tr("Vasyuki's own two judges do not agree on this test, which is a bug in Vasyuki.")
            return replace(finding, summary=summary, notes=[finding.summary, *finding.notes])
        case flaws.BadNotation(error, is_readable):
            if is_readable:
                kind, what = "inexact-notation", mark("The input is not in exact notation: {error}.")
            else:
                kind, what = "unreadable-input", mark("The input cannot be read: {error}.")
            return Finding(kind, tr(what, error=describe(error)), cause=error.reason.name.lower())
        case flaws.OtherEncoding(encoding, usual):
            summary = tr(
                "This test is in {encoding}, and most others are in {usual}.", encoding=encoding, usual=usual
            )
            return Finding("mixed-encoding", summary, cause=encoding)
        case flaws.Duplicate(first):
            return Finding(
                "duplicate-test", tr("This test is the same game as {first}.", first=first), cause=first
            )
        case flaws.Ungrouped(due):
            summary = tr(
                "This test is in no group, so it scores nothing; it belongs under «{row}».",
                row=row_title(due),
            )
            return Finding("ungrouped-test", summary, cause=due)
        case flaws.MissingAnswer(official):
            return Finding(
                "missing-answer", tr("This test has no answer."), outputs={tr("The rules give"): official}
            )
        case flaws.WrongAnswer():
            return _wrong_answer(flaw, test.path)
        case flaws.Disputed():
            return _disputed(flaw)


def _wrong_answer(flaw: flaws.WrongAnswer, path: str) -> Finding:
    stored, repair = shown(flaw.stored.data), flaw.stored.repair
    outputs, notes = {tr("The rules give"): flaw.official, tr("The stored answer"): stored}, [why(flaw.start)]
    if repair:
        old, new = repair.edits(flaw.game)
        closest = mark("With {new} in place of {old}, the game comes closest to the stored answer.")
        exact = mark("With {new} in place of {old}, the game gives exactly the stored answer.")
        notes.append(tr(closest if repair.left_over else exact, old=old, new=new))
    if repair and repair.left_over:
        notes += map(_difference, repair.left_over)
        # The stored answer goes first, so that its marks show what the repair leaves.
        outputs = {tr("The stored answer"): stored, tr("The repaired game gives"): repair.output} | outputs
    notes += slip_notes(flaw.stored.slips)
    for variant in flaw.variants[:1]:
        reading = mark("The stored answer fits this reading of the statement. {description}")
        mistake = mark("A program with this mistake would give the stored answer. {description}")
        sentence = reading if isinstance(variant, Rival) else mistake
        notes.append(tr(sentence, description=tr(variant.description)))
    summary = tr("The stored answer is not what the rules give.")
    if not stored.strip():
        summary = tr("The stored answer is empty.")
    return Finding(
        "wrong-answer",
        summary,
        cause="-".join(source.name for source in flaw.stored.slips or flaw.variants[:1]).lower() or path,
        outputs=outputs,
        notes=notes,
        diagram=diagram(flaw.start),
        game=str(flaw.game),
        answer=flaw.official,
        replay=_EXPLAIN,
    )


def _difference(difference: Difference) -> str:
    """Word one difference between the repaired game's board and the stored one."""
    match difference:
        case WrongCell(square, given, due):
            # A Latin K looks just like the knight's letter.
            if re.search("[A-Za-z]", given):
                sentence = mark(
                    "On {square} the answer has «{given}», with a Latin letter, where «{due}» is due."
                )
            else:
                sentence = mark("On {square} the answer has «{given}» where «{due}» is due.")
            return tr(sentence, square=square, given=given or "...", due=due or "...")
        case StraySpace(rank):
            return tr("The answer has a stray space on rank {rank}.", rank=rank)
    return slip_notes([difference])[0]


def _disputed(flaw: flaws.Disputed) -> Finding:
    output = next(iter(flaw.readings.values()))
    notes = []
    for reading in flaw.readings:
        notes.append(tr("A contestant may read it so. {description}", description=tr(reading.description)))
        notes.append(
            tr("The test is fair only if your statement says this. {ruling}", ruling=reading.announcement)
        )
    return Finding(
        "disputed-test",
        tr("This test is unfair: its answer depends on how the statement is read."),
        cause="+".join(reading.name for reading in flaw.readings),
        outputs={
            tr("Vasyuki's reading gives"): flaw.official,
            tr("The other reading gives"): output or tr("(nothing)"),
        },
        notes=notes,
        diagram=diagram(flaw.game),
        game=str(flaw.game),
        answer=flaw.official,
        replay=_EXPLAIN,
    )
