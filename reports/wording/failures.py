"""A solution's failure as a finding."""

import signal
from collections.abc import Sequence

from oracle.variants.rivals import Rival
from oracle.variants.variant import Variant
from oracle.verdict import MESSAGES
from reports.language import mark, number, sentence, tr, trn
from reports.model import GAME_FILE, Finding
from reports.wording.common import by_side, diagram, near_miss_note, situation_words, variant_name, why
from vasyuki.authoring.solutions.diagnosis import Diagnosis, Shared, Symptom
from vasyuki.authoring.solutions.failures import Failure
from vasyuki.authoring.solutions.tester import Tester
from vasyuki.contest.decoding import shown
from vasyuki.contest.runner.process import BadExit, Flood, OverMemory, Run, Stream, Timeout

_KINDS = {
    Symptom.TIMEOUT: "timeout",
    Symptom.MEMORY: "memory",
    Symptom.CRASH: "crash",
    Symptom.FLOOD: "flood",
}
_SYMPTOMS = {
    Symptom.TIMEOUT: mark("runs out of time"),
    Symptom.MEMORY: mark("takes too much memory"),
    Symptom.CRASH: mark("crashes"),
    Symptom.FLOOD: mark("prints too much"),
    Symptom.NO_OUTPUT: mark("wrote nothing, either to output.txt or to standard output"),
    Symptom.NEAR_MISS: mark("gives the right answer but for its spelling"),
    Symptom.EXTRA_TEXT: mark("gives the right answer, but with other text around it"),
    Symptom.LOST_LETTERS: mark("prints a question mark for each Russian letter"),
    Symptom.NO_ANSWER: mark("prints neither a board nor one of the eight messages"),
    Symptom.ACCEPTS: mark("accepts a violation"),
    Symptom.REFUSES: mark("refuses a legal move with «{message}»"),
    Symptom.OTHER_MESSAGE: mark("gives «{message}» for another violation"),
    Symptom.OTHER_MOVE: mark("names the wrong move or side"),
    Symptom.OTHER_BOARD: mark("prints a wrong board"),
    Symptom.LATER_MOVES: mark("is right on the start of a game, but not once more moves follow"),
}
_FLOODS = {
    Stream.OUTPUT: mark("wrote over {mib} MiB to standard output."),
    Stream.ERROR: mark("wrote over {mib} MiB to standard error."),
    Stream.FILE: mark("wrote over {mib} MiB to output.txt."),
    Stream.FOLDER: mark("wrote over {mib} MiB to files."),
}
_LONGEST_QUOTED = 30
"""In plies: a longer game is left to the report."""

_ERROR_TAIL = 300
_OF_ONE_MOVE = (Symptom.ACCEPTS, Symptom.REFUSES, Symptom.OTHER_MESSAGE)


def symptom(diagnosis: Diagnosis) -> str:
    return tr(_SYMPTOMS[diagnosis.symptom], message=MESSAGES.get(diagnosis.printed_rule))


def shared_note(diagnoses: Sequence[Diagnosis]) -> Sequence[str]:
    shared = Shared.among(diagnoses) if len(diagnoses) > 1 and diagnoses[0].symptom in _OF_ONE_MOVE else None
    if shared is None:
        return []
    side = "" if shared.colour is None else f", {by_side(shared.colour)}"
    words = sentence(shared.family.template, shared.values)
    return [
        tr(
            "Each of these {count} tests fails at such a move{side}: {situation}.",
            count=len(diagnoses),
            side=side,
            situation=words,
        )
    ]


def failure_finding(
    tester: Tester, failure: Failure, explanations: Sequence[Variant], shared: Sequence[str] = ()
) -> Finding:
    """A planted mistake that explains everything is the one cause."""
    example = failure.shortest or failure.start
    case, run, diagnosis = example.case, example.run, example.diagnosis
    summary, notes = tr("The solution {does}", does=symptom(diagnosis)), near_miss_note(diagnosis.slips)
    if failure.shortest is None:
        summary = tr(
            "The solution fails this test, but passed the same game when given it again with plain spacing"
        )
    elif diagnosis.symptom in _OF_ONE_MOVE and diagnosis.situations:
        summary += f", {by_side(diagnosis.situations[0].colour)}: {situation_words(diagnosis.situations[0])}"
    if failure.shortest and 0 < len(case.game) <= _LONGEST_QUOTED:
        notes.insert(0, tr("The game: {moves}", moves=" ".join(str(case.game).split())))
    if failure.shortest and diagnosis.situations and not run.failure:
        notes.append(why(case.game))
        if diagnosis.symptom == Symptom.OTHER_BOARD and example is not failure.start:
            notes.append(
                tr(
                    "The shrunk game ends in this situation: {situation}.",
                    situation=situation_words(diagnosis.situations[0]),
                )
            )
    notes += [tr("The solution {does}", does=failed_run(run))] if run.failure else []
    rivals = sum(isinstance(each, Rival) for each in explanations)
    together = tr(", with the other readings named here,") if rivals > 1 else ""
    notes += [
        trn(
            "On the {n} game run, {variant} gives the same output: {description}",
            "On all {n} games run, {variant} gives the same output: {description}",
            len(tester.seen),
            variant=variant_name(each) + together,
            description=tr(each.description),
        )
        for each in explanations
    ]

    outputs = {tr("Expected"): case.expected}
    if run.output or not run.failure:
        outputs[tr("The solution printed")] = shown(run.output) if run.output.strip() else tr("(nothing)")
    limits = tester.solution.limits
    options = f"--limit {limits.seconds:g} --memory {limits.memory} --encoding {tester.encoding}".split()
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
        ["vasyuki", "grade", GAME_FILE, *options, *tester.solution.arguments],
    )


def failed_run(run: Run) -> str:
    """What the program did, to follow its name."""
    match run.failure:
        case Timeout(limit, False):
            what = tr("did not finish in {seconds} s.", seconds=number(limit, "g"))
        case Timeout(limit):
            what = tr(
                "did not finish in {seconds} s. The limit was lowered after it had hung at the full one.",
                seconds=number(limit, "g"),
            )
        case OverMemory(limit):
            what = tr("took over {mib} MiB of memory.", mib=limit)
        case Flood(stream, limit):
            what = tr(_FLOODS[stream], mib=limit // 2**20)
        case BadExit(code) if code < 0:
            names = {each.value: each.name for each in signal.Signals}
            what = tr("was ended by signal {name}.", name=names.get(-code, -code))
        case BadExit(code):
            # Windows reports a fault as a large code that people know in hexadecimal.
            what = tr("exited with code {code}.", code=f"{code:#x}" if code > 0xFFFF else code)
    tail = " ".join(shown(run.error_tail).split())[-_ERROR_TAIL:]
    return f"{what} {tr('Its standard error ends: {text}', text=tail)}" if tail else what
