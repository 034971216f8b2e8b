"""Games staged to reach the situations that random play almost never does."""

import re
from contextlib import suppress
from random import Random

import chess

from fuzz.generation.legal_game import LegalGame
from fuzz.generation.scenes import castling, kings, pawns
from fuzz.generation.scenes.planner import stage
from fuzz.generation.scenes.script import NoRoom, Scene, mirrored
from fuzz.search.situations.family import Situation, Trait

_ROOMLESS_TRIES = 20


def _for_black(trait: Trait) -> Situation:
    """A scene mirrored for Black has north and south changed."""
    opposite, situation = {"north": "south", "south": "north"}, trait[chess.BLACK]
    values = [re.sub("north|south", lambda word: opposite[word[0]], str(each)) for each in situation.values]
    return situation.family(*values)[chess.BLACK]


SCENES: dict[Situation, Scene] = {
    situation: scene
    for trait, scene in (pawns.SCENES | castling.SCENES | kings.SCENES).items()
    if trait in trait[0].family.members
    for situation in (trait[chess.WHITE], _for_black(trait))
}


def staged_game(situation: Situation, rng: Random) -> LegalGame | None:
    """One attempt at a game whose next move can be in the situation."""
    for _ in range(_ROOMLESS_TRIES):
        with suppress(NoRoom):
            script = SCENES[situation](rng)
            return stage(script if situation.colour else mirrored(script), situation.colour, rng)
    return None
