"""Choosing a set's tests: first what it must hold, then the rarest situations."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from math import isqrt

from fuzz.search.situations.family import Situation
from oracle.game import MOST_PLIES
from oracle.variants.variant import Variant
from vasyuki.authoring.generate.candidates import Candidate
from vasyuki.authoring.scoring import LEGAL, POINTS, SEVERAL

MOST_TESTS = 100
_MOST_IN_GROUP = 24
_FEWEST_IN_GROUP = dict.fromkeys(POINTS, 4) | {LEGAL: 20, SEVERAL: 8}
_SHORT = 8


def select(
    pool: Sequence[Candidate], spares: Sequence[Candidate], seen: Mapping[Situation, int]
) -> list[Candidate]:
    """`spares` are used only for a mistake that nothing in the pool catches as fairly."""
    chooser = _Chooser(seen)
    fair = [each for each in pool if not each.disputed]
    fair_spares = [each for each in spares if not each.disputed]

    catchable = frozenset().union(*(each.caught for each in (*fair, *fair_spares)))
    for each in _fewest_disputed([each for each in (*pool, *spares) if each.disputed], catchable):
        chooser.take(each)
    for source in (fair, fair_spares):
        while chooser.take_best(source, lambda each: len(each.caught & catchable - chooser.caught)):
            pass

    for is_wanted in _musts():
        for source in (fair, fair_spares):
            if not any(map(is_wanted, chooser.chosen)):
                chooser.take_best(source, is_wanted)
    for group, fewest in _FEWEST_IN_GROUP.items():
        members = [each for each in fair if each.group == group]
        while chooser.sizes[group] < fewest and chooser.take_best(members, bool):
            pass
    while chooser.take_best(fair, lambda each: chooser.sizes[each.group] < _MOST_IN_GROUP):
        pass
    return sorted(
        chooser.chosen, key=lambda each: (list(POINTS).index(each.group), len(each.game), str(each.game))
    )


def _musts() -> Iterable[Callable[[Candidate], bool]]:
    for group in POINTS:
        yield _in_group(group, lambda each: each.deciding_ply % 2 == 0)
        yield _in_group(group, lambda each: each.deciding_ply % 2 == 1)
        yield _in_group(group, lambda each: each.group == LEGAL or each.deciding_ply < len(each.game) - 1)
    yield _in_group(LEGAL, lambda each: len(each.game) <= _SHORT)
    yield _in_group(LEGAL, lambda each: len(each.game) == MOST_PLIES)
    yield lambda each: each.group != LEGAL and each.deciding_ply == MOST_PLIES - 1


def _in_group(group: str, holds: Callable[[Candidate], bool]) -> Callable[[Candidate], bool]:
    return lambda each: each.group == group and holds(each)


def _fewest_disputed(disputed: Sequence[Candidate], catchable: frozenset[Variant]) -> Sequence[Candidate]:
    """A smallest choice that catches all that no fair test can. Few mistakes are such, so it is exact."""
    by_gain: dict[frozenset[Variant], Candidate] = {}
    for each in sorted(disputed, key=lambda each: len(each.game)):
        by_gain.setdefault(each.caught - catchable, each)
    wanted = frozenset().union(*by_gain)
    return next(
        [by_gain[gain] for gain in gains]
        for count in range(len(by_gain) + 1)
        for gains in combinations(by_gain, count)
        if frozenset().union(*gains) == wanted
    )


class _Chooser:
    def __init__(self, seen: Mapping[Situation, int]) -> None:
        self.chosen: list[Candidate] = []
        self.caught: set[Variant] = set()
        self.sizes: Counter[str] = Counter()
        # Whole numbers, whose sum does not depend on the order in which a set gives them.
        self._worth = {situation: 10**6 // (isqrt(count) + 3) for situation, count in seen.items()}

    def take(self, candidate: Candidate) -> None:
        self.chosen.append(candidate)
        self.caught |= candidate.caught
        self.sizes[candidate.group] += 1
        for situation in candidate.situations:
            self._worth[situation] = 0

    def take_best(self, candidates: Sequence[Candidate], merit: Callable[[Candidate], int]) -> bool:
        """Take one of the greatest merit, if any has some: the one with the most rare situations."""
        taken = {each.game for each in self.chosen}
        merits = [(merit(each), each) for each in candidates if each.game not in taken]
        top = max((value for value, _ in merits), default=0)
        if not top or len(self.chosen) == MOST_TESTS:
            return False
        best = [each for value, each in merits if value == top]
        self.take(
            max(best, key=lambda each: sum(self._worth.get(situation, 0) for situation in each.situations))
        )
        return True
