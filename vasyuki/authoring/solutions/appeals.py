"""Outputs that a jury may accept on appeal: those of a rival reading, and near misses."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from fuzz.referee.judges import referee_verdict
from oracle.game import Game
from oracle.variants.rivals import RIVALS, other_readings
from oracle.variants.survey import differing_outputs
from vasyuki.authoring.refusals import Refusal
from vasyuki.authoring.scoring import Scheme
from vasyuki.authoring.solutions.tester import Case
from vasyuki.contest.comparing import same_output
from vasyuki.contest.runner.runs import Run
from vasyuki.contest.slips import Slip, slips_in
from vasyuki.keys import key_of
from vasyuki.referee.errors import VasyukiError

# Keys of `appeals` in report.json, beside the names of rivals and slips.
RULINGS, TOGETHER = "the rulings", "all these readings together"

SLIP_NAMES = {slip: key_of(slip) for slip in Slip}
NAMES = [*(rival.name for rival in RIVALS), *SLIP_NAMES.values(), RULINGS]

Grounds = list[frozenset[str]]
"""A run's grounds are the sets of appeals that would each let it pass. A right run has the empty set."""


def check_names(names: Collection[str]) -> None:
    for name in set(names).difference(NAMES):
        raise VasyukiError(Refusal.UNKNOWN_APPEAL, name=name, known=", ".join(NAMES))


def grounds(case: Case, run: Run) -> Grounds:
    if run.fault:
        return []
    if case.is_passed_by(run):
        return [frozenset()]
    found = []
    for names, output in [(frozenset[str](), case.expected), *_readings(case.game)]:
        if not output:
            continue
        if same_output(output, run.output):
            found.append(names)
        elif slips := slips_in(run.output, output):
            found.append(names | {SLIP_NAMES[slip] for slip in slips})
    return found


def fewest(own: Grounds) -> frozenset[str]:
    """Return the fewest appeals that let a run pass. There are none if it is right, or past any appeal."""
    return min(own, key=len, default=frozenset())


def still_needed(case: Case, run: Run, granted: Collection[str]) -> list[str]:
    """Return the further appeals that would let a failed run pass. The list is empty if none would."""
    needed = fewest(grounds(case, run))
    return [name for name in NAMES if name in needed and name not in granted]


def is_accepted(case: Case, run: Run, granted: Collection[str]) -> bool:
    return passed([grounds(case, run)], granted)[0] if granted else case.is_passed_by(run)


@lru_cache(maxsize=2**10)
def _readings(game: Game) -> list[tuple[frozenset[str], str]]:
    """Return the game's output under each reading. It is cached, since a whole class fails the same games."""
    readings = [(frozenset([RULINGS]), referee_verdict(game).output)]
    # Few games are disputed, and this says so in a fraction of the time that the readings take.
    if differing_outputs(game, RIVALS):
        for output, rivals in other_readings(game).items():
            readings.append((frozenset(rival.name for rival in rivals), output))
    return readings


def passed(all_grounds: Sequence[Grounds], granted: Collection[str]) -> list[bool]:
    return [any(names.issubset(granted) for names in own) for own in all_grounds]


def scores(scheme: Scheme, all_grounds: Sequence[Grounds], granted: Collection[str]) -> dict[str, int]:
    """Return the score with each further appeal that some failure needs, and with all of those together."""
    failed = [own for own in all_grounds if not passed([own], granted)[0]]
    needed = {name for own in failed for name in fewest(own)}.difference(granted)
    options = {name: {name} for name in NAMES if name in needed}
    if len(needed) > 1:
        options[TOGETHER] = needed
    return {key: scheme.score(passed(all_grounds, {*granted, *names})) for key, names in options.items()}
