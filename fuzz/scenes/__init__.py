"""Games staged to reach the situations that random play almost never does."""

import re
from random import Random

import chess

from fuzz.scenes import castling, kings, pawns
from fuzz.scenes.script import NoRoom, Scene, mirrored
from fuzz.scenes.stagehand import stage
from fuzz.situations import situation
from fuzz.situations.family import TRAITS
from fuzz.trail import Trail


def _seen_by(colour: chess.Color, trait: str) -> str:
    """A scene mirrored for Black has north and south changed."""
    opposite = {"north": "south", "south": "north"}
    return trait if colour else re.sub("north|south", lambda word: opposite[word[0]], trait)


AIMS: dict[str, tuple[Scene, chess.Color]] = {
    situation(colour, _seen_by(colour, trait)): (scene, colour)
    for trait, scene in (pawns.SCENES | castling.SCENES | kings.SCENES).items()
    for colour in chess.COLORS
    if trait in TRAITS
}
"""The situations that have a scene."""


def staged_game(aim: str, chance: Random) -> Trail | None:
    """One attempt at a game whose next move can be in the situation `aim`."""
    scene, colour = AIMS[aim]
    for _ in range(20):
        try:
            script = scene(chance)
        except NoRoom:
            continue
        return stage(script if colour else mirrored(script), colour, chance)
    return None
