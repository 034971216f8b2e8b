"""The search: compare the subject on a position's records, and go on by the rarest legal move."""

import math
from random import Random

from fuzz.generation.continuations import with_continuation
from fuzz.referee.classifier import Classifier
from fuzz.referee.near_misses import records_to_try
from fuzz.referee.records import LegalGame, deciding_move
from fuzz.search.coverage import Coverage
from fuzz.search.steering import Steering
from fuzz.subjects.causes import Cause
from fuzz.subjects.subject import Cursor, Subject
from oracle import Oracle
from oracle.game import MOST_PLIES, Game
from oracle.notation import MATE, Record

_SWEEPS = 10
"""Positions swept after one start: enough to repay the cost of getting there."""

_KEPT_AS_TEXT = 0.25
"""The share of kept games that are compared as text at once. The next run replays them all."""

_PLIES_AS_TEXT = 5
"""Compared as text after a sweep, on average: a longer game is dearer, and so is taken less often."""


class Search:
    """It draws only from `random.Random`, so a seed repeats on any machine."""

    def __init__(self, subject: Subject, coverage: Coverage, seed: int) -> None:
        self._subject = subject
        self.coverage = coverage
        self._rng = Random(seed)
        self._steering = Steering(coverage, self._rng)

    def step(self) -> None:
        if start := self._steering.next_start():
            self.sweep_from(start[0].records, start[1], _SWEEPS)

    def sweep_from(self, ahead: list[Record], wanted: list[Record], sweeps: int) -> None:
        """After the legal records ahead. The first sweep includes the wanted ones."""
        cursor = self._subject.cursor()
        for _ in range(sweeps):
            if len(cursor.game.records) + len(ahead) >= MOST_PLIES:
                return
            if not cursor.advance(ahead):
                self._confirm(cursor.game.then())
                return
            ahead = self._sweep(cursor, wanted + records_to_try(cursor.game.board, self._rng))
            wanted = []
            if not ahead:
                return

    def replay(self, game: Game) -> None:
        """Compare a whole game, and keep it for the situations of its deciding move."""
        coverage = self.coverage
        is_right = self.compare(game)
        if game:
            start, record = deciding_move(game)
            rules = Oracle().broken_rules(start.board, record)
            coverage.verdicts[rules[0] if rules else 0] += is_right
            for situation in Classifier(start).situations(record, rules):
                coverage.seen[situation] += 1
                coverage.games[situation] = min(coverage.games.get(situation, game), game, key=len)

    def compare(self, game: Game) -> bool:
        """Whether the subject gets the whole game right."""
        differences, asked = self._subject.examine(game)
        self.coverage.whole_games["search"] += asked
        for each in differences:
            self.coverage.note(each)
        return not differences

    def _sweep(self, cursor: Cursor, records: list[Record]) -> list[Record]:
        """Compare the records. Return the legal one whose situation is the rarest, if any is legal."""
        game, rng = cursor.game, self._rng
        seen, games, verdicts = self.coverage.seen, self.coverage.games, self.coverage.verdicts
        classify = Classifier(game).situations
        # A kept game gives way only to a much shorter one, since each change rewrites a file.
        too_long = (len(game.records) + 6) * 3 // 2
        legal, violations = [], []
        for record, rules in zip(records, cursor.sweep(records), strict=True):
            if not isinstance(rules, tuple):
                self._suspect(rules, game.then(record))
                continue
            verdicts[rules[0] if rules else 0] += 1
            rarity, wanted = math.inf, []
            for situation in classify(record, rules):
                count = seen[situation] = seen[situation] + 1
                if count < rarity:
                    rarity = count
                if count == 1 or len(games.get(situation, ())) > too_long:
                    wanted.append(situation)
            if rules:
                violations.append(record)
            else:
                # Some noise, or every visit to a position would leave it by the same move.
                legal.append((rarity * rng.uniform(0.2, 1.2), record))
            if wanted:
                kept = self._continued(game, record) if rules and rng.getrandbits(1) else game.then(record)
                if self._subject.sees_records and rng.random() < _KEPT_AS_TEXT:
                    self.compare(kept)
                games.update(dict.fromkeys(wanted, kept))

        onward = [min(legal, key=lambda each: each[0])[1]] if legal else []
        if not self._subject.sees_records:
            self.compare(game.then(*onward))
        elif violations and rng.random() * len(game.records) < _PLIES_AS_TEXT:
            self.compare(self._continued(game, rng.choice(violations)))
        return onward

    def _continued(self, game: LegalGame, record: Record) -> Game:
        if record.mark == MATE:
            return game.then(record)
        return with_continuation(game, record, self._rng, second_fault=bool(self._rng.getrandbits(1)))

    def _suspect(self, cause: Cause, game: Game) -> None:
        """A common bug differs on thousands of records, and few of them need be confirmed as text."""
        known = self.coverage.examples.get(cause)
        if known and len(known.game) <= len(game):
            self.coverage.differences[cause] += 1
        else:
            self._confirm(game)

    def _confirm(self, game: Game) -> None:
        if self.compare(game):
            self.coverage.note(self._subject.unconfirmed(game))
