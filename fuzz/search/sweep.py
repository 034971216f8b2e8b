"""The search: sweep a position's records through both judges, and go on by the rarest legal move."""

import math
from random import Random

from fuzz.generation.continuations import with_continuation
from fuzz.generation.legal_game import deciding_ply, legal_start
from fuzz.generation.near_misses import records_to_try
from fuzz.search.coverage import Coverage
from fuzz.search.situations import Classifier, situations_of
from fuzz.search.steering import Steering
from fuzz.subjects.causes import Cause, Disagreement, Topic
from fuzz.subjects.referee import Cursor, Judges
from oracle.game import MOST_PLIES, Game
from oracle.notation import Record

_SWEEPS = 5
"""Positions swept after one start: enough to repay the cost of getting there."""

_PLIES_AS_TEXT = 15
"""Compared as text after a sweep, on average: a longer game is dearer, and so is taken less often."""


class Search:
    """It draws only from `random.Random`, so a seed repeats on any machine."""

    def __init__(self, judges: Judges, coverage: Coverage, seed: int) -> None:
        self._judges = judges
        self.coverage = coverage
        self.rng = Random(seed)
        self._steering = Steering(coverage, self.rng)

    def step(self) -> None:
        start, cursor = self._steering.next_start(), Cursor(self._judges)
        if start is None:
            return
        ahead, wanted = start[0].records, start[1]
        for _ in range(_SWEEPS):
            if len(cursor.game.records) + len(ahead) >= MOST_PLIES:
                return
            if not (all(map(cursor.advance, ahead)) and cursor.boards_agree()):
                self._confirm(cursor.game.then())
                return
            ahead, wanted = self._sweep(cursor, wanted + records_to_try(cursor.game.board, self.rng)), []
            if not ahead:
                return

    def replay(self, game: Game) -> None:
        """Compare a stored game, and keep it for the situations of its deciding move."""
        coverage = self.coverage
        if (rule := self.compare(game)) is not None and game:
            start = legal_start(game[:-1])
            coverage.verdicts[rule] += 1
            for situation in situations_of(start, game[len(start.records)]):
                coverage.seen[situation] += 1
                coverage.games[situation] = min(coverage.games.get(situation, game), game, key=len)

    def compare(self, game: Game) -> int | None:
        """Put the game's text through both `judge` functions, and return the rule if they agree."""
        self.coverage.whole_games += 1
        if answer := self._judges.agreed(game):
            return answer.rule
        # Finding the first difference takes several more comparisons, which a known cause is not worth.
        cause = self._judges.cause(game.first(deciding_ply(game) + 1))
        if cause not in self.coverage.examples:
            game = self._judges.first_difference(game)
            cause = self._judges.cause(game)
        self._record(cause or Disagreement(Topic.UNREPEATABLE), game)
        return None

    def _sweep(self, cursor: Cursor, records: list[Record]) -> list[Record]:
        """Compare the records. Return the legal one whose situation is the rarest."""
        game, rng = cursor.game, self.rng
        seen, games, verdicts = self.coverage.seen, self.coverage.games, self.coverage.verdicts
        classifier = Classifier(game)
        # A kept game gives way only to a much shorter one, since each change costs a comparison as text.
        too_long = (len(game.records) + 6) * 5 // 4
        legal, violations = [], []
        for record in records:
            rules = cursor.attempt(record)
            if not isinstance(rules, tuple):
                self._suspect(rules, game.then(record))
                continue
            verdicts[rules[0] if rules else 0] += 1
            rarity, wanted = math.inf, []
            for situation in classifier.situations(record, rules):
                count = seen[situation] = seen[situation] + 1
                rarity = min(rarity, count)
                if situation not in games or len(games[situation]) > too_long:
                    wanted.append(situation)
            if rules:
                violations.append(record)
            else:
                # Some noise, or every visit to a position would leave it by the same move.
                legal.append((rarity * rng.uniform(0.2, 1.2), record))
            if wanted:
                kept = self._continued(cursor, record) if rules and rng.getrandbits(1) else game.then(record)
                self.compare(kept)
                games.update(dict.fromkeys(wanted, kept))

        if violations and rng.random() * len(game.records) < _PLIES_AS_TEXT:
            self.compare(self._continued(cursor, rng.choice(violations)))
        return [min(legal, key=lambda each: each[0])[1]] if legal else []

    def _continued(self, cursor: Cursor, record: Record) -> Game:
        return with_continuation(cursor.game, record, self.rng, second_fault=bool(self.rng.getrandbits(1)))

    def _suspect(self, cause: Cause, game: Game) -> None:
        """A common bug differs on thousands of records, and one of them as text is enough."""
        if cause in self.coverage.examples:
            self._record(cause, game)
        else:
            self._confirm(game)

    def _confirm(self, game: Game) -> None:
        if self.compare(game) is not None:
            self._record(Disagreement(Topic.MOVE_ALONE), game)

    def _record(self, cause: Cause, game: Game) -> None:
        self.coverage.disagreements[cause] += 1
        self.coverage.examples[cause] = min(self.coverage.examples.get(cause, game), game, key=len)
