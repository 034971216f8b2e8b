"""Where a search goes next: toward the situations seen least."""

from dataclasses import dataclass
from random import Random

from fuzz.coverage import Coverage
from fuzz.scenes import AIMS, staged_game
from fuzz.trail import LONGEST, Trail, legal_start
from fuzz.wandering import MANNERS, wander

ORIGINS = ["scene"] * 11 + ["kept game"] * 8 + ["new game"] * 5 + ["long game"]
"""Where an outing starts, each as often as it is listed."""


@dataclass(frozen=True)
class Outing:
    """The plan for one game. The campaign has Hypothesis draw these."""

    origin: str
    manner: str
    plies: int
    seed: int

    @classmethod
    def drawn(cls, chance: Random) -> "Outing":
        """For searches that must repeat on any machine, which Hypothesis does not promise."""
        return cls(
            chance.choice(ORIGINS),
            chance.choice(list(MANNERS)),
            chance.randint(0, 40),
            chance.getrandbits(64),
        )


def opening(outing: Outing, coverage: Coverage, chance: Random) -> Trail | None:
    """The legal game at whose end the sweeps begin."""
    if outing.origin == "scene":
        # Failed attempts count for a little, or a scene that cannot succeed would take all the time.
        aim = min(AIMS, key=lambda aim: coverage.seen[aim] + coverage.attempts[aim] / 4 + chance.random())
        coverage.attempts[aim] += 1
        return staged_game(aim, chance)

    trail, plies = Trail(), outing.plies
    if outing.origin == "kept game" and coverage.games:
        names = list(coverage.games)
        rarest = min(chance.sample(names, min(len(names), 12)), key=coverage.seen.__getitem__)
        game = coverage.games[rarest]
        trail = legal_start(game[: len(game) - chance.choice([0, 0, 1, 2])])
        plies = chance.choice([0, 0, 0, 1, 2, 4, 8])
    elif outing.origin == "long game":
        wander(trail, chance.randint(0, 120), chance.choice(["captures", "uniform"]), chance)
        plies = chance.choice([chance.randint(40, 200), LONGEST - 3 - len(trail.words)])
    wander(trail, plies, outing.manner, chance)
    return trail
