"""The report of `audit`."""

from collections import Counter
from dataclasses import replace

from fuzz.search.situations.family import Need
from fuzz.subjects.referee import JudgesDiffer
from oracle import Oracle
from oracle.game import Game
from oracle.verdict import MESSAGES
from reports.model import GAME_FILE, Finding, Report, Table
from reports.text import plural
from reports.wording.campaign import disagreement
from reports.wording.games import (
    SLIPS,
    TITLES,
    diagram,
    near_miss_note,
    set_warnings,
    strength,
    variant_name,
    why,
)
from vasyuki.authoring.audit import findings
from vasyuki.authoring.audit.checks import Audit
from vasyuki.authoring.audit.gaps import Area, Gap, gaps
from vasyuki.authoring.audit.repairs import Difference, StraySpace, WrongCell
from vasyuki.authoring.games import shown
from vasyuki.authoring.scoring import ROW_POINTS
from vasyuki.authoring.solutions.diagnosis import parting_ply
from vasyuki.contest.testsets.loading import Mismatch

_EXPLAIN = ("vasyuki", "judge", "--explain", GAME_FILE)

_MOST_VARIANTS = 3
_AREAS = {
    Area.PIECES: "How the pieces move",
    Area.PAWNS: "Pawns and promotion",
    Area.EN_PASSANT: "En passant",
    Area.CHECK: "Check",
    Area.CASTLING: "Castling",
    Area.MARKS: "Marks, and the priority of messages",
    Area.WHOLE_GAME: "The game's length and the output",
}

# The gravest first.
_KINDS = ["crash", "disagreement", "wrong-answer", "unreadable-input", "inexact-notation", "missing-answer"]
_KINDS += [
    "missing-test",
    "mixed-encoding",
    "groups-differ",
    "stray-answer",
    "ungrouped-test",
    "duplicate-test",
    "disputed-test",
]


def audit_report(audit: Audit) -> Report:
    found = [replace(_flaw(each), input=each.text, test=each.path) for each in audit.flawed]
    test_set = audit.test_set
    found += [
        Finding("stray-answer", "This answer has no input.", test=path) for path in test_set.stray_answers
    ]
    found += [
        Finding("missing-test", "The set names this test, but it is not there.", test=path)
        for path in test_set.missing
    ]
    found += map(_mismatch, test_set.mismatches)
    found.sort(key=lambda finding: _KINDS.index(finding.kind))
    if audit.rows:
        found += [_untested_message(*each) for each in audit.untested_messages().items()]
        found += map(_gap, gaps(audit.held, audit.caught))

    kinds = Counter(finding.kind for finding in found)
    figures = {kind.replace("-", " ").capitalize(): str(count) for kind, count in kinds.items()}
    if audit.resting_on_rulings:
        figures["Tests that rest on announced rulings"] = str(audit.resting_on_rulings)
    rows = [[row, TITLES[row], str(audit.rows[row])] for row in ROW_POINTS]
    count = plural(len(found), "finding") if found else "No findings"
    return Report(
        "audit",
        f"{count} in {plural(len(audit.test_set.tests), 'test')}",
        found,
        figures | strength(audit.held, audit.caught),
        [Table("Tests by the referee's analysis", ["Row", "What it holds", "Tests"], rows)],
        warnings=set_warnings(test_set),
        extra={"passed_over": test_set.passed_over},
        failure=None if audit.rows else "no test could be judged",
    )


def _mismatch(mismatch: Mismatch) -> Finding:
    table, stated = (
        f"in the group {entry[0]}, worth {entry[1]}" if entry else "not listed"
        for entry in (mismatch.in_table, mismatch.in_file)
    )
    return Finding(
        "groups-differ",
        f"By groups.csv this test is {table}; by {mismatch.file} it is {stated}.",
        test=mismatch.path,
        cause=f"{mismatch.in_table}-{mismatch.in_file}",
        notes=[f"Vasyuki follows groups.csv, but a contest system follows {mismatch.file}."],
    )


def _flaw(test: findings.FlawedTest) -> Finding:
    match flaw := test.flaw:
        case JudgesDiffer():
            return disagreement(flaw)
        case findings.BadNotation(error, is_readable):
            what = "is not in exact notation" if is_readable else "cannot be read"
            kind = "inexact-notation" if is_readable else "unreadable-input"
            return Finding(kind, f"The input {what}: {error}.", cause=error.reason.name.lower())
        case findings.OtherEncoding(encoding, usual):
            return Finding(
                "mixed-encoding",
                f"This test is in {encoding}, and most others are in {usual}.",
                cause=encoding,
            )
        case findings.Duplicate(first):
            return Finding("duplicate-test", f"This test is the same game as {first}.", cause=first)
        case findings.Ungrouped(due):
            summary = f"This test is in no group, so it scores nothing; it belongs under the row {due}."
            return Finding("ungrouped-test", summary, cause=due)
        case findings.MissingAnswer(official):
            return Finding("missing-answer", "This test has no answer.", outputs={"The rules give": official})
        case findings.WrongAnswer():
            return _wrong_answer(flaw, test.path)
        case findings.Disputed():
            return _disputed(flaw)


def _wrong_answer(flaw: findings.WrongAnswer, path: str) -> Finding:
    stored, repair = shown(flaw.stored), flaw.repair
    start = flaw.game.first(parting_ply(flaw.game, flaw.official, flaw.stored) + 1)
    outputs, notes = {"The rules give": flaw.official, "The stored answer": stored}, [why(start)]
    if repair:
        old, new = repair.edits(flaw.game)
        result = "comes closest to" if repair.left_over else "gives exactly"
        notes.append(f"Repair: with {new} in place of {old}, the game {result} this answer.")
    if repair and repair.left_over:
        notes.append(f"Left over: {'; '.join(map(_difference, repair.left_over))}.")
        # The stored answer goes first, so that its marks show what the repair leaves.
        outputs = {"The stored answer": stored, "The repaired game gives": repair.output} | outputs
    return Finding(
        "wrong-answer",
        f"The stored answer is {'not what the rules give' if stored.strip() else 'empty'}.",
        cause="-".join(each.name for each in flaw.slips or flaw.variants[:1]).lower() or path,
        outputs=outputs,
        notes=notes
        + near_miss_note(flaw.slips)
        + [
            f"On this test, {variant_name(each)} gives the same: {each.description}"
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


def _untested_message(rule: int, game: Game) -> Finding:
    return _with_tests(
        Finding("untested-message", f"No test expects «{MESSAGES[rule]}».", cause=str(rule)), [game]
    )


def _gap(gap: Gap) -> Finding:
    situations = [str(each) if each.need == Need.EACH_COLOUR else each.sentence for each in gap.situations]
    lacks = [f"no test holds {plural(len(situations), 'required situation')}"] * bool(situations)
    lacks += [f"{plural(len(gap.mistakes), 'planted mistake')} would score full marks"] * bool(gap.mistakes)
    finding = Finding(
        "uncaught-mistake" if gap.mistakes else "untested-situation",
        f"{_AREAS[gap.area]}: {', and '.join(lacks)}.",
        cause=gap.area.name.lower().replace("_", "-"),
        notes=[f"The report's games/ folder has {plural(len(gap.tests), 'test')} to add for this."],
        lists={
            "Situations that no test holds": situations,
            "Planted mistakes that pass": [f"{each.name}: {each.description}" for each in gap.mistakes],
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
        outputs={"The answer to the shortest test to add": answer},
        diagram=diagram(shortest),
        game=text,
        answer=answer,
        more_games=answers,
        replay=_EXPLAIN,
    )
