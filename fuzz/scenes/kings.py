"""Scenes for pins, discovered checks and attacks on a king, from every direction."""

from functools import partial
from random import Random

import chess

from fuzz.compass import DIRECTIONS_OF
from fuzz.scenes.script import Scene, Script, attack_on, black, empty, line_through, white
from fuzz.situations import kings as aims
from fuzz.situations.family import PIECES, SLIDERS

_MIDDLE = list(chess.scan_forward(chess.BB_RANK_3 | chess.BB_RANK_4 | chess.BB_RANK_5 | chess.BB_RANK_6))


def _line(king: chess.Piece, slider: str, way: str, chance: Random) -> Script:
    pivot = chance.choice(_MIDDLE)
    placement = line_through(pivot, way, king, chance, {pivot: white(chance.choice(PIECES[:5]))})
    far_end = next(at for at, piece in placement.items() if piece and at != pivot and piece != king)
    return [placement | {far_end: black(slider) if king.color else white(slider)}]


def _steps_under(piece: str, way: str, chance: Random) -> Script:
    target = chance.choice(_MIDDLE)
    king = attack_on(target, white("king"), chance)
    return [attack_on(target, black(piece), chance, [way]) | king | empty(target)]


SCENES: dict[str, Scene] = {}
for _piece, _ways in DIRECTIONS_OF.items():
    for _way in _ways:
        _attack = f"{_piece} from the {_way}"
        SCENES[aims.STEPS_UNDER(_attack)] = partial(_steps_under, _piece, _way)
        if _piece in SLIDERS:
            SCENES[aims.PINNED_BY(_attack)] = partial(_line, white("king"), _piece, _way)
            SCENES[aims.DISCOVERS(_attack)] = partial(_line, black("king"), _piece, _way)
