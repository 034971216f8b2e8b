"""Scenes for checks given, checks suffered and pins."""

from random import Random

import chess
from chess import D1, D7, D8, E7, E8, F6, F8, G5, G7, G8, H5, H7

from fuzz.generation.directions import AROUND, DIRECTIONS_OF, INNER_RANKS, RIM, SLIDERS, Offset, attacks, ray
from fuzz.generation.scenes.moves import go, go_from, go_to
from fuzz.generation.scenes.script import (
    NoRoom,
    Placement,
    Script,
    attack_on,
    black,
    clear_between,
    direction_of,
    empty,
    line_through,
    pick,
    pick_square,
    shifted,
    some,
    white,
)

_MOVERS = ["pawn", "knight", *SLIDERS]


def _square(rng: Random) -> chess.Square:
    return rng.randrange(64)


def _holder(placement: Placement, piece: chess.Piece) -> chess.Square:
    return next(square for square, each in placement.items() if each == piece)


# Checks given


def checks(rng: Random, piece: str, king: chess.Square, target: chess.Square) -> Script:
    prey = some(rng, "enemy") if piece == "pawn" and rng.getrandbits(1) else None
    script = go_to(rng, piece, target, clear_between(king, target) | {king: black("king"), target: prey})
    if attacks(white(piece), script.last.source) >> king & 1 or not attacks(white(piece), target) >> king & 1:
        raise NoRoom
    return script


def checks_from(rng: Random, piece: str, way: Offset, distance: int = 0) -> Script:
    squares = ray(king := _square(rng), way)
    return checks(rng, piece, king, pick(rng, squares[distance - 1 : distance] if distance else squares))


def checks_along(rng: Random, way: Offset, distance: int) -> Script:
    king = pick(rng, [at for at in chess.SQUARES if len(ray(at, way)) >= distance])
    piece = rng.choice([each for each in SLIDERS if way in DIRECTIONS_OF[each]])
    return checks(rng, piece, king, ray(king, way)[distance - 1])


def checks_king_on_rim(rng: Random, piece: str, rim: Offset) -> Script:
    king = pick_square(rng, RIM[rim])
    return checks(rng, piece, king, pick_square(rng, attacks(black(piece), king)))


def checks_from_rim(rng: Random, piece: str, rim: Offset) -> Script:
    target = pick_square(rng, RIM[rim])
    return checks(rng, piece, pick_square(rng, attacks(white(piece), target)), target)


def _shield(
    rng: Random, king: chess.Piece, piece: str, slider: str, way: Offset | None
) -> tuple[int, Placement]:
    """White's piece alone between a king and a slider, and that piece's square."""
    slider = slider or rng.choice(SLIDERS)
    pivot = pick_square(rng, INNER_RANKS if piece == "pawn" else chess.BB_ALL)
    return pivot, line_through(
        rng, pivot, way or direction_of(rng, slider), king, {pivot: white(piece)}, slider
    )


def discovers(
    rng: Random, piece: str = "", slider: str = "", way: Offset | None = None, double: bool = False
) -> Script:
    piece = piece or rng.choice(_MOVERS[:4])
    pivot, line = _shield(rng, black("king"), piece, slider, way)
    king = _holder(line, black("king"))
    checking = attacks(black(piece), king)
    if checking >> pivot & 1:
        raise NoRoom
    return go_from(rng, piece, pivot, ~chess.ray(king, pivot) & (checking if double else ~checking), line)


def mates(rng: Random) -> Script:
    """The fool's mate."""
    cage = {D8: "queen", E8: "king", F8: "bishop", G8: "knight", D7: "pawn", E7: "pawn", H7: "pawn"}
    cage |= {F6: "pawn", G5: "pawn"}
    return go(
        "queen", D1, H5, {at: black(piece) for at, piece in cage.items()}, clear_between(H5, E8), empty(G7)
    )


# The king's own steps


def steps_near(rng: Random, piece: str, offset: Offset) -> Script:
    """The king steps to where an enemy piece stands so far from it, with nothing between."""
    other = shifted(target := _square(rng), offset)
    return go_to(rng, "king", target, clear_between(target, other) | {other: black(piece), target: None})


def steps_under(rng: Random, piece: str, *ways: Offset, prey: chess.Piece | None = None) -> Script:
    target = _square(rng)
    return go_to(rng, "king", target, attack_on(rng, target, black(piece), *ways) | {target: prey})


def retreats(rng: Random, slider: str) -> Script:
    king, way = _square(rng), direction_of(rng, slider)
    return go("king", king, shifted(king, way.times(-1)), attack_on(rng, king, black(slider), way))


def steps_under_pinned(rng: Random, piece: str) -> Script:
    script = steps_under(rng, piece)
    placement = script.placement
    pin = line_through(rng, _holder(placement, black(piece)), rng.choice(AROUND), black("king"), placement)
    return Script([pin], script.last)


# Pins


def pinned(rng: Random, piece: str, goes: str, slider: str = "", way: Offset | None = None) -> Script:
    pivot, line = _shield(rng, white("king"), piece, slider, way)
    on_line = sum(1 << square for square in line)
    targets = {
        "off the line": ~on_line,
        "along the line": sum(1 << square for square, each in line.items() if each is None),
        "onto the pinner": sum(1 << square for square, each in line.items() if each and not each.color),
    }
    return go_from(rng, piece, pivot, targets[goes], line)


# Replies to a check


def in_check(rng: Random, piece: str, reply: str, checker: str = "") -> Script:
    checker = checker or rng.choice(_MOVERS)
    check = attack_on(rng, king := _square(rng), black(checker)) | {king: white("king")}
    origin = _holder(check, black(checker))
    targets = {
        "takes the checker": 1 << origin,
        "blocks": chess.between(king, origin),
        "flees": ~chess.ray(king, origin) & ~(1 << origin),
        "does nothing for it": chess.BB_ALL & ~sum(1 << square for square in check),
    }[reply]
    if piece == "king":
        return go_from(rng, piece, king, targets, check)
    return go_to(rng, piece, pick_square(rng, targets), check)


def in_double_check(rng: Random, piece: str) -> Script:
    """The king flees, or another piece takes one of the two checkers."""
    check = discovers(rng, double=True).mirrored()
    placement, move = check.placement, check.last.move(chess.BLACK)
    after = placement | {move.from_square: None, move.to_square: placement[move.from_square]}
    if piece == "king":
        reply = go_from(rng, piece, _holder(placement, white("king")), chess.BB_ALL, after)
    else:
        reply = go_to(rng, piece, move.to_square, after)
    return Script([reply.placement | placement, move], reply.last)
