"""The audit of a test set. It changes nothing."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from fuzz.search.situations import situations_in
from fuzz.search.situations.family import Situation
from fuzz.subjects.referee import Judges
from oracle.game import Game
from oracle.variants.mistakes import MISTAKES
from oracle.variants.rivals import RIVALS, Rival
from oracle.variants.survey import differing_outputs
from oracle.variants.variant import Variant
from vasyuki.authoring.audit import findings
from vasyuki.authoring.audit.repairs import StoredAnswer
from vasyuki.authoring.game_files import exact_game
from vasyuki.authoring.scoring import row_of
from vasyuki.contest.comparing import same_output
from vasyuki.contest.decoding import decode_game, detect_encoding, shown
from vasyuki.contest.testsets.loading import StoredTest, load_tests
from vasyuki.referee.errors import UnreadableInput
from vasyuki.referee.reading import read_game

_SHORT_TESTS = {
    1: "Сf1-c4",
    2: "e2-e4 e7-e5 Фd1-h5 f7-f6",
    3: "Кg1-f3 a7-a6 g2-g3 a6-a5 Сf1-g2 a5-a4 Лh1-g1 h7-h6 Лg1-h1 h6-h5 0-0",
    4: "a2-a4 b7-b5 a4:b5 Сc8-b7 b5-b6 h7-h6 b6:a7 h6-h5 a7:b8",
    5: "e2-e4 d7-d5 e4-d5",
    6: "e2-e4 f7-f6 Фd1-h5",
    7: "Кg1:f3",
    8: "e2-e4+",
}


class Audit:
    """Examines the tests one by one, and remembers what they cover together."""

    def __init__(self, path: Path, encoding: str | None = None, judges: Judges | None = None) -> None:
        self.test_set = load_tests(path)
        self.flawed: list[findings.FlawedTest] = []
        self.caught: set[Variant] = set()
        self.held: set[Situation] = set()
        self.rows: Counter[str] = Counter()
        self.resting_on_rulings = 0
        """Tests that would be disputed, but for what the set announces."""
        self._announced = [rival for rival in RIVALS if self.test_set.announces(rival.announcement)]
        self._encoding = encoding
        self._judges = judges or Judges()
        self._rules: set[int] = set()
        self._first_with: dict[Game, str] = {}

    def run(self, show: Callable[[float], None] = lambda share: None) -> "Audit":
        unscored = {test.name for test in self.test_set.unscored}
        encodings = (
            {} if self._encoding else {test.name: _encoding_of(test.input) for test in self.test_set.tests}
        )
        usual = Counter(filter(None, encodings.values())).most_common(1)
        for index, test in enumerate(self.test_set.tests):
            show(index / len(self.test_set.tests))
            try:
                text = decode_game(test.input, self._encoding)
                flaws = list(self._flaws(test, text, is_scored=test.name not in unscored))
                if (encoding := encodings.get(test.name)) and encoding != usual[0][0]:
                    flaws.append(findings.OtherEncoding(encoding, usual[0][0]))
            except UnreadableInput as error:
                text, flaws = shown(test.input), [findings.BadNotation(error, is_readable=False)]
            self.flawed += [findings.FlawedTest(test.path, text, flaw) for flaw in flaws]
        return self

    def untested_messages(self) -> dict[int, Game]:
        """Each with a short test."""
        return {
            rule: Game.of_words(moves.split())
            for rule, moves in _SHORT_TESTS.items()
            if rule not in self._rules
        }

    def _flaws(self, test: StoredTest, text: str, is_scored: bool) -> Iterator[findings.Flaw]:
        game = exact_game(text)
        try:
            read_game(text, strict=True)
        except UnreadableInput as error:
            yield findings.BadNotation(error, is_readable=True)
        if (first := self._first_with.setdefault(game, test.path)) != test.path:
            yield findings.Duplicate(first)

        answer = self._judges.agreed(game)
        if answer is None:
            yield from filter(None, [self._judges.first_difference(game)])
            return
        is_wrong = test.answer is not None and not same_output(answer.output, test.answer)
        # A mistake that is already caught matters only as the possible source of a wrong answer.
        mistakes = [each for each in MISTAKES if is_wrong or each not in self.caught]
        outputs = differing_outputs(game, (*RIVALS, *mistakes))
        self.rows[row_of(game)] += 1
        if is_scored:
            self._rules.add(answer.rules[0] if answer.rules else 0)
            self.caught.update(each for each in outputs if not isinstance(each, Rival))
            self.held |= situations_in(game)
        else:
            yield findings.Ungrouped(row_of(game))

        if test.answer is None:
            yield findings.MissingAnswer(answer.output)
        elif is_wrong:
            stored = StoredAnswer.of(game, answer.output, test.answer, self._encoding)
            variants = [each for each, output in outputs.items() if same_output(output, stored.data)]
            yield findings.WrongAnswer(game, answer.output, stored, variants)

        rivals = [each for each in outputs if isinstance(each, Rival)]
        if readings := {each: outputs[each] for each in rivals if each not in self._announced}:
            yield findings.Disputed(game, answer.output, readings)
        else:
            self.resting_on_rulings += bool(rivals)


def _encoding_of(data: bytes) -> str | None:
    """None for plain ASCII, which suits any set."""
    return None if data.isascii() else detect_encoding(data)
