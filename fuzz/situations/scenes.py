"""Scripts for one plain move, real or not. The scenes of every rule are built from them."""

from random import Random

import chess

from fuzz.history import Attempt
from fuzz.situations.geometry import DOUBLE_STEP, INNER_RANKS, Offset, reach, rectangle
from fuzz.situations.script import (
    Placement,
    Script,
    clear_between,
    empty,
    occupied_in,
    pick,
    pick_square,
    shifted,
    some_piece,
    together,
    white,
)
from fuzz.situations.values import KING, KNIGHT, PAWN, Piece, Side


def squares_for(piece: chess.PieceType) -> chess.Bitboard:
    return INNER_RANKS if piece == PAWN else chess.BB_ALL


def go(piece: Piece, source: chess.Square, target: chess.Square, *others: Placement) -> Script:
    """The piece goes over empty squares and onto one, unless the other placements fill them."""
    if piece in (KNIGHT, KING):
        path = clear_between(source, target)
    else:
        path = empty(*chess.scan_forward(rectangle(source, target)))
    placement = path | {source: white(piece), target: None} | together(*others)
    return Script([placement], Attempt(int(piece), source, target))


def go_by(
    rng: Random,
    piece: Piece,
    offset: Offset,
    onto: chess.Piece | None = None,
    pawn_sources: chess.Bitboard = INNER_RANKS,
) -> Script:
    """The piece goes by the offset from a random square."""
    source = pick_square(rng, pawn_sources if piece == PAWN else chess.BB_ALL)
    target = shifted(source, offset)
    return go(piece, source, target, {target: onto})


def go_far(rng: Random, piece: Piece, direction: Offset, distance: int) -> Script:
    """Return a script in which the piece goes `distance` squares in the direction."""
    offset = direction.times(distance)
    source = pick(rng, [square for square in chess.SQUARES if offset.after(square) is not None])
    return go(piece, source, shifted(source, offset))


def go_from(
    rng: Random, piece: Piece, source: chess.Square, targets: chess.Bitboard, placement: Placement
) -> Script:
    """The piece makes a real move to one of the targets, past what the placement has."""
    if piece != PAWN:
        target = pick_square(rng, targets & reach(piece, source, occupied_in(placement)))
        return go(piece, source, target, placement)
    ahead = chess.shift_up(chess.BB_SQUARES[source])
    target = pick_square(rng, targets & INNER_RANKS & (ahead | chess.BB_PAWN_ATTACKS[chess.WHITE][source]))
    prey = None if target == source + 8 else some_piece(rng, Side.ENEMY)
    return go(piece, source, target, {target: prey} | placement)


def go_to(rng: Random, piece: Piece, target: chess.Square, placement: Placement) -> Script:
    """Return a script in which the piece moves to the target from a square that the placement leaves free."""
    if piece != PAWN:
        sources = reach(piece, target, occupied_in(placement))
    elif placement.get(target):
        sources = chess.BB_PAWN_ATTACKS[chess.BLACK][target] & INNER_RANKS
    else:
        sources = chess.shift_down(chess.BB_SQUARES[target]) & INNER_RANKS
    source = pick(rng, [square for square in chess.scan_forward(sources) if square not in placement])
    return go(piece, source, target, placement)


def any_move(rng: Random, piece: Piece, onto: chess.Piece | None = None) -> Script:
    target = pick_square(rng, squares_for(piece))
    return go_to(rng, piece, target, {target: onto})


def pawn_move(rng: Random, offset: Offset, sources: chess.Bitboard = chess.BB_ALL) -> Script:
    """A pawn makes a real move that is no promotion. A diagonal one has something to take."""
    sources &= chess.BB_RANK_2 if offset == DOUBLE_STEP else INNER_RANKS & ~chess.BB_RANK_7
    prey = some_piece(rng, Side.ENEMY) if offset.east else None
    return go_by(rng, PAWN, offset, prey, sources)


def pawn_goes(rng: Random, offset: Offset, onto: Side | None) -> Script:
    """A pawn goes by any offset. A long move starts at home, where the code for a double step may take it."""
    sources = chess.BB_RANK_2 if offset.north > 1 else chess.BB_RANK_3 | chess.BB_RANK_4 | chess.BB_RANK_5
    return go_by(rng, PAWN, offset, some_piece(rng, onto) if onto else None, sources)
