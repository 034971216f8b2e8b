"""What an audited set does not test, as findings of one line each."""

from collections.abc import Sequence
from dataclasses import replace

from fuzz.referee.classifier import REQUIRED
from fuzz.referee.judges import referee_verdict
from oracle.game import Game
from oracle.verdict import MESSAGES
from reports.language import tr
from reports.model import Finding
from vasyuki.authoring.audit.audit import Audit
from vasyuki.authoring.audit.gaps import Area, Gap, gaps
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
            game,
            [],
        )
        for rule, game in audit.untested_messages().items()
    ]
    return findings + [_gap(gap) for gap in gaps(audit.held, audit.caught)]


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


def _gap(gap: Gap) -> Finding:
    """A general family's sentence would tell the reader nothing, so it is listed only if there is
    no other."""
    families = list(dict.fromkeys(situation.family for situation in gap.situations))
    cases = [
        tr(family.sentence) for family in [family for family in families if not family.is_general] or families
    ]
    mistakes = [tr(mistake.description) for mistake in gap.mistakes]
    area, cause = tr(_AREAS[gap.area]), gap.area.name.lower().replace("_", "-")
    lists = {
        tr("Mistakes that would score full marks"): mistakes,
        tr("Rules and cases that are not fully tested"): cases,
    }
    if mistakes:
        summary = tr(
            "{area}. The tests would miss a mistake such as this. {example}", area=area, example=mistakes[0]
        )
        finding = _finding("uncaught-mistake", cause, summary, gap.mistakes[0].witness, gap.tests)
    else:
        summary = tr(
            "{area}. A case such as this is not fully tested. {example}", area=area, example=cases[0]
        )
        finding = _finding("untested-situation", cause, summary, min(gap.tests, key=len), gap.tests)
    return replace(finding, lists=lists)


def _finding(kind: str, cause: str, summary: str, shown: Game, tests: Sequence[Game]) -> Finding:
    """`shown` is the test that the page offers, and the others are only in the zip and in report.json."""
    answer = referee_verdict(shown).output
    return Finding(
        kind,
        summary,
        str(shown),
        cause=cause,
        outputs={tr("The answer to this game, which is one of the tests to add"): answer},
        game=str(shown),
        answer=answer,
        more_games={str(game): referee_verdict(game).output for game in tests if game != shown},
        is_folded=True,
    )
