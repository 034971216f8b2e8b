"""Scenes for pins, discovered checks and attacks on a king, from every direction."""

from functools import partial
from random import Random

import chess

from fuzz.generation.directions import DIRECTIONS_OF
from fuzz.generation.scenes.script import Scene, Script, attack_on, black, empty, line_through, white
from fuzz.search.situations import kings as families
from fuzz.search.situations.family import PIECES, SLIDERS, Trait

_MIDDLE = list(chess.scan_forward(chess.BB_RANK_3 | chess.BB_RANK_4 | chess.BB_RANK_5 | chess.BB_RANK_6))


def _line(king: chess.Piece, slider: str, way: str, rng: Random) -> Script:
    pivot = rng.choice(_MIDDLE)
    placement = line_through(pivot, way, king, rng, {pivot: white(rng.choice(PIECES[:5]))})
    far_end = next(at for at, piece in placement.items() if piece and at != pivot and piece != king)
    return [placement | {far_end: black(slider) if king.color else white(slider)}]


def _steps_under(piece: str, way: str, rng: Random) -> Script:
    target = rng.choice(_MIDDLE)
    king = attack_on(target, white("king"), rng)
    return [attack_on(target, black(piece), rng, [way]) | king | empty(target)]


SCENES: dict[Trait, Scene] = {}
for _piece, _ways in DIRECTIONS_OF.items():
    for _way in _ways:
        _attack = f"{_piece} from the {_way}"
        SCENES[families.STEPS_UNDER(_attack)] = partial(_steps_under, _piece, _way)
        if _piece in SLIDERS:
            SCENES[families.PINNED_BY(_attack)] = partial(_line, white("king"), _piece, _way)
            SCENES[families.DISCOVERS(_attack)] = partial(_line, black("king"), _piece, _way)
