"""Choosing a set's tests: one for each group, then the strongest, for as many as there is room."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import chain, islice

from fuzz.referee.classifier import REQUIRED, situations_in, situations_of
from fuzz.referee.records import deciding_move
from fuzz.referee.suite import Suite, SuiteGame
from fuzz.situations.family import Illegal, Legal, Need, Situation, Theme
from oracle.game import Game
from oracle.variants.mistakes import MISTAKES
from oracle.variants.rivals import is_ruled_out
from oracle.variants.survey import differing_outputs
from oracle.variants.variant import Variant
from vasyuki.authoring.scoring import LEGAL, ROW_OF_GROUP, group_of, row_of
from vasyuki.contest.packages.statement import EXAMPLES
from vasyuki.keys import grouped_by

_OPENING_PLIES = 40
_CANDIDATES = 4
"""Trying this many games for each takes two thirds longer than trying one, and gives fewer, shorter tests."""
_USUAL_TESTS, _MOST_TESTS = 250, 300 - len(EXAMPLES)

TESTABLE_MISTAKES = [mistake for mistake in MISTAKES if not is_ruled_out(mistake.witness)]


@dataclass(frozen=True)
class Test:
    __test__ = False  # Or pytest takes it for a class of tests.

    game: Game
    group: str
    situations: frozenset[Situation] = field(compare=False)


def select(seed: int, count: int | None, show: Callable[[float], None]) -> list[Test]:
    """Choose `count` tests, or else all that the required situations take and at least the usual number."""
    suite, games = Suite(seed, candidates=_CANDIDATES), []
    for offer in chain(suite.required(), suite.second_violations()):
        show(sum(situation.is_met_by(suite.held) for situation in REQUIRED) / len(REQUIRED))
        games.append(offer)
    witnesses = dict.fromkeys(mistake.witness for mistake in uncaught([offer.game for offer in games]))
    games += [SuiteGame(game, _deciding_theme(game)) for game in witnesses]
    count = count or min(max(len(games), _USUAL_TESTS), _MOST_TESTS)
    games += islice(suite.optional_violations(), max(0, count - len(games)))

    offered = [Test(offer.game, group_of(offer.game, offer.theme), offer.situations) for offer in games]
    tests = list(dict.fromkeys(offered))
    firsts = {test.group: test for test in reversed(tests)}
    # The suite gives legal games and violations each strongest first, so both keep the same share.
    kinds = grouped_by(tests, lambda test: ROW_OF_GROUP[test.group] == LEGAL).values()
    place = {test: index / len(kind) for kind in kinds for index, test in enumerate(kind)}
    chosen = list(dict.fromkeys([*firsts.values(), *sorted(tests, key=place.__getitem__)]))[:count]
    return in_order(chosen)


def in_order(tests: Iterable[Test]) -> list[Test]:
    return sorted(tests, key=lambda test: (list(ROW_OF_GROUP).index(test.group), len(test.game)))


def as_test(game: Game) -> Test:
    """Make a test of a game that was not made for a theme, by choosing a theme for it."""
    if row_of(game) == LEGAL:
        theme: Theme = Legal.LONG_GAMES if len(game) > _OPENING_PLIES else Legal.OPENINGS
    else:
        theme = _deciding_theme(game)
    return Test(game, group_of(game, theme), frozenset(situations_in(game)))


def additions(kept: list[Test], offered: list[Test]) -> list[Test]:
    """Pick the offered tests that add a group, a required situation or a caught mistake to those kept."""
    covered = {situation for test in kept for situation in test.situations}
    games, groups = {test.game for test in kept}, {test.group for test in kept}
    missed, added = uncaught(list(games)), []
    for test in offered:
        required = [situation for situation in test.situations if situation.need < Need.OPTIONAL]
        lacking = not all(situation.is_met_by(covered) for situation in required)
        still_missed = uncaught([test.game], missed)
        if test.game not in games and (lacking or test.group not in groups or still_missed != missed):
            added.append(test)
            groups.add(test.group)
            missed = still_missed
    return added


def uncaught(games: list[Game], mistakes: list[Variant] = TESTABLE_MISTAKES) -> list[Variant]:
    """Return the planted mistakes that pass all these games."""
    # Short games first, since each mistake that they catch need not be watched through the long ones.
    for game in sorted(games, key=len):
        if mistakes:
            caught = differing_outputs(game, mistakes)
            mistakes = [mistake for mistake in mistakes if mistake not in caught]
    return mistakes


def _deciding_theme(game: Game) -> Theme:
    return next((situation.theme for situation in situations_of(*deciding_move(game))), Illegal.SHAPE)
