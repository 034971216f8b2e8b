"""Games that test a solution on the situations, the strongest first.

A game can try hundreds of legal moves but only one illegal move. So each violation gets a short game of its
own, and the legal situations of one theme are packed into a long one.

Take the theme of checks. A game is played to the first missing situation, say a check by a pawn.
The game then goes on from where it stands into each other missing situation of the theme, as far as the
planner can get there. Four rounds of that are followed by one of optional situations, which cost no test.
Whatever is still missing starts the theme's second game.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

import chess

from fuzz.referee.classifier import REQUIRED, STAGEABLE, situations_of
from fuzz.referee.marks import EndsGame
from fuzz.referee.records import LegalGame, with_continuation
from fuzz.referee.writing import record_in, staged
from fuzz.search.planner import play_out
from fuzz.search.staging import act_out, by_turns, draw_script
from fuzz.situations.family import Illegal, Legal, Need, Situation, Theme
from fuzz.situations.script import Script
from fuzz.situations.wings import SHORT, Wing
from oracle.game import Game
from oracle.notation import MATE, Record

_TRIES = {Need.EACH_COLOUR: 300, Need.ONE_COLOUR: 300, Need.OPTIONAL: 12}
"""A situation gets this many tries from the initial position. The hardest required ones need about twenty."""

_SCRIPTS = 12
"""Each try draws this many scripts, and plays out the quickest."""

_ROUNDS = 4
_MOST_EXTRAS = 60

_BY_THEME: dict[Theme, list[Situation]] = {
    theme: [situation for situation in STAGEABLE if situation.theme == theme] for theme in Legal
}

_SAME_VALUE = 10
"""Two members of a family count as this many times more alike for each value that they share."""

_CONTINUED = 0.25
"""The game goes on after this share of the violations."""


@dataclass(frozen=True)
class SuiteGame:
    game: Game
    theme: Theme
    situations: frozenset[Situation] = frozenset()
    """These are the situations of its violation, or of all its moves if it is legal."""


class Suite:
    """A suite draws only from `random.Random` and counts tries, not seconds, so a seed repeats anywhere.

    Where a method takes `exactly`, that means that the other colour may not stand in for a wanted situation.
    """

    def __init__(self, seed: int, held: Iterable[Situation] = (), candidates: int = 1) -> None:
        """`candidates` games are made for each required violation, and the one that tests most is kept."""
        self._candidates = candidates
        self.held = set(held)
        self._rng = Random(seed)

    def required(self) -> Iterator[SuiteGame]:
        """Yield games for the required situations that no game has yet."""
        legal_games = self._legal_games(REQUIRED, exactly=False)
        yield from islice(legal_games, len(Legal))
        yield from self._violations(REQUIRED, exactly=False)
        yield from legal_games

    def optional_legal_games(self) -> Iterator[SuiteGame]:
        return self._legal_games(self._rng.sample(STAGEABLE, len(STAGEABLE)), exactly=True)

    def optional_violations(self) -> Iterator[SuiteGame]:
        return self._violations(self._rng.sample(STAGEABLE, len(STAGEABLE)), exactly=True)

    def second_violations(self) -> Iterator[SuiteGame]:
        """Yield a wrong sign by each side, followed by a violation that must not be reported in its place."""
        for colour in chess.COLORS:
            wrong_signs = [
                situation
                for situation in STAGEABLE
                if situation.theme == Illegal.CAPTURE_MARK
                and situation.is_required
                and situation.colour == colour
            ]
            start, record = next(self._stagings(self._rng.choice(wrong_signs), exactly=True))
            # Whatever has happened, no pawn can move to the square that it stands on.
            game = start.then(record, Record(chess.PAWN, record.source, record.source))
            yield SuiteGame(game, Illegal.PRIORITY)

    def _missing(self, wanted: Iterable[Situation], exactly: bool) -> Iterator[Situation]:
        """Look at each situation only when its turn comes, since a game may have some of the later ones."""
        for situation in wanted:
            if not (situation in self.held if exactly else situation.is_met_by(self.held)):
                yield situation

    def _with_colour(self, situation: Situation, exactly: bool) -> Situation:
        """Choose the colour, if either will do."""
        if exactly or situation.need == Need.EACH_COLOUR:
            return situation
        sides = [situation, situation.twin]
        # In a legal game the choice is left to chance, since what one side cannot reach the other often can.
        if isinstance(situation.theme, Legal):
            return self._rng.choice(sides)
        # Contestants copy their code for the other colour, so like violations take turns.
        return min(sides, key=lambda side: self._likeness_to_held(side) + self._rng.random())

    def _likeness_to_held(self, situation: Situation) -> int:
        likeness = 0
        for relative in situation.family.by_colour[situation.colour].values():
            if relative in self.held:
                shared = sum(
                    one == other for one, other in zip(relative.values, situation.values, strict=True)
                )
                likeness += _SAME_VALUE**shared
        return likeness

    # Violations

    def _violations(self, wanted: Sequence[Situation], exactly: bool) -> Iterator[SuiteGame]:
        illegal = [situation for situation in wanted if isinstance(situation.theme, Illegal)]
        violations = by_turns(situation for situation in illegal if situation.is_required)
        violations += by_turns(situation for situation in illegal if not situation.is_required)
        # Any violation is on some move, so most situations about its number need no game of their own.
        violations.sort(
            key=lambda situation: (not situation.is_required, situation.theme == Illegal.MOVE_NUMBER)
        )
        for situation in self._missing(violations, exactly):
            if game := self._violation(situation, exactly):
                yield game

    def _stagings(self, situation: Situation, exactly: bool) -> Iterator[tuple[LegalGame, Record]]:
        first = self._with_colour(situation, exactly)
        # The other side's turn comes only if this one cannot get there.
        sides = [first] if exactly or situation.need == Need.EACH_COLOUR else [first, first.twin]
        for side in sides:
            for _ in range(_TRIES[situation.need] // len(sides)):
                if staging := staged(side, self._rng, _SCRIPTS):
                    yield staging

    def _violation(self, situation: Situation, exactly: bool) -> SuiteGame | None:
        def merit(staging: tuple[LegalGame, Record]) -> tuple[int, int]:
            new = self._missing(situations_of(*staging), exactly)
            return sum(found.is_required for found in new), -len(staging[0].records)

        candidates = list(islice(self._stagings(situation, exactly), 1 if exactly else self._candidates))
        if not candidates:
            return None
        start, record = max(reversed(candidates), key=merit)
        game, situations = start.then(record), frozenset(situations_of(start, record))
        if record.mark != MATE and self._rng.random() < _CONTINUED:
            game = with_continuation(start, record, self._rng, second_fault=False)
        self.held |= situations
        return SuiteGame(game, situation.theme, situations)

    # Legal games

    def _legal_games(self, wanted: Sequence[Situation], exactly: bool) -> Iterator[SuiteGame]:
        """Yield a game for each theme, then a second for each theme that needs one, and so on."""
        themes = [[situation for situation in wanted if situation.theme == theme] for theme in Legal]
        queue = [(themed, self._missing(themed, exactly)) for themed in themes]
        for themed, missing in queue:
            if first := next(missing, None):
                if game := self._packed(first, themed, exactly):
                    yield game
                queue.append((themed, missing))

    def _packed(self, first: Situation, wanted: Sequence[Situation], exactly: bool) -> SuiteGame | None:
        """Return one legal game with the first situation, and with as many more of its theme as
        will go in."""
        found = set[Situation]()

        def play_into(game: LegalGame, situation: Situation) -> bool:
            new = self._play_into(game, situation, list(self._missing(wanted, exactly)))
            found.update(new)
            # A situation of another theme is not counted, so that one bug costs only that theme's point.
            self.held.update(added for added in new if added.theme == first.theme)
            return bool(new)

        game = LegalGame()
        if not any(play_into(game, self._with_colour(first, exactly)) for _ in range(_TRIES[first.need])):
            return None

        optional = [situation for situation in _BY_THEME[first.theme] if situation not in self.held]
        extras = self._rng.sample(optional, min(len(optional), _MOST_EXTRAS))
        for situations, is_exact in [(wanted, exactly)] * _ROUNDS + [(extras, True)]:
            for situation in self._missing(situations, is_exact):
                if game.records[-1].mark != MATE and not isinstance(situation.family, EndsGame):
                    play_into(game, self._with_colour(situation, is_exact))
        return SuiteGame(game.then(), first.theme, frozenset(found))

    def _play_into(self, game: LegalGame, situation: Situation, missing: list[Situation]) -> set[Situation]:
        """Make one try, and return the situations of all the moves that it added."""
        length = len(game.records)
        script = draw_script(situation, game.board, self._rng, _SCRIPTS)
        if script and script.last.is_castling and not isinstance(situation.family, EndsGame):
            script = self._before_castling(game, script, situation, missing)
        last = act_out(game, script, situation, self._rng, record_in)
        records = [*game.records[length:], last] if last else []
        game.take_back_to(length)
        found = set()
        for record in records:
            found.update(situations_of(game, record))
            game.play(record)
        return found

    def _before_castling(
        self, game: LegalGame, script: Script, situation: Situation, missing: list[Situation]
    ) -> Script | None:
        """Prepare all the side's missing situations on that wing, since it can castle only once in a game.

        Return what is left of the script, or None if the side has lost the right to castle.
        """
        colour, board = situation.colour, game.board

        def may_castle() -> bool:
            if Wing.of(script.last) == SHORT:
                return board.has_kingside_castling_rights(colour)
            return board.has_queenside_castling_rights(colour)

        if not may_castle():
            return None
        for other in _BY_THEME[situation.theme]:
            is_wanted = other.colour == colour and (other is situation or other.is_met_by(missing))
            if not is_wanted or isinstance(other.family, EndsGame):
                continue
            length = len(game.records)
            for _ in range(_ROUNDS):
                preparation = draw_script(other, board, self._rng, _SCRIPTS)
                if preparation is None or not preparation.last.is_castling:
                    break
                if play_out(game, preparation.steps, colour, self._rng) and may_castle():
                    break
                game.take_back_to(length)
        return Script([script.placement], script.last)
