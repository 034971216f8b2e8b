"""Where a legal move goes, and what it takes."""

import chess

from fuzz.generation.directions import (
    AROUND,
    DIRECTION,
    DIRECTIONS_OF,
    LINE,
    OFFICERS,
    OFFSET,
    PIECES,
    RIMS_AT,
    SLIDERS,
    PawnOffset,
)
from fuzz.generation.scenes import moves, pawns
from fuzz.situations.family import FILES, Family, Legal, Trait, file_of, piece_on, rank_of

_THEMES = dict(
    zip(PIECES[1:], [Legal.KNIGHTS, Legal.BISHOPS, Legal.ROOKS, Legal.QUEENS, Legal.KINGS], strict=True)
)
PAWN_MOVES = [PawnOffset(0, 2), PawnOffset(0, 1), PawnOffset(1, 1), PawnOffset(-1, 1)]

_TRAVELS = Family(
    lambda piece, *_: _THEMES[piece],
    "{} goes {}, a distance of {}",
    PIECES[1:],
    LINE,
    range(1, 8),
    sentence="A piece makes an ordinary move.",
    is_general=True,
    possible=lambda piece, way, distance: way in DIRECTIONS_OF[piece] and (distance == 1 or piece in SLIDERS),
    each=lambda piece, way, distance: piece not in SLIDERS,
    once=lambda piece, way, distance: distance in (1, 3, 7),
    scene=moves.travels,
)
_LANDS = Family(
    lambda piece, *_: _THEMES[piece],
    "{} lands on the {} rim",
    PIECES[1:],
    AROUND,
    sentence="A piece goes to the edge of the board.",
    each=lambda piece, rim: piece == "king" and 0 in rim,
    once=True,
    scene=moves.lands_on_rim,
)
_TAKES = Family(
    Legal.CAPTURES,
    "{} takes a {}",
    PIECES,
    PIECES[:5],
    sentence="The move is a capture.",
    each=[("pawn", "pawn")],
    once=lambda piece, victim: "pawn" in (piece, victim),
    scene=moves.takes,
)
_PAWN_ON_FILE = Family(
    Legal.PAWNS,
    "pawn on the {}-file goes {}",
    FILES,
    PAWN_MOVES,
    sentence="A pawn moves on some file.",
    is_general=True,
    possible=lambda file, move: 0 <= FILES.index(file) + move.east < 8,
    each=lambda file, move: file in "ah" and move.north == 2,
    once=lambda file, move: file in "ah" or (file, move.east) in [("b", -1), ("g", 1)],
    scene=lambda rng, file, move: pawns.moves(rng, move, chess.BB_FILES[FILES.index(file)]),
)
_PAWN_ON_RANK = Family(
    Legal.PAWNS,
    "pawn on its rank {} goes {}",
    range(2, 7),
    PAWN_MOVES[1:],
    sentence="A pawn moves from some rank.",
    is_general=True,
    once=lambda rank, move: move.east == 0,
    scene=lambda rng, rank, move: pawns.moves(rng, move, chess.BB_RANKS[rank - 1]),
)
_TAKES_PAST_PAWN = Family(
    Legal.PAWNS,
    "pawn captures on its sixth rank, behind an enemy pawn",
    sentence="A pawn makes an ordinary capture just behind an enemy pawn.",
    each=True,
    scene=pawns.takes_past_pawn,
)
_PROMOTED = Family(
    Legal.PROMOTION,
    "promoted {} moves",
    OFFICERS,
    sentence="A promoted piece moves.",
    once=True,
    scene=pawns.promoted_moves,
)
_ONTO_SKIPPED = Family(
    Legal.EN_PASSANT,
    "{} lands on the square that a pawn has just skipped",
    PIECES[1:],
    sentence="A piece goes to the square that a pawn has just skipped, and captures nothing.",
    each=["bishop"],
    once=["knight"],
    scene=lambda rng, piece: pawns.after_double_step(rng, piece, rng.choice(DIRECTIONS_OF[piece])),
)


def pawn_offset(board: chess.Board, source: chess.Square, target: chess.Square) -> PawnOffset:
    east, north = OFFSET[source][target]
    return PawnOffset(east, north if board.turn else -north)


def movement_traits(board: chess.Board, move: chess.Move, piece: str) -> list[Trait]:
    source, target = move.from_square, move.to_square
    captures = board.occupied >> target & 1
    traits = [_TAKES(piece, piece_on(board, target))] if captures else []
    if piece == "pawn":
        offset, rank = pawn_offset(board, source, target), rank_of(board, source)
        if (
            captures
            and rank == 5
            and board.pieces_mask(chess.PAWN, not board.turn) >> (source + offset.east) & 1
        ):
            traits.append(_TAKES_PAST_PAWN())
        traits.append(_PAWN_ON_FILE(file_of(source), offset))
        return traits if offset.north == 2 else [*traits, _PAWN_ON_RANK(rank, offset)]
    if board.promoted >> source & 1:
        traits.append(_PROMOTED(piece))
    if target == board.ep_square:
        traits.append(_ONTO_SKIPPED(piece))
    traits.append(
        _TRAVELS(
            piece, DIRECTION[source][target], chess.square_distance(source, target) if piece in SLIDERS else 1
        )
    )
    return traits + [_LANDS(piece, rim) for rim in RIMS_AT[target]]
