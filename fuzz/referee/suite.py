"""Games that hold a solution to the situations, the strongest first.

A game can try hundreds of legal moves but only one illegal move. So each violation gets a short game of
its own, and the legal situations of one theme are packed into a long one.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import eq
from random import Random

import chess

from fuzz.generation.continuations import with_continuation
from fuzz.generation.scenes.planner import stage
from fuzz.generation.scenes.script import Script
from fuzz.referee.classifier import REQUIRED, STAGEABLE, situations_of
from fuzz.referee.records import LegalGame
from fuzz.search.situations.marks import GAME_ENDS
from fuzz.search.staging import act_out, draw_script, staged
from fuzz.situations.family import Illegal, Legal, Need, Situation, Theme
from oracle.game import Game
from oracle.notation import MATE, SHORT, Record

_ATTEMPTS = {Need.EACH_COLOUR: 300, Need.ONE_COLOUR: 300, Need.OPTIONAL: 12}
"""At a situation, from the initial position. The hardest required ones succeed once in about twenty."""


_SCRIPTS = 12
"""Drawn for each attempt, to act out the quickest."""

_ROUNDS = 4
"""Of attempts at the missing situations within one legal game."""

_EXTRAS = 60
"""Further situations of its theme that a legal game attempts, since they cost no test."""

_BY_THEME: dict[Theme, list[Situation]] = {
    theme: [each for each in STAGEABLE if each.theme == theme] for theme in Legal
}

_SAME_VALUE = 10
"""How much more alike two members of a family count for each value that they share."""

_CONTINUED = 0.25
"""The share of violations after which the game goes on."""


@dataclass(frozen=True)
class SuiteGame:
    game: Game
    theme: Theme
    situations: frozenset[Situation] = frozenset()
    """Of its violation, or of its legal moves."""


class Suite:
    """It draws only from `random.Random` and counts attempts, not seconds, so a seed repeats anywhere."""

    def __init__(self, seed: int, held: Iterable[Situation] = (), candidates: int = 1) -> None:
        """Of so many games for a required violation, the one that holds most else is kept."""
        self._candidates = candidates
        self.held = set(held)
        self._rng = Random(seed)

    def required(self) -> Iterator[SuiteGame]:
        """Games for the required situations that are not yet held."""
        legal_games = self._legal_games(REQUIRED, exactly=False)
        yield from islice(legal_games, len(Legal))
        yield from self._violations(REQUIRED, exactly=False)
        yield from legal_games

    def optional_legal_games(self) -> Iterator[SuiteGame]:
        return self._legal_games(self._rng.sample(STAGEABLE, len(STAGEABLE)), exactly=True)

    def optional_violations(self) -> Iterator[SuiteGame]:
        return self._violations(self._rng.sample(STAGEABLE, len(STAGEABLE)), exactly=True)

    def second_violations(self) -> Iterator[SuiteGame]:
        """A wrong mark by each side, and a later violation that must not be reported in its place."""
        marks = [
            each for each in STAGEABLE if each.theme == Illegal.CAPTURE_MARK and each.need < Need.OPTIONAL
        ]
        for colour in chess.COLORS:
            situation = self._rng.choice([each for each in marks if each.colour == colour])
            start, record = next(self._stagings(situation, exactly=True))
            # Whatever has happened, no pawn can stay where it is.
            game = start.then(record, Record(chess.PAWN, record.source, record.source))
            yield SuiteGame(game, Illegal.PRIORITY)

    def _legal_games(self, wanted: Sequence[Situation], exactly: bool) -> Iterator[SuiteGame]:
        """With `exactly`, the other colour's situation does not stand in for a wanted one."""
        themes = [[each for each in wanted if each.theme == theme] for theme in Legal]
        queues = [(themed, self._missing(themed, exactly)) for themed in themes]
        # A game for each theme, then a second for each that needs one, and so on.
        for themed, missing in queues:
            if situation := next(missing, None):
                yield from self._packed(situation, themed, exactly)
                queues.append((themed, missing))

    def _violations(self, wanted: Sequence[Situation], exactly: bool) -> Iterator[SuiteGame]:
        violations = [each for each in wanted if isinstance(each.theme, Illegal)]
        # Any violation is on some move, so most of those situations need no game of their own.
        ordered = by_turns(violations, lambda each: (each.family, each.need < Need.OPTIONAL))
        ordered.sort(key=lambda each: (each.need >= Need.OPTIONAL, each.theme == Illegal.MOVE_NUMBER))
        for situation in self._missing(ordered, exactly):
            yield from self._violation(situation, exactly)

    def _missing(self, wanted: Iterable[Situation], exactly: bool) -> Iterator[Situation]:
        """Lazily, since each game may hold some of the later ones."""
        return (each for each in wanted if not (each in self.held if exactly else each.is_met_by(self.held)))

    def _either(self, situation: Situation, exactly: bool) -> Situation:
        """With its colour chosen, if either will do."""
        if exactly or situation.need == Need.EACH_COLOUR:
            return situation

        def held_alike(each: Situation) -> float:
            held = [trait[each.colour] for trait in each.family.members if trait[each.colour] in self.held]
            return (
                sum(_SAME_VALUE ** sum(map(eq, one.values, each.values)) for one in held) + self._rng.random()
            )

        # Contestants copy their code for the other colour, so like violations take turns. In a legal game
        # it is chance, since what one side cannot reach the other often can.
        sides = [situation, situation.twin]
        return self._rng.choice(sides) if isinstance(situation.theme, Legal) else min(sides, key=held_alike)

    def _stagings(self, situation: Situation, exactly: bool) -> Iterator[tuple[LegalGame, Record]]:
        first = self._either(situation, exactly)
        # The other side's turn comes only if this one cannot get there.
        sides = [first] if exactly or situation.need == Need.EACH_COLOUR else [first, first.twin]
        attempts = (each for each in sides for _ in range(_ATTEMPTS[situation.need] // len(sides)))
        return filter(None, (staged(each, self._rng, _SCRIPTS) for each in attempts))

    def _violation(self, situation: Situation, exactly: bool) -> Iterator[SuiteGame]:
        def merit(staging: tuple[LegalGame, Record]) -> tuple[int, int]:
            new = self._missing(situations_of(*staging), exactly)
            return sum(each.need < Need.OPTIONAL for each in new), -len(staging[0].records)

        stagings = islice(self._stagings(situation, exactly), 1 if exactly else self._candidates)
        for start, record in sorted(stagings, key=merit)[-1:]:
            game, situations = start.then(record), frozenset(situations_of(start, record))
            if record.mark != MATE and self._rng.random() < _CONTINUED:
                game = with_continuation(start, record, self._rng, second_fault=False)
            self.held |= situations
            yield SuiteGame(game, situation.theme, situations)

    def _packed(self, first: Situation, wanted: Sequence[Situation], exactly: bool) -> Iterator[SuiteGame]:
        """One legal game with the first situation, and as many more of its theme as will go in."""
        missing = list(self._missing(wanted, exactly))
        starts = (self._start(self._either(first, exactly), missing) for _ in range(_ATTEMPTS[first.need]))
        start = next(filter(None, starts), None)
        if start is None:
            return
        game, found = start
        self.held.update(each for each in found if each.theme == first.theme)

        extras = [each for each in _BY_THEME[first.theme] if each not in self.held]
        rounds = [(wanted, exactly)] * _ROUNDS + [(self._rng.sample(extras, min(len(extras), _EXTRAS)), True)]
        for situations, strictly in rounds:
            for each in self._missing(situations, strictly):
                if game.records[-1].mark != MATE and each.family not in GAME_ENDS:
                    new = self._play_into(
                        game, self._either(each, strictly), list(self._missing(wanted, exactly))
                    )
                    self.held.update(each for each in new if each.theme == first.theme)
                    found |= new
        yield SuiteGame(game.then(), first.theme, frozenset(found))

    def _start(
        self, situation: Situation, missing: list[Situation]
    ) -> tuple[LegalGame, set[Situation]] | None:
        found = self._play_into(game := LegalGame(), situation, missing)
        return (game, found) if found else None

    def _play_into(self, game: LegalGame, situation: Situation, missing: list[Situation]) -> set[Situation]:
        """One attempt. Returns the situations of all the moves that it added, or none."""
        plies, found = len(game.records), set[Situation]()
        script = draw_script(situation, game.board, self._rng, _SCRIPTS)
        if script and script.last.castling and situation.family not in GAME_ENDS:
            script = self._after_twins(game, script, situation, missing)
        last = script and act_out(game, script, situation, self._rng)
        records = [*game.records[plies:], last] if last else []
        game.take_back_to(plies)
        for record in records:
            found.update(situations_of(game, record))
            game.play(record)
        return found

    def _after_twins(
        self, game: LegalGame, script: Script, situation: Situation, missing: list[Situation]
    ) -> Script | None:
        """A side castles once in a game, so the scenes of its other missing situations are played first."""
        colour, board = situation.colour, game.board
        right = (
            board.has_kingside_castling_rights
            if script.last.castling == SHORT
            else board.has_queenside_castling_rights
        )
        for each in _BY_THEME[situation.theme] if right(colour) else ():
            if (
                each.colour == colour
                and (each is situation or each.is_met_by(missing))
                and each.family not in GAME_ENDS
            ):
                plies = len(game.records)
                for _ in range(_ROUNDS):
                    twin = draw_script(each, board, self._rng, _SCRIPTS)
                    if (
                        not twin
                        or not twin.last.castling
                        or (stage(game, twin.steps, colour, self._rng) and right(colour))
                    ):
                        break
                    game.take_back_to(plies)
        return Script([script.placement], script.last) if right(colour) else None


def by_turns(situations: Sequence[Situation], kind: Callable[[Situation], object]) -> list[Situation]:
    """One of each kind, then a second of each, and so on: the first tells most that is new."""
    taken: Counter[object] = Counter()
    turns = {}
    for each in situations:
        turns[each] = taken[kind(each)]
        taken[kind(each)] += 1
    return sorted(situations, key=turns.__getitem__)
