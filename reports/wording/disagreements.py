"""A disagreement of the two judges as a finding, and the report of a replay."""

import re
from contextlib import suppress

from fuzz.referee.judges import Judgement, Judges, JudgesDiffer
from fuzz.referee.records import deciding_move
from fuzz.situations.family import FAMILIES
from fuzz.subjects.causes import Crash, Disagreement, Topic
from oracle import Oracle
from oracle.game import Game
from oracle.verdict import MESSAGES
from reports.model import GAME_FILE, Finding, Report
from reports.wording.common import diagram, why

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
    if cause.only_from_fen:
        parts.append("from-fen")
    if cause.after_other_queries:
        parts.append("after-other-queries")
    return re.sub(r"[\W_]+", "-", " ".join(map(str, parts)).lower()).strip("-")


def _one_line(answer: Judgement) -> str:
    return " ".join(_with_rules(answer).split()) if answer.rules or answer.crash else "a board"


def _with_rules(answer: Judgement) -> str:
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


def replay_report(game: Game) -> Report:
    found, broken = Judges().first_difference(game), Oracle().judge_game(game).rule
    compared = len(deciding_move(game)[0].records) + 1 if game else 0
    return Report(
        "fuzz",
        "The judges disagree on this game" if found else "The judges agree on this game",
        [disagreement(found)] if found else [],
        {"The referee": _one_line(found.referee), "The oracle": _one_line(found.oracle)} if found else {},
        extra={"compared": compared, "violations": int(bool(broken and not found))},
    )
