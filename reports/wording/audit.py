"""The report of `audit`."""

import re
from collections import Counter
from dataclasses import replace

from fuzz.search.situations import REQUIRED
from fuzz.search.situations.family import Need
from fuzz.subjects.referee import JudgesDiffer
from oracle import Oracle
from oracle.game import Game
from oracle.verdict import MESSAGES
from reports.language import mark, tr, trn
from reports.model import GAME_FILE, Finding, Report, Table
from reports.wording.common import (
    SLIPS,
    by_side,
    diagram,
    near_miss_note,
    of,
    row_title,
    set_warnings,
    situation_words,
    variant_name,
    why,
)
from reports.wording.disagreements import disagreement
from reports.wording.errors import describe
from vasyuki.authoring.audit import findings
from vasyuki.authoring.audit.audit import Audit
from vasyuki.authoring.audit.gaps import Area, Gap, gaps
from vasyuki.authoring.audit.repairs import Difference, StraySpace, WrongCell
from vasyuki.authoring.generate.selection import TESTABLE_MISTAKES
from vasyuki.authoring.scoring import ROW_POINTS
from vasyuki.authoring.solutions.diagnosis import parting_ply
from vasyuki.contest.decoding import shown
from vasyuki.contest.testsets.loading import Mismatch

_EXPLAIN = ("vasyuki", "judge", "--explain", GAME_FILE)

_MOST_VARIANTS = 3
_AREAS = {
    Area.PIECES: mark("How the pieces move"),
    Area.PAWNS: mark("Pawns and promotion"),
    Area.EN_PASSANT: mark("En passant"),
    Area.CHECK: mark("Check"),
    Area.CASTLING: mark("Castling"),
    Area.MARKS: mark("Marks, and the priority of messages"),
    Area.WHOLE_GAME: mark("The game's length and the output"),
}

# The gravest first.
_KINDS = {
    "crash": mark("Crashes of a judge"),
    "disagreement": mark("Disagreements of the judges"),
    "wrong-answer": mark("Wrong answers"),
    "unreadable-input": mark("Unreadable inputs"),
    "inexact-notation": mark("Inputs in inexact notation"),
    "missing-answer": mark("Missing answers"),
    "missing-test": mark("Missing tests"),
    "mixed-encoding": mark("Tests in another encoding"),
    "groups-differ": mark("Tests whose groups differ"),
    "stray-answer": mark("Stray answers"),
    "ungrouped-test": mark("Ungrouped tests"),
    "duplicate-test": mark("Duplicate tests"),
    "disputed-test": mark("Disputed tests"),
    "untested-message": mark("Untested messages"),
    "uncaught-mistake": mark("Rules with uncaught mistakes"),
    "untested-situation": mark("Rules with untested situations"),
}


def audit_report(audit: Audit) -> Report:
    test_set = audit.test_set
    found = [replace(_flaw(each), input=each.text, test=each.path) for each in audit.flawed]
    found += [
        Finding("stray-answer", tr("This answer has no input."), test=path) for path in test_set.stray_answers
    ]
    found += [
        Finding("missing-test", tr("The set names this test, but it is not there."), test=path)
        for path in test_set.missing
    ]
    found += map(_mismatch, test_set.mismatches)
    found.sort(key=lambda finding: list(_KINDS).index(finding.kind))
    if audit.rows:
        found += [_untested_message(*each) for each in audit.untested_messages().items()]
        found += map(_gap, gaps(audit.held, audit.caught))

    figures = {tr(_KINDS[kind]): str(count) for kind, count in Counter(each.kind for each in found).items()}
    if audit.resting_on_rulings:
        figures[tr("Tests that rest on announced rulings")] = str(audit.resting_on_rulings)
    figures[tr("Required situations held")] = of(
        sum(each.is_met_by(audit.held) for each in REQUIRED), len(REQUIRED)
    )
    figures[tr("Planted mistakes caught")] = of(
        len(audit.caught.intersection(TESTABLE_MISTAKES)), len(TESTABLE_MISTAKES)
    )
    count = trn("{n} finding", "{n} findings", len(found)) if found else tr("No findings")
    rows = [[row_title(row), str(audit.rows[row])] for row in ROW_POINTS]
    return Report(
        "audit",
        trn("{findings} in {n} test", "{findings} in {n} tests", len(test_set.tests), findings=count),
        found,
        figures,
        [Table(tr("Tests by the referee's analysis"), [tr("Row"), tr("Tests")], rows)],
        warnings=set_warnings(test_set),
        extra={"passed_over": test_set.passed_over},
        failure=None if audit.rows else tr("no test could be judged"),
    )


def _mismatch(mismatch: Mismatch) -> Finding:
    table, stated = (
        tr("in the group {group}, worth {points}", group=entry[0], points=entry[1])
        if entry
        else tr("not listed")
        for entry in (mismatch.in_table, mismatch.in_file)
    )
    return Finding(
        "groups-differ",
        tr(
            "By groups.csv this test is {table}; by {file} it is {stated}.",
            table=table,
            file=mismatch.file,
            stated=stated,
        ),
        test=mismatch.path,
        cause=f"{mismatch.in_table}-{mismatch.in_file}",
        notes=[tr("Vasyuki follows groups.csv, but a contest system follows {file}.", file=mismatch.file)],
    )


def _flaw(test: findings.FlawedTest) -> Finding:
    match flaw := test.flaw:
        case JudgesDiffer():
            finding = disagreement(flaw)
            summary = tr("Vasyuki's own two judges do not agree on this test, which is a bug in Vasyuki.")
            return replace(finding, summary=summary, notes=[finding.summary, *finding.notes])
        case findings.BadNotation(error, is_readable):
            kind = "inexact-notation" if is_readable else "unreadable-input"
            what = (
                mark("The input is not in exact notation: {error}.")
                if is_readable
                else mark("The input cannot be read: {error}.")
            )
            return Finding(kind, tr(what, error=describe(error)), cause=error.reason.name.lower())
        case findings.OtherEncoding(encoding, usual):
            summary = tr(
                "This test is in {encoding}, and most others are in {usual}.", encoding=encoding, usual=usual
            )
            return Finding("mixed-encoding", summary, cause=encoding)
        case findings.Duplicate(first):
            return Finding(
                "duplicate-test", tr("This test is the same game as {first}.", first=first), cause=first
            )
        case findings.Ungrouped(due):
            summary = tr(
                "This test is in no group, so it scores nothing; it belongs under the row {row}.", row=due
            )
            return Finding("ungrouped-test", summary, cause=due)
        case findings.MissingAnswer(official):
            return Finding(
                "missing-answer", tr("This test has no answer."), outputs={tr("The rules give"): official}
            )
        case findings.WrongAnswer():
            return _wrong_answer(flaw, test.path)
        case findings.Disputed():
            return _disputed(flaw)


def _wrong_answer(flaw: findings.WrongAnswer, path: str) -> Finding:
    stored, repair = shown(flaw.stored.data), flaw.stored.repair
    start = flaw.game.first(parting_ply(flaw.game, flaw.official, flaw.stored.data) + 1)
    outputs, notes = {tr("The rules give"): flaw.official, tr("The stored answer"): stored}, [why(start)]
    if repair:
        old, new = repair.edits(flaw.game)
        closest = mark("Repair: with {new} in place of {old}, the game comes closest to this answer.")
        exact = mark("Repair: with {new} in place of {old}, the game gives exactly this answer.")
        notes.append(tr(closest if repair.left_over else exact, old=old, new=new))
    if repair and repair.left_over:
        notes.append(
            tr("Left over: {differences}.", differences="; ".join(map(_difference, repair.left_over)))
        )
        # The stored answer goes first, so that its marks show what the repair leaves.
        outputs = {tr("The stored answer"): stored, tr("The repaired game gives"): repair.output} | outputs
    alike = mark("On this test, {variant} gives the same: {description}")
    return Finding(
        "wrong-answer",
        tr("The stored answer is not what the rules give.")
        if stored.strip()
        else tr("The stored answer is empty."),
        cause="-".join(each.name for each in flaw.stored.slips or flaw.variants[:1]).lower() or path,
        outputs=outputs,
        notes=notes
        + near_miss_note(flaw.stored.slips)
        + [
            tr(alike, variant=variant_name(each), description=tr(each.description))
            for each in flaw.variants[:_MOST_VARIANTS]
        ],
        diagram=diagram(start),
        game=str(flaw.game),
        answer=flaw.official,
        replay=_EXPLAIN,
    )


def _difference(difference: Difference) -> str:
    match difference:
        case WrongCell(square, given, due):
            # A Latin K looks just like the knight's letter.
            given = tr("{cell}, with a Latin letter,", cell=given) if re.search("[A-Za-z]", given) else given
            given, due = given or tr("nothing"), due or tr("nothing")
            return tr(
                "the answer has {given} on {square} where {due} is due", given=given, square=square, due=due
            )
        case StraySpace(rank):
            return tr("the answer has a stray space on rank {rank}", rank=rank)
    return tr("the answer {has}", has=tr(SLIPS[difference]))


def _disputed(flaw: findings.Disputed) -> Finding:
    names = [rival.name for rival in flaw.readings]
    readings = {
        tr("{reading} gives", reading=rival.name): output or tr("(no valid test)")
        for rival, output in flaw.readings.items()
    }
    return Finding(
        "disputed-test",
        tr("The answer changes under the rival reading {names}.", names=", ".join(names)),
        cause="+".join(names),
        outputs={tr("The ruling gives"): flaw.official} | readings,
        notes=[tr(rival.description) for rival in flaw.readings]
        + [tr("Announce: {ruling}", ruling=rival.announcement) for rival in flaw.readings],
        diagram=diagram(flaw.game),
        game=str(min(flaw.game, next(iter(flaw.readings)).witness, key=len)),
        replay=_EXPLAIN,
    )


def _untested_message(rule: int, game: Game) -> Finding:
    summary = tr("No test expects «{message}».", message=MESSAGES[rule])
    return _with_tests(Finding("untested-message", summary, cause=str(rule)), [game])


def _gap(gap: Gap) -> Finding:
    situations = [
        situation_words(each) + (f" ({by_side(each.colour)})" if each.need == Need.EACH_COLOUR else "")
        for each in gap.situations
    ]
    untested = trn(
        "no test holds {n} required situation", "no test holds {n} required situations", len(situations)
    )
    uncaught = trn(
        "{n} planted mistake would score full marks",
        "{n} planted mistakes would score full marks",
        len(gap.mistakes),
    )
    lacks = [words for words, lacking in ((untested, situations), (uncaught, gap.mistakes)) if lacking]
    finding = Finding(
        "uncaught-mistake" if gap.mistakes else "untested-situation",
        f"{tr(_AREAS[gap.area])}: {tr(', and ').join(lacks)}.",
        cause=gap.area.name.lower().replace("_", "-"),
        notes=[
            trn(
                "The report's games/ folder has {n} test to add for this.",
                "The report's games/ folder has {n} tests to add for this.",
                len(gap.tests),
            )
        ],
        lists={
            tr("Situations that no test holds"): situations,
            tr("Planted mistakes that pass"): [
                f"{each.name}: {tr(each.description)}" for each in gap.mistakes
            ],
        },
    )
    return _with_tests(finding, gap.tests)


def _with_tests(finding: Finding, tests: list[Game]) -> Finding:
    answers = {str(game): Oracle().judge_game(game).output for game in tests}
    shortest = min(tests, key=len)
    answer = answers.pop(text := str(shortest))
    return replace(
        finding,
        input=text,
        outputs={tr("The answer to the shortest test to add"): answer},
        diagram=diagram(shortest),
        game=text,
        answer=answer,
        more_games=answers,
        replay=_EXPLAIN,
    )
