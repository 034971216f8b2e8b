"""What the judges and their variants make of a set's games. This is most of an audit's time."""

from collections.abc import Generator, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from fuzz.referee.classifier import situations_in
from fuzz.referee.judges import Judgement, Judges
from fuzz.situations.family import Situation
from oracle.game import Game
from oracle.variants.mistakes import MISTAKES
from oracle.variants.rivals import RIVALS
from oracle.variants.survey import differing_outputs
from vasyuki.contest.comparing import same_output
from vasyuki.contest.process_pool import process_pool, usable_cores

VARIANTS = {variant.name: variant for variant in (*RIVALS, *MISTAKES)}

_PLIES_A_WORKER = 6000
"""Fewer plies than this are analysed sooner than a worker can start."""

_TESTS_A_TASK = 50


class ReadTest(NamedTuple):
    game: Game
    answer: bytes | None
    is_scored: bool


class Analysis(NamedTuple):
    answer: Judgement
    outputs: dict[str, str]
    """These are the differing outputs, by variant name. A mistake that is already caught may be left out."""
    situations: set[Situation]


def analyses(tests: Sequence[ReadTest], judges: Judges) -> Generator[Analysis | None, None, None]:
    """Yield each test's analysis in order, or None for a test on which the judges differ."""
    jobs = min(usable_cores(), sum(len(test.game) for test in tests) // _PLIES_A_WORKER)
    if jobs < 2:
        yield from _analysed(judges, tests)
        return
    tasks = [tests[start : start + _TESTS_A_TASK] for start in range(0, len(tests), _TESTS_A_TASK)]
    with process_pool(jobs) as pool:
        yield from chain.from_iterable(pool.map(partial(_all_analysed, judges), tasks).result())


def _all_analysed(judges: Judges, tests: Sequence[ReadTest]) -> list[Analysis | None]:
    return list(_analysed(judges, tests))


def _analysed(judges: Judges, tests: Sequence[ReadTest]) -> Iterator[Analysis | None]:
    uncaught = list(MISTAKES)
    for game, stored, is_scored in tests:
        answer = judges.agreed(game)
        if answer is None:
            yield None
            continue
        # A mistake that is already caught matters only as the possible source of a wrong answer.
        is_wrong = stored is not None and not same_output(answer.output, stored)
        outputs = differing_outputs(game, (*RIVALS, *(MISTAKES if is_wrong else uncaught)))
        if is_scored:
            uncaught = [mistake for mistake in uncaught if mistake not in outputs]
        by_name = {variant.name: output for variant, output in outputs.items()}
        yield Analysis(answer, by_name, situations_in(game))
