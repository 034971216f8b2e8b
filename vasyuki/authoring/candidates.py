"""Games that could be tests, found by the campaign's own search."""

from dataclasses import dataclass
from random import Random

from fuzz.comparison import Cause, Cursor, Judges
from fuzz.coverage import Coverage
from fuzz.explorer import Explorer
from fuzz.sequels import with_sequel
from fuzz.situations import Observer, situation
from fuzz.steering import Outing
from fuzz.trail import LONGEST, Game, Trail, deciding_ply
from fuzz.wandering import wander
from oracle.notation import read_record, to_move
from vasyuki.authoring.diagnosis import Survey
from vasyuki.authoring.scoring import LEGAL, group_of
from vasyuki.referee.errors import VasyukiError

_DISAGREEMENT = "the referee and the oracle disagree; run `vasyuki fuzz` to see where"


@dataclass(frozen=True)
class Candidate:
    game: Game
    group: str
    deciding_ply: int
    situations: frozenset[str]
    caught: frozenset[str]
    disputed: bool


class Search:
    """Counts steps, not seconds, and draws only from `random.Random`, so a seed repeats anywhere."""

    def __init__(self, seed: int) -> None:
        self.chance = Random(seed)
        self.coverage = Coverage()
        self._judges = Judges()
        self._explorer = Explorer(self._judges, self.coverage)

    def step(self) -> None:
        self._explorer.explore(Outing.drawn(self.chance))
        if self.coverage.examples:
            raise VasyukiError(_DISAGREEMENT)

    def answer(self, game: Game) -> str:
        """The output, confirmed by both judges."""
        agreed = self._judges.agreed(game)
        if agreed is None:
            raise VasyukiError(_DISAGREEMENT)
        return agreed.output

    def as_test(self, game: Game) -> Game:
        """The game with true marks before its deciding move, and often more moves after a violation."""
        ply = deciding_ply(game)
        trail = Trail()
        for word in game[:ply]:
            trail.push(to_move(trail.board, read_record(word)))
        bare = (*trail.words, game[ply])
        if group_of(bare) == LEGAL or self.chance.random() < 0.4:
            return bare
        # A second fault must be one that the analysis counts, or it would hide in a single message's group.
        faulty = with_sequel(trail, game[ply], self.chance, second_fault=True)
        if group_of(faulty) != group_of(bare) and self.chance.random() < 0.3:
            return faulty
        return with_sequel(trail, game[ply], self.chance, second_fault=False)

    def longest_games(self) -> list[Game]:
        """Of 200 moves: whole, ending on White's half, and with a fault in the very last record."""
        games: list[Game] = []
        while len(games) < 3:
            trail = Trail()
            wander(trail, LONGEST, "uniform", self.chance)
            if len(trail.words) == LONGEST and trail.words[-1][-1] not in "+X":
                *words, last = trail.words
                games.append([(*words, last), tuple(words), (*words, last + "+")][len(games)])
        return games

    def situations(self, game: Game) -> frozenset[str]:
        """Those of every move up to the deciding one, since a test checks them all."""
        cursor = Cursor(self._judges)
        names = []
        for word in game:
            rules = cursor.attempt(word)
            if isinstance(rules, Cause):
                break
            traits = Observer(cursor.trail).traits(read_record(word), rules)
            names += [situation(cursor.trail.board.turn, trait) for trait in traits]
            if rules or not cursor.advance(word):
                break
        return frozenset(names)

    def candidate(self, game: Game) -> Candidate:
        survey = Survey.of(game)
        caught = frozenset(mistake.name for mistake in survey.caught)
        return Candidate(
            game, group_of(game), deciding_ply(game), self.situations(game), caught, bool(survey.disputed_by)
        )
