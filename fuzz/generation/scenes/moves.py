"""Scenes for one piece's move, real or not."""

from random import Random

import chess

from fuzz.generation.directions import (
    DIRECTIONS_OF,
    FORWARD_DIAGONALS,
    INNER_RANKS,
    NORTH,
    RIM,
    Offset,
    reach,
    rectangle,
)
from fuzz.generation.scenes.script import (
    Placement,
    Script,
    black,
    clear_between,
    direction_of,
    empty,
    pick,
    pick_square,
    shifted,
    some,
    together,
    white,
)
from oracle.notation import Record


def go(piece: str, source: chess.Square, target: chess.Square, *others: Placement) -> Script:
    """The move, over empty squares and onto one, but for what the other placements put there."""
    mover = white(piece)
    path = (
        clear_between(source, target)
        if piece in ("knight", "king")
        else empty(*chess.scan_forward(rectangle(source, target)))
    )
    return Script(
        [path | {source: mover, target: None} | together(*others)], Record(mover.piece_type, source, target)
    )


def go_by(
    rng: Random, piece: str, offset: Offset, onto: chess.Piece | None = None, sources: int = INNER_RANKS
) -> Script:
    """From any square; for a pawn, from one of `sources`."""
    source = pick_square(rng, sources if piece == "pawn" else chess.BB_ALL)
    return go(piece, source, target := shifted(source, offset), {target: onto})


def go_from(
    rng: Random, piece: str, source: chess.Square, targets: chess.Bitboard, placement: Placement
) -> Script:
    """A real move to one of the targets, which disturbs nothing in the placement but what it captures."""
    occupied = sum(1 << square for square, each in placement.items() if each)
    steps = chess.BB_PAWN_ATTACKS[chess.WHITE][source] | 256 << source
    target = pick_square(
        rng,
        targets
        & (steps & INNER_RANKS if piece == "pawn" else reach(white(piece).piece_type, source, occupied)),
    )
    prey = some(rng, "enemy") if piece == "pawn" and target != source + 8 else None
    return go(piece, source, target, {target: prey} | placement)


def go_to(rng: Random, piece: str, target: chess.Square, placement: Placement) -> Script:
    """A real move to the target, from a square that the placement leaves free."""
    occupied = sum(1 << square for square, each in placement.items() if each)
    steps = chess.BB_PAWN_ATTACKS[chess.BLACK][target] if placement.get(target) else 1 << target >> 8
    sources = steps & INNER_RANKS if piece == "pawn" else reach(white(piece).piece_type, target, occupied)
    return go(
        piece, pick(rng, [at for at in chess.scan_forward(sources) if at not in placement]), target, placement
    )


def any_move(rng: Random, piece: str, onto: chess.Piece | None = None) -> Script:
    target = pick_square(rng, INNER_RANKS if piece == "pawn" else chess.BB_ALL)
    return go_to(rng, piece, target, {target: onto})


# Legal moves


def travels(rng: Random, piece: str, way: Offset, distance: int) -> Script:
    source = pick(rng, [at for at in chess.SQUARES if way.times(distance).after(at) is not None])
    return go(piece, source, shifted(source, way.times(distance)))


def lands_on_rim(rng: Random, piece: str, rim: Offset) -> Script:
    return go_to(rng, piece, pick_square(rng, RIM[rim]), {})


def takes(rng: Random, piece: str, victim: str) -> Script:
    return any_move(rng, piece, black(victim))


# Impossible moves


def from_square_of(rng: Random, piece: str, standing: chess.Piece | None) -> Script:
    script = any_move(rng, piece)
    return script.placing({script.last.source: standing})


def misnamed(rng: Random, standing: str, named: str, moves_as: str) -> Script:
    """By a move that both pieces have, if there is one."""
    ways = {piece: DIRECTIONS_OF.get(piece, [NORTH]) for piece in (standing, named)}
    both = [way for way in ways[standing] if way in ways[named]]
    script = go_by(rng, named, rng.choice(both or ways[moves_as]))
    return script.placing({script.last.source: white(standing)})


def onto_own(rng: Random, piece: str, other: str = "") -> Script:
    way = rng.choice(FORWARD_DIAGONALS) if piece == "pawn" else direction_of(rng, piece)
    return go_by(rng, piece, way, white(other) if other else some(rng, "own"))


def round_the_edge(rng: Random, piece: str, way: Offset) -> Script:
    """By a difference of square numbers that is a real move of this piece in mid-board."""
    step = rng.choice(
        [each for each in DIRECTIONS_OF.get(piece, FORWARD_DIAGONALS) if each.east * way.east > 0]
    )
    source = pick_square(rng, RIM[way] & (INNER_RANKS if piece == "pawn" else chess.BB_ALL))
    target = source + 8 * step.north + step.east
    prey = some(rng, "enemy") if piece == "pawn" else None
    return Script(
        [{source: white(piece), pick(rng, [target] if 0 <= target < 64 else []): prey}],
        Record(white(piece).piece_type, source, target),
    )


def jumps(rng: Random, piece: str, way: Offset | None, place: str, side: str = "") -> Script:
    """`place` is the blocker's among the squares passed."""
    distance, blocker = {"only": (2, 1), "first": (3, 1), "last": (3, 2), "middle": (4, 2)}[place]
    way = way or direction_of(rng, piece)
    script = travels(rng, piece, way, distance)
    square = shifted(script.last.source, way.times(blocker))
    return script.placing({square: some(rng, side or rng.choice(["own", "enemy"]))})
