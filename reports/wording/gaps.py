"""What an audited set does not test, as findings of one line each."""

from collections.abc import Sequence

from fuzz.search.situations import REQUIRED
from oracle.game import Game
from oracle.verdict import MESSAGES
from reports.language import tr
from reports.model import Finding
from vasyuki.authoring.audit.audit import Audit
from vasyuki.authoring.audit.gaps import Area, Gap, gaps
from vasyuki.authoring.game_files import verdict_on
from vasyuki.authoring.generate.selection import TESTABLE_MISTAKES
from vasyuki.contest.files import zipped
from vasyuki.translation import mark

_AREAS = {
    Area.PIECES: mark("How the pieces move"),
    Area.PAWNS: mark("Pawns and promotion"),
    Area.EN_PASSANT: mark("En passant"),
    Area.CHECK: mark("Check"),
    Area.CASTLING: mark("Castling"),
    Area.MARKS: mark("Marks, and the priority of messages"),
    Area.WHOLE_GAME: mark("The game's length and the output"),
}


def gap_findings(audit: Audit) -> list[Finding]:
    findings = [
        _finding(
            "untested-message",
            str(rule),
            tr("No test expects «{message}».", message=MESSAGES[rule]),
            [game],
            {},
        )
        for rule, game in audit.untested_messages().items()
    ]
    return findings + [_gap(gap, audit) for gap in gaps(audit.held, audit.caught)]


def strength_keys(audit: Audit) -> dict[str, object]:
    """These counts serve to compare two sets. They would mean nothing on the page."""
    held = sum(situation.is_met_by(audit.held) for situation in REQUIRED)
    caught = len(audit.caught.intersection(TESTABLE_MISTAKES))
    return {
        "situations": {"held": held, "required": len(REQUIRED)},
        "planted_mistakes": {"caught": caught, "all": len(TESTABLE_MISTAKES)},
    }


def tests_to_add(findings: Sequence[Finding]) -> bytes:
    """A zip of all the tests that these findings offer, with their answers."""
    answers: dict[str, str] = {}
    for finding in findings:
        answers |= {finding.game or "": finding.answer or "", **finding.more_games}
    files: dict[str, bytes] = {}
    for number, (game, answer) in enumerate(answers.items(), 1):
        files |= {f"added-{number:03}.txt": game.encode(), f"added-{number:03}.a": answer.encode()}
    return zipped(files)


def _gap(gap: Gap, audit: Audit) -> Finding:
    tested = {situation.family for situation in audit.held}
    families = dict.fromkeys(situation.family for situation in gap.situations)
    untested = [tr(family.sentence) for family in families if family not in tested]
    half_tested = [tr(family.sentence) for family in families if family in tested]
    mistakes = [tr(mistake.description) for mistake in gap.mistakes]
    if mistakes:
        summary, example = mark("{area}. The tests would miss a mistake such as this. {example}"), mistakes[0]
    elif untested:
        summary, example = mark("{area}. No test tries a case such as this. {example}"), untested[0]
    else:
        summary, example = mark("{area}. Only some forms of this case are tested. {example}"), half_tested[0]
    lists = {
        tr("Mistakes that would score full marks"): mistakes,
        tr("Rules and cases that no test tries"): untested,
        tr("Those that are tried only for some pieces or squares, or for one side"): half_tested,
    }
    kind = "uncaught-mistake" if mistakes else "untested-situation"
    cause = gap.area.name.lower().replace("_", "-")
    return _finding(kind, cause, tr(summary, area=tr(_AREAS[gap.area]), example=example), gap.tests, lists)


def _finding(kind: str, cause: str, summary: str, tests: list[Game], lists: dict[str, list[str]]) -> Finding:
    answers = {str(game): verdict_on(game).output for game in tests}
    shortest = str(min(tests, key=len))
    answer = answers.pop(shortest)
    return Finding(
        kind,
        summary,
        shortest,
        cause=cause,
        outputs={tr("The answer to the shortest test to add"): answer},
        game=shortest,
        answer=answer,
        lists=lists,
        more_games=answers,
        is_folded=True,
    )
