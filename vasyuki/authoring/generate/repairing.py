"""What a new set keeps of an old one, and each change that it makes."""

from dataclasses import dataclass
from enum import Enum, auto

from fuzz.referee.judges import referee_verdict
from oracle.game import MOST_PLIES, Game
from oracle.variants.rivals import goes_on_after_x, is_ruled_out
from vasyuki.authoring.audit.repairs import StoredAnswer
from vasyuki.authoring.game_files import read_test
from vasyuki.contest.comparing import same_output
from vasyuki.contest.testsets.loading import StoredTest, TestSet
from vasyuki.referee.errors import UnreadableInput


class Change(Enum):
    RESPELLED = auto()
    REPAIRED = auto()
    ANSWER_ADDED = auto()
    ANSWER_CORRECTED = auto()
    # These drop the test.
    UNREADABLE = auto()
    TOO_LONG = auto()
    EMPTY = auto()
    STRAY_LETTER = auto()
    AFTER_X = auto()
    DUPLICATE = auto()


@dataclass
class OldTest:
    path: str
    changes: list[Change]
    game: Game | None = None
    """This is the game as the new set keeps it, or None if the test is dropped."""
    detail: object = None
    """This is the error of an unreadable test, the first of two duplicates, or the edits of a repair."""


def review(old: TestSet, encoding: str | None) -> list[OldTest]:
    tests = []
    first_with: dict[Game, str] = {}
    for stored in old.tests:
        test = _reviewed(stored, encoding)
        first = first_with.setdefault(test.game, test.path) if test.game else test.path
        tests.append(test if first == test.path else OldTest(test.path, [Change.DUPLICATE], detail=first))
    return tests


def _reviewed(test: StoredTest, encoding: str | None) -> OldTest:
    try:
        text, game, _ = read_test(test.input, encoding)
    except UnreadableInput as error:
        return OldTest(test.path, [Change.UNREADABLE], detail=error)
    if not 0 < len(game) <= MOST_PLIES:
        return OldTest(test.path, [Change.TOO_LONG if game else Change.EMPTY])
    result = OldTest(test.path, [] if text.split() == str(game).split() else [Change.RESPELLED], game)
    official = referee_verdict(game).output
    if test.answer is None:
        result.changes.append(Change.ANSWER_ADDED)
    elif not same_output(official, test.answer):
        repair = StoredAnswer.of(game, official, test.answer, encoding).repair
        if repair and repair.gives_the_answer:
            result.game, result.detail = repair.game, repair.edits(game)
            result.changes.append(Change.REPAIRED)
        if not repair or repair.left_over:
            result.changes.append(Change.ANSWER_CORRECTED)
    kept = result.game or game
    if is_ruled_out(kept):
        return OldTest(test.path, [Change.AFTER_X if goes_on_after_x(kept) else Change.STRAY_LETTER])
    return result
