"""A test set, read once for any number of solutions."""

import codecs
from collections.abc import Collection
from pathlib import Path

from fuzz.referee.judges import referee_verdict
from oracle.game import Game
from oracle.variants.rivals import RIVALS
from oracle.variants.survey import differing_outputs
from vasyuki.authoring.game_files import read_test
from vasyuki.authoring.refusals import Refusal
from vasyuki.authoring.scoring import Scheme
from vasyuki.authoring.solutions import appeals
from vasyuki.authoring.solutions.tester import Case
from vasyuki.contest.cache import digest
from vasyuki.contest.comparing import same_output
from vasyuki.contest.decoding import detect_encoding
from vasyuki.contest.testsets.loading import StoredTest, load_tests
from vasyuki.referee.errors import UnreadableInput, VasyukiError


class Exam:
    """An exam is a set's tests, with the appeals `granted` to all. A set with no true score is refused."""

    def __init__(self, path: Path, encoding: str | None = None, granted: Collection[str] = ()) -> None:
        appeals.check_names(granted)
        self.granted = sorted(set(granted), key=appeals.NAMES.index)
        self.test_set = load_tests(path)
        if self.test_set.unscorable:
            raise self.test_set.unscorable
        if missing := self.test_set.missing:
            raise VasyukiError(Refusal.MISSING_TESTS, count=len(missing), test=missing[0])

        self.rewritten: list[str] = []
        """Solutions get these tests rewritten, since the statement has them read only exact notation."""
        self.cases = [self._case(test, path, encoding) for test in self.test_set.tests]
        self.scheme = Scheme.of(self.test_set, [case.game for case in self.cases])
        self.identity = digest([(case.text, case.expected) for case in self.cases], self.scheme)

        russian = [test.input for test in self.test_set.tests if not test.input.isascii()]
        self.system_encoding = None
        """The set's contest system, if it has one, would give the tests in this encoding."""
        if russian and self.test_set.system:
            name = encoding or detect_encoding(max(russian, key=len))
            self.system_encoding = codecs.lookup(name).name.removesuffix("-sig") if name else None

    def _case(self, test: StoredTest, path: Path, encoding: str | None) -> Case:
        try:
            text, game, inexactness = read_test(test.input, encoding)
        except UnreadableInput as error:
            raise VasyukiError(Refusal.UNREADABLE_TEST, test=test.path, error=error, tests=path) from None
        if inexactness:
            text = str(game)
            self.rewritten.append(test.path)
        expected = _expected(game, test.answer)
        if expected is None:
            raise VasyukiError(Refusal.WRONG_STORED_ANSWER, test=test.path, tests=path)
        return Case(game, text, expected)


def _expected(game: Game, stored: bytes | None) -> str | None:
    """Return the output that a test expects: the referee's, or a rival's if that is stored, or else None."""
    official = referee_verdict(game).output
    if stored is None or same_output(official, stored):
        return official
    rivals = differing_outputs(game, RIVALS).values()
    return next((output for output in rivals if output and same_output(output, stored)), None)
