"""The reports of `grade` and `stress`."""

import signal
from collections.abc import Sequence

import chess

from fuzz.search.situations import REQUIRED
from fuzz.search.staging import STAGEABLE
from oracle.variants.rivals import Rival
from oracle.variants.variant import Variant
from oracle.verdict import MESSAGES
from reports.model import GAME_FILE, Finding, Report, Table
from reports.text import plural
from reports.wording.games import TITLES, diagram, near_miss_note, set_warnings, variant_name, why
from vasyuki.authoring.games import shown
from vasyuki.authoring.scoring import Scheme
from vasyuki.authoring.solutions.diagnosis import Diagnosis, Shared, Symptom
from vasyuki.authoring.solutions.failures import Failure
from vasyuki.authoring.solutions.grade import Grade
from vasyuki.authoring.solutions.stress import Stress
from vasyuki.authoring.solutions.tester import Tester
from vasyuki.contest.runner.process import BadExit, Flood, Run, Timeout
from vasyuki.contest.runner.solution import CONFIRMATIONS

_KINDS = {Symptom.TIMEOUT: "timeout", Symptom.CRASH: "crash", Symptom.FLOOD: "flood"}
_SYMPTOMS = {
    Symptom.TIMEOUT: "runs out of time",
    Symptom.CRASH: "crashes",
    Symptom.FLOOD: "prints too much",
    Symptom.NO_OUTPUT: "wrote nothing, either to output.txt or to standard output",
    Symptom.NEAR_MISS: "gives the right answer but for its spelling",
    Symptom.EXTRA_TEXT: "gives the right answer, but with other text around it",
    Symptom.NO_ANSWER: "prints neither a board nor one of the eight messages",
    Symptom.ACCEPTS: "accepts a violation",
    Symptom.REFUSES: "refuses a legal move with «{message}»",
    Symptom.OTHER_MESSAGE: "gives «{message}» for another violation",
    Symptom.OTHER_MOVE: "names the wrong move or side",
    Symptom.OTHER_BOARD: "prints a wrong board",
    Symptom.LATER_MOVES: "is right on the start of a game, but not once more moves follow",
}
_LONGEST_QUOTED = 30
"""In plies: a longer game is left to the report."""

_OF_ONE_MOVE = (Symptom.ACCEPTS, Symptom.REFUSES, Symptom.OTHER_MESSAGE)


def grade_report(grade: Grade) -> Report:
    scheme, passed, appeals, tester = grade.scheme, grade.passed, grade.appeals, grade.tester
    findings = []
    for failures in grade.causes:
        shared = _shared([each.start.diagnosis for each in failures])
        findings += [_finding(tester, each, grade.explanations, shared) for each in failures]
    figures = {"Tests passed": f"{sum(passed):,} of {len(passed):,}", "Slowest run": f"{grade.slowest:.2f} s"}
    if empty := [row for row, groups in scheme.rows.items() if not scheme.results(passed, groups)]:
        figures["Rows with no tests, which lower the maximum"] = ", ".join(empty)
    figures |= {f"Score under {name}": f"{score} of {scheme.maximum}" for name, score in appeals.items()}
    symptoms = {_symptom(each.start.diagnosis) for failures in grade.causes for each in failures}
    if len(symptoms) == 1 < len(grade.causes):
        figures["In every failing test"] = f"the solution {symptoms.pop()}"
    unscored = [f"{test.path} is in no group, so it scores nothing." for test in grade.test_set.unscored]
    return Report(
        "grade",
        f"Score: {scheme.score(passed)} of {scheme.maximum}",
        findings,
        figures,
        _score_tables(scheme, passed),
        warnings=set_warnings(grade.test_set) + unscored,
        extra={"score": scheme.score(passed), "maximum": scheme.maximum, "appeals": appeals}
        | _known(tester, grade.explanations),
    )


def stress_report(stress: Stress) -> Report:
    tester, failure, tried = stress.tester, stress.failure, stress.tried
    held, required = len(stress.held.intersection(STAGEABLE)), stress.required_held
    figures = {
        "Required situations passed": f"{required:,} of {len(REQUIRED):,}",
        "All situations passed": f"{held:,} of {len(STAGEABLE):,}",
        "Disputed games": "held to the rulings"
        if stress.disputed
        else f"any reading accepted; a rival in {stress.excused:,}",
        "Seed": str(stress.seed),
    }
    extent = (
        "the whole suite"
        if stress.suite_finished
        else f"{held / len(STAGEABLE):.0%} of the suite; more --time would try the rest"
    )
    return Report(
        "stress",
        f"The solution fails on game {tried:,}"
        if failure
        else f"The solution passes {plural(tried, 'game')}: {extent}",
        [_finding(tester, failure, stress.explanations)] if failure else [],
        figures,
        extra={
            "games": tried,
            "seed": stress.seed,
            "suite": {"passed": held, "situations": len(STAGEABLE), "finished": stress.suite_finished},
        }
        | _known(tester, stress.explanations),
    )


def _known(tester: Tester, explanations: Sequence[Variant]) -> dict[str, object]:
    mistakes = [each.name for each in explanations if not isinstance(each, Rival)]
    return {"mistakes": mistakes, "encoding": tester.encoding or "utf-8"}


def _score_tables(scheme: Scheme, passed: Sequence[bool]) -> list[Table]:
    def tally(groups: list[str]) -> list[str]:
        results, most = scheme.results(passed, groups), sum(scheme.points[group] for group in groups)
        return (
            [f"{sum(results)} of {len(results)}", f"{scheme.score(passed, groups)} of {most}"]
            if results
            else ["no tests", "-"]
        )

    rows = [[row, *tally(groups), TITLES.get(row, "")] for row, groups in scheme.rows.items()]
    groups = [
        [group, *tally([group])] for row, groups in scheme.rows.items() for group in groups if group != row
    ]
    tables = [Table("Score", ["Row", "Passed", "Points", "What it holds"], rows, brief=True)]
    return tables + [Table("Score by group", ["Group", "Passed", "Points"], groups)] * bool(groups)


def _symptom(diagnosis: Diagnosis) -> str:
    return _SYMPTOMS[diagnosis.symptom].format(message=MESSAGES.get(diagnosis.printed_rule))


def _shared(diagnoses: Sequence[Diagnosis]) -> Sequence[str]:
    shared = Shared.among(diagnoses) if len(diagnoses) > 1 and diagnoses[0].symptom in _OF_ONE_MOVE else None
    if shared is None:
        return []
    side = "" if shared.colour is None else f", by {chess.COLOR_NAMES[shared.colour].capitalize()}"
    sentence = shared.family.template.format(*("…" if each is None else each for each in shared.values))
    return [f"Each of these {len(diagnoses)} tests fails at such a move{side}: {sentence}."]


def _finding(
    tester: Tester,
    failure: Failure,
    explanations: Sequence[Variant],
    shared: Sequence[str] = (),
) -> Finding:
    """A planted mistake that explains everything is the one cause."""
    example = failure.shortest or failure.start
    case, run, diagnosis = example.case, example.run, example.diagnosis
    summary, notes = f"The solution {_symptom(diagnosis)}", near_miss_note(diagnosis.slips)
    if failure.shortest is None:
        summary = (
            "The solution fails this test, but passed the same game when given it again in exact notation"
        )
    elif diagnosis.symptom in _OF_ONE_MOVE and diagnosis.situations:
        situation = diagnosis.situations[0]
        summary += f", by {chess.COLOR_NAMES[situation.colour].capitalize()}: {situation.sentence}"
    if failure.shortest and len(case.game) <= _LONGEST_QUOTED:
        notes.insert(0, f"The game: {' '.join(str(case.game).split()) or 'empty'}")
    if failure.shortest and diagnosis.situations:
        notes.append(why(case.game))
        if diagnosis.symptom == Symptom.OTHER_BOARD and example is not failure.start:
            notes.append(f"The shrunk game ends in this situation: {diagnosis.situations[0]}.")
    notes += [failed_run(run)] if run.failure else []
    together = (
        ", with the other readings named here,"
        if sum(isinstance(each, Rival) for each in explanations) > 1
        else ""
    )
    seen = plural(len(tester.seen), "game")
    notes += [
        f"On all {seen} run, {variant_name(each)}{together} gives the same output: {each.description}"
        for each in explanations
    ]

    outputs = {"Expected": case.expected}
    if run.output or not run.failure:
        outputs["The solution printed"] = shown(run.output) if run.output.strip() else "(nothing)"
    options = [
        "--limit",
        f"{tester.solution.limit:g}",
        *(["--encoding", tester.encoding] if tester.encoding else []),
    ]
    return Finding(
        _KINDS.get(diagnosis.symptom, "wrong-output"),
        summary + ".",
        failure.case.text if failure.case.test else case.text,
        failure.case.test,
        explanations[0].name if explanations else failure.start.diagnosis.cause,
        outputs,
        [*notes, *([] if explanations else shared)],
        diagram(case.game),
        str(case.game) if failure.shortest else None,
        case.expected,
        ["vasyuki", "grade", GAME_FILE, *options, "--", *tester.solution.command],
    )


def failed_run(run: Run) -> str:
    match run.failure:
        case Timeout(limit, rerun_skipped):
            skipped = f" Not rerun alone: it finished no test, even the {CONFIRMATIONS} shortest run alone."
            what = f"did not finish in {limit:g} s.{skipped * rerun_skipped}"
        case Flood(stream, limit):
            what = f"wrote over {limit // 2**20} MiB to {stream.value}."
        case BadExit(code) if code < 0:
            names = {each.value: each.name for each in signal.Signals}
            what = f"was ended by signal {names.get(-code, -code)}."
        case BadExit(code):
            # Windows reports a fault as a large code that people know in hexadecimal.
            what = f"exited with code {code:#x}." if code > 0xFFFF else f"exited with code {code}."
    return f"The solution {what}" + (f" Its standard error ends: {run.error_tail}" if run.error_tail else "")
