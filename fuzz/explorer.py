"""The search: sweep a position's neighbours through both judges, and go on by the rarest legal move."""

from random import Random

from fuzz.comparison import Cause, Cursor, Judges
from fuzz.coverage import Coverage
from fuzz.neighbours import neighbours
from fuzz.sequels import with_sequel
from fuzz.situations import Observer, situation
from fuzz.steering import Outing, opening
from fuzz.trail import LONGEST, Game, deciding_ply
from oracle.notation import read_record

_SWEEPS = 5
"""Positions swept in one outing: enough to repay the cost of getting there."""


class Explorer:
    def __init__(self, judges: Judges, coverage: Coverage) -> None:
        self._judges = judges
        self.coverage = coverage

    def explore(self, outing: Outing) -> None:
        chance = Random(str(outing))
        trail = opening(outing, self.coverage, chance)
        cursor = self._follow(tuple(trail.words)) if trail else None
        if cursor is None:
            return
        for _ in range(_SWEEPS):
            if len(cursor.trail.words) >= LONGEST:
                return
            word = self._sweep(cursor, chance)
            if word is None:
                return
            if not (cursor.advance(word) and cursor.boards_agree()):
                self._confirm(tuple(cursor.trail.words))
                return

    def replay(self, game: Game) -> None:
        """Compare a stored game, and keep it for the situations of its deciding move."""
        if not self.compare(game) or not game:
            return
        ply = deciding_ply(game)
        cursor = self._follow(game[:ply])
        rules = cursor.attempt(game[ply]) if cursor else None
        if cursor is None or rules is None or isinstance(rules, Cause):
            return
        self.coverage.verdicts[rules[0] if rules else 0] += 1
        games, trail = self.coverage.games, cursor.trail
        for trait in Observer(trail).traits(read_record(game[ply]), rules):
            name = situation(trail.board.turn, trait)
            self.coverage.seen[name] += 1
            games[name] = min(games.get(name, game), game, key=len)

    def compare(self, game: Game) -> bool:
        """Put the game's text through both `judge` functions; True if they agree."""
        coverage = self.coverage
        coverage.whole_games += 1
        if self._judges.agreed(game):
            return True
        # Finding the first difference takes several more comparisons, which a known cause is not worth.
        cause = self._judges.cause(game[: deciding_ply(game) + 1])
        if cause not in coverage.examples:
            game = self._judges.first_difference(game)
            cause = self._judges.cause(game)
        self._record(cause, game)
        return False

    def _follow(self, legal_game: Game) -> Cursor | None:
        cursor = Cursor(self._judges)
        if all(map(cursor.advance, legal_game)) and cursor.boards_agree():
            return cursor
        self._confirm(legal_game)
        return None

    def _sweep(self, cursor: Cursor, chance: Random) -> str | None:
        """Compare every neighbour of the position. Return the legal one whose situation is the rarest."""
        trail, coverage = cursor.trail, self.coverage
        seen, games, verdicts = coverage.seen, coverage.games, coverage.verdicts
        observer, colour = Observer(trail), trail.board.turn
        # A kept game gives way only to a much shorter one, since each change costs a comparison as text.
        too_long = (len(trail.words) + 6) * 5 // 4
        legal, violations = [], []
        for word in neighbours(trail.board, chance):
            rules = cursor.attempt(word)
            if isinstance(rules, Cause):
                self._suspect(rules, (*trail.words, word))
                continue
            verdicts[rules[0] if rules else 0] += 1
            rarity, wanted = 1e9, []
            for trait in observer.traits(read_record(word), rules):
                name = situation(colour, trait)
                count = seen[name] = seen[name] + 1
                rarity = min(rarity, count)
                if name not in games or len(games[name]) > too_long:
                    wanted.append(name)
            if rules:
                violations.append(word)
            else:
                legal.append((rarity * (chance.random() + 0.2), word))
            if wanted:
                game = (*trail.words, word)
                if rules and chance.random() < 0.5:
                    game = with_sequel(trail, word, chance, second_fault=chance.random() < 0.5)
                self.compare(game)
                games.update(dict.fromkeys(wanted, game))

        # The longer the game, the dearer its text is to judge.
        if violations and chance.random() * len(trail.words) < 15:
            self.compare(with_sequel(trail, chance.choice(violations), chance, chance.random() < 0.5))
        return min(legal)[1] if legal else None

    def _suspect(self, cause: Cause, game: Game) -> None:
        """A common bug differs on thousands of records, and one of them as text is enough."""
        if cause in self.coverage.examples:
            self._record(cause, game)
        else:
            self._confirm(game)

    def _confirm(self, game: Game) -> None:
        if self.compare(game):
            self._record(Cause("a move judged alone, though not in the whole game"), game)

    def _record(self, cause: Cause | None, game: Game) -> None:
        cause = cause or Cause("a game on which a judge changes its answer")
        self.coverage.disagreements[cause] += 1
        self.coverage.examples.setdefault(cause, game)
