"""Games that could be tests, found by the campaign's own search."""

from dataclasses import dataclass
from itertools import pairwise
from random import Random

from fuzz.generation.continuations import with_continuation
from fuzz.generation.legal_game import LegalGame, deciding_ply, legal_start
from fuzz.generation.random_play import play_randomly, random_move
from fuzz.search.situations import situations_of
from fuzz.search.situations.family import Situation
from fuzz.subjects.referee import Judges
from oracle.game import MOST_PLIES, Game
from oracle.variants.variant import Variant
from vasyuki.authoring.refusals import Refusal
from vasyuki.authoring.scoring import LEGAL, group_of
from vasyuki.authoring.solutions.diagnosis import Survey
from vasyuki.referee.errors import VasyukiError

# The shares of violations that end their test, and of the others that a second fault follows.
_BARE, _SECOND_FAULTS = 0.4, 0.3


@dataclass(frozen=True)
class Candidate:
    game: Game
    group: str
    deciding_ply: int
    situations: frozenset[Situation]
    """Those of every move up to the deciding one, since a test checks them all."""
    caught: frozenset[Variant]
    disputed: bool

    @classmethod
    def of(cls, game: Game) -> "Candidate":
        survey, ply, start = Survey.of(game), deciding_ply(game), LegalGame()
        situations = situations_of(start, game[0])
        for played, following in pairwise(game[: ply + 1]):
            start.play(played)
            situations += situations_of(start, following)
        return cls(
            game,
            group_of(game),
            ply,
            frozenset(situations),
            frozenset(survey.caught),
            bool(survey.disputed_by),
        )


def confirmed_answer(game: Game) -> str:
    if agreed := Judges().agreed(game):
        return agreed.output
    raise VasyukiError(Refusal.JUDGES_DISAGREE)


def as_test(game: Game, rng: Random) -> Game:
    """The game with true marks before its deciding move, and often more moves after a violation."""
    start = LegalGame()
    for move in legal_start(game[:-1]).board.move_stack:
        start.push(move)
    record = game[len(start.records)]
    bare = start.then(record)
    if group_of(bare) == LEGAL or rng.random() < _BARE:
        return bare
    # A second fault must be one that the analysis counts, or it would hide in a single message's group.
    faulty = with_continuation(start, record, rng, second_fault=True)
    if group_of(faulty) != group_of(bare) and rng.random() < _SECOND_FAULTS:
        return faulty
    return with_continuation(start, record, rng, second_fault=False)


def longest_games(rng: Random) -> list[Game]:
    """Of 200 moves: whole, ending on White's half, and with a fault in the very last record."""
    games: list[Game] = []
    while len(games) < 3:
        game = play_randomly(LegalGame(), MOST_PLIES, random_move, rng).then()
        if len(game) == MOST_PLIES and not game[-1].mark:
            start = game.first(MOST_PLIES - 1)
            games.append([game, start, start.then(game[-1].with_other_mark())][len(games)])
    return games
