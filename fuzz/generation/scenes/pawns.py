"""Scenes for en passant and promotion."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

import chess

from fuzz.generation.directions import DIAGONAL, DIRECTION, DIRECTIONS_OF, LINE, STRAIGHT, ray
from fuzz.generation.scenes.script import (
    NoRoom,
    Placement,
    Scene,
    Script,
    attack_on,
    black,
    empty,
    line_through,
    ways_along,
    white,
)
from fuzz.search.situations import pawns as families
from fuzz.search.situations.family import FILES, OFFICERS, Trait

_PAIRS = [(one, other) for one in range(8) for other in (one - 1, one + 1) if 0 <= other < 8]


class _Passing(NamedTuple):
    """The squares of one en passant capture, and the pawns just before the double step."""

    source: chess.Square
    victim: chess.Square
    target: chess.Square
    pawns: Placement


def _en_passant(
    extra: Callable[[_Passing, Random], Placement], rng: Random, files: tuple[int, int] | None = None
) -> Script:
    own_file, other_file = files or rng.choice(_PAIRS)
    source, victim = chess.square(own_file, 4), chess.square(other_file, 4)
    pawns = {source: white("pawn"), victim + 16: black("pawn")} | empty(victim, victim + 8)
    placement = extra(_Passing(source, victim, victim + 8, pawns), rng) | pawns
    return [placement, chess.Move(victim + 16, victim)]


def _plain(passing: _Passing, rng: Random) -> Placement:
    return {}


def _line(pivot: str, line: str, king: chess.Piece, passing: _Passing, rng: Random) -> Placement:
    return line_through(getattr(passing, pivot), rng.choice(ways_along(line)), king, rng, passing.pawns)


def _along_pin(passing: _Passing, rng: Random) -> Placement:
    way = DIRECTION[passing.source][passing.target]
    return line_through(passing.source, way, white("king"), rng, passing.pawns)


def _king_under_pawn(king: chess.Piece, passing: _Passing, rng: Random) -> Placement:
    pawn, ways = (passing.victim, DIAGONAL[2:]) if king.color else (passing.target, DIAGONAL[:2])
    return attack_on(pawn, king, rng, ways)


def _double_check(passing: _Passing, rng: Random) -> Placement:
    king = passing.source + 16
    return {king: black("king")} | attack_on(king, white("queen"), rng, ["south"], nearest=3)


def _second_pawn(passing: _Passing, rng: Random) -> Placement:
    beyond = ray(passing.victim, DIRECTION[passing.source][passing.victim])
    if not beyond:
        raise NoRoom
    return {beyond[0]: white("pawn")}


def _third_shield(passing: _Passing, rng: Random) -> Placement:
    placement = _line("source", "rank", white("king"), passing, rng)
    gaps = [at for at, piece in placement.items() if piece is None and at not in passing.pawns]
    if not gaps:
        raise NoRoom
    return placement | {rng.choice(gaps): rng.choice([white, black])("pawn")}


def _uncovered_check(passing: _Passing, rng: Random) -> Placement:
    return line_through(passing.victim + 16, rng.choice(DIAGONAL[:2]), white("king"), rng, passing.pawns)


_EN_PASSANT_EXTRAS: dict[str, Callable[[_Passing, Random], Placement]] = {
    "moves along a pin": _along_pin,
    "takes the checking pawn": partial(_king_under_pawn, white("king")),
    "ignores a check": _uncovered_check,
    "gives check with the pawn": partial(_king_under_pawn, black("king")),
    "gives a double check": _double_check,
    "discovers a check through the captured pawn": partial(_line, "victim", "diagonal", black("king")),
    "keeps a file shut with the capturing pawn": partial(_line, "victim", "file", white("king")),
    "opens a rank that another piece still shuts": _third_shield,
    "is open to two pawns": _second_pawn,
}


def _promotion_square(file: int, rng: Random, captures: bool) -> tuple[chess.Square, Placement]:
    source_file = rng.choice([one for one, other in _PAIRS if other == file]) if captures else file
    target = chess.square(file, 7)
    prey = black(rng.choice(OFFICERS)) if captures else None
    return target, {chess.square(source_file, 6): white("pawn"), target: prey}


def _promotion_on(file: int, captures: bool, rng: Random) -> Script:
    return [_promotion_square(file, rng, captures)[1]]


def _promotion_near_king(ways: list[str], rng: Random) -> Script:
    target, placement = _promotion_square(rng.randrange(8), rng, captures=rng.random() < 0.3)
    # Whatever attacks the new piece's square along a line stands where that piece will attack.
    line = attack_on(target, black("queen"), rng, ways)
    return [{at: piece and black("king") for at, piece in line.items()} | placement]


def _promotion_on_line(king: chess.Piece, rng: Random) -> Script:
    _, placement = _promotion_square(rng.randrange(8), rng, captures=rng.random() < 0.5)
    return [line_through(min(placement), rng.choice(STRAIGHT + DIAGONAL), king, rng, placement)]


SCENES: dict[Trait, Scene] = {
    families.PROMOTION("checks through the square that the pawn left"): partial(
        _promotion_near_king, ["south"]
    ),
    families.PROMOTION("discovers a check"): partial(_promotion_on_line, black("king")),
    families.PROMOTION("leaves a pin"): partial(_promotion_on_line, white("king")),
}
for _detail, _extra in _EN_PASSANT_EXTRAS.items():
    SCENES[families.EN_PASSANT(_detail)] = partial(_en_passant, _extra)
for _pair in _PAIRS:
    SCENES[families.EN_PASSANT_FILES(*(FILES[file] for file in _pair))] = partial(
        _en_passant, _plain, files=_pair
    )
for _name in ("file", "rank", "diagonal"):
    SCENES[families.EN_PASSANT_EXPOSES(_name)] = partial(
        _en_passant, partial(_line, "source", _name, white("king"))
    )
    SCENES[families.EN_PASSANT_DISCOVERS(_name)] = partial(
        _en_passant, partial(_line, "source", _name, black("king"))
    )
for _file in range(8):
    SCENES[families.PROMOTION_FILE(FILES[_file], "a step", "names none")] = partial(
        _promotion_on, _file, False
    )
    SCENES[families.PROMOTION_FILE(FILES[_file], "a capture", "names none")] = partial(
        _promotion_on, _file, True
    )
for _piece in OFFICERS:
    for _way in DIRECTIONS_OF[_piece]:
        SCENES[families.PROMOTION_CHECKS(_piece, LINE[_way])] = partial(
            _promotion_near_king, ways_along(LINE[_way])
        )
