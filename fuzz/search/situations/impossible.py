"""Message 1: each condition of a move, as the only one that fails, in each way in which it can."""

import chess

from fuzz.generation.directions import (
    AROUND,
    DIRECTION,
    DIRECTIONS_OF,
    EAST,
    NEARBY,
    OFFSET,
    PIECES,
    SLIDERS,
    SOUTH,
    WEST,
    Offset,
    attacks,
    reach,
    rectangle,
)
from fuzz.generation.scenes import castling, moves
from fuzz.generation.scenes.script import attack_on, black, white
from fuzz.referee.records import LegalGame
from fuzz.search.situations.pawn_moves import pawn_traits
from fuzz.situations.family import SIDES, Family, Illegal, Trait, piece_on, rank_of, whose
from oracle.notation import Record

_FROM_EMPTY = Family(
    Illegal.NAMED_PIECE,
    "{} moves from an empty square",
    PIECES,
    sentence="A move cannot start from an empty square.",
    once=["knight"],
    scene=lambda rng, piece: moves.from_square_of(rng, piece, None),
)
_ENEMY_PIECE = Family(
    Illegal.NAMED_PIECE,
    "the enemy's {} is moved as one's own",
    PIECES,
    sentence="A player may not move the opponent's piece.",
    each=["knight"],
    once=["pawn"],
    scene=lambda rng, piece: moves.from_square_of(rng, piece, black(piece)),
)
_ENEMY_PAWN = Family(
    Illegal.NAMED_PIECE,
    "the enemy's pawn is moved its own way",
    sentence="A player may not move the opponent's pawn.",
    once=True,
    scene=lambda rng: (script := moves.go_by(rng, "pawn", SOUTH)).placing(
        {script.last.source: black("pawn")}
    ),
)
_CONFUSED = [("king", "knight"), ("knight", "king"), ("pawn", "queen"), ("queen", "pawn")]
_MISNAMED = Family(
    Illegal.NAMED_PIECE,
    "{} is named as a {} and moves as a {}",
    PIECES,
    PIECES,
    PIECES,
    sentence="The record must name the piece that really stands on the square.",
    possible=lambda standing, named, moves_as: standing != named and moves_as in (standing, named),
    once=lambda standing, named, moves_as: (standing, named) in _CONFUSED,
    scene=moves.misnamed,
)

_STAYS = Family(
    Illegal.OWN_PIECE_ON_TARGET,
    "{} moves to its own square",
    PIECES,
    sentence="A piece cannot move to the square that it stands on.",
    once=["queen"],
    scene=lambda rng, piece: moves.go(piece, at := rng.randrange(64), at).placing({at: white(piece)}),
)
_ONTO_OWN = Family(
    Illegal.OWN_PIECE_ON_TARGET,
    "{} lands on a piece of its own side",
    PIECES,
    sentence="A piece may not land on a piece of its own side.",
    each=["pawn"],
    once=True,
    scene=moves.onto_own,
)
_ONTO_OWN_KIND = Family(
    Illegal.OWN_PIECE_ON_TARGET,
    "a piece lands on its own side's {}",
    PIECES,
    sentence="No piece of one's own side can be captured.",
    scene=lambda rng, other: moves.onto_own(rng, rng.choice(PIECES[1:5]), other),
)

# For each piece, the offsets nearest to its real moves on every side, where a slack comparison lets one in.
_NEAREST = {
    "knight": [(1, -1), (0, -2), (2, 0), (-2, 2), (0, 3), (1, 3), (-3, -1)],
    "bishop": [(0, 1), (0, -1), (1, 0), (-1, 0)],
    "rook": [(1, 1), (-1, -1)],
    "queen": [(1, 2), (-2, -1)],
    "king": [(0, 2), (0, -2), (2, 0), (-2, 0)],
}
_SHAPE = Family(
    Illegal.SHAPE,
    "{} goes {}",
    PIECES[1:],
    NEARBY,
    sentence="This piece does not move in this way.",
    possible=lambda piece, offset: not reach(PIECES.index(piece) + 1, chess.D4) >> offset.after(chess.D4) & 1,
    once=lambda piece, offset: offset in _NEAREST[piece],
    scene=moves.go_by,
)
_FAR = Family(
    Illegal.SHAPE,
    "{} goes far off its lines",
    PIECES[1:],
    sentence="This piece cannot reach that distant square in one move.",
)
_WRAPS = Family(
    Illegal.SHAPE,
    "{} goes round the {} edge",
    PIECES,
    [EAST, WEST],
    sentence="A piece cannot leave one edge of the board and come in at the other.",
    once=[("pawn", WEST), ("knight", EAST), ("bishop", WEST), ("king", EAST)],
    scene=moves.round_the_edge,
)
_AS_CASTLING = Family(
    Illegal.SHAPE,
    "king goes to the {}-file where it may castle",
    "acgh",
    sentence="Castling may not be written as a king's move.",
    once=["g"],
    scene=lambda rng, file: moves.go("king", chess.E1, "abcdefgh".index(file)).placing(
        (castling.LONG if file < "e" else castling.SHORT).ready
    ),
)

_PLACES = ["only", "first", "last", "middle"]
_JUMPS = Family(
    Illegal.PATH,
    "{} going {} jumps a piece on the {} square of its path",
    SLIDERS,
    AROUND,
    _PLACES,
    sentence="A bishop, a rook or a queen cannot jump, in any direction.",
    possible=lambda piece, way, place: way in DIRECTIONS_OF[piece],
    once=lambda piece, way, place: place == "only" and (piece != "queen" or way in AROUND[1::2]),
    scene=moves.jumps,
)
_JUMPS_OVER = Family(
    Illegal.PATH,
    "{} jumps an {} piece on the {} square of its path",
    SLIDERS,
    SIDES,
    _PLACES,
    sentence="A bishop, a rook or a queen cannot jump over a piece of either side.",
    once=lambda piece, side, place: (
        (place == "only" and piece != "queen")
        or (place == "middle" and (piece, side) in [("rook", "own"), ("bishop", "enemy")])
    ),
    scene=lambda rng, piece, side, place: moves.jumps(rng, piece, None, place, side),
)

_STRAY_LETTER = Family(
    Illegal.PROMOTION,
    "{} is promoted on its rank {}",
    PIECES,
    range(1, 9),
    sentence="Only a pawn on its last rank is promoted, and never to a king.",
    ruled_out=True,
    possible=lambda piece, rank: piece != "pawn" or rank > 2,
)
_IN_CHECK = Family(
    Illegal.PRIORITY,
    "impossible {} move while in check",
    PIECES,
    sentence="An impossible move is reported as impossible, even while the king is in check.",
    once=["knight"],
    scene=lambda rng, piece: moves.go_by(rng, piece, rng.choice(NEARBY)).adding(
        attack_on(rng, chess.E1, black("bishop")) | {chess.E1: white("king")}
    ),
)
_MARKED = Family(
    Illegal.PRIORITY,
    "impossible {} move with a false colon and a check mark",
    PIECES,
    sentence="An impossible move is reported as impossible, whatever marks it has.",
    once=["rook"],
    scene=lambda rng, piece: moves.go_by(rng, piece, rng.choice(NEARBY)),
)


def impossible_traits(game: LegalGame, record: Record, in_check: bool) -> list[Trait]:
    piece = PIECES[record.piece - 1]
    if in_check:
        # A judge that let the move through would still find fault with it, so it shows the priority only.
        return [_IN_CHECK(piece)]
    traits = _only_fault(game, record, piece)
    if record.mark and record.capture and not game.board.occupied >> record.target & 1:
        traits.append(_MARKED(piece))
    return traits


def _only_fault(game: LegalGame, record: Record, piece: str) -> list[Trait]:
    """A record with two things wrong shows neither, so those get no name."""
    board, source, target = game.board, record.source, record.target
    standing, own = board.piece_type_at(source), board.occupied_co[board.turn]
    if standing != record.piece or not own >> source & 1:
        return [] if record.promotion else _wrong_piece(board, record, piece)
    if source == target:
        return [_STAYS(piece)]
    if record.promotion and (
        piece != "pawn" or rank_of(board, target) != 8 or record.promotion == chess.KING
    ):
        return (
            [_STRAY_LETTER(piece, rank_of(board, target))] if _could_go(board, record.piece, record) else []
        )
    if piece == "king" and board.is_castling(move := chess.Move(source, target)) and board.is_legal(move):
        return [_AS_CASTLING(chess.FILE_NAMES[target & 7])]
    if own >> target & 1 and board.attacks_mask(source) >> target & 1:
        return [_ONTO_OWN(piece), _ONTO_OWN_KIND(piece_on(board, target))]
    offset = OFFSET[source][target]
    if abs(offset.east) > 5 and not own >> target & 1 and _wraps(board, record):
        return [_WRAPS(piece, WEST if offset.east > 0 else EAST)]
    if piece == "pawn":
        return pawn_traits(game, record)
    if own >> target & 1:
        return []
    if reach(record.piece, source) >> target & 1:
        return _blocked(board, record, piece)
    if piece in SLIDERS and rectangle(source, target) & board.occupied:
        return []
    return [_SHAPE(piece, offset) if max(map(abs, offset)) <= 3 else _FAR(piece)]


def _wraps(board: chess.Board, record: Record) -> bool:
    """Whether it is one step to a judge that numbers the squares in one row, from a1 or from a8."""
    east, north = OFFSET[record.source][record.target]
    if record.piece != chess.PAWN and reach(record.piece, record.source) >> record.target & 1:
        return False
    steps = attacks(chess.Piece(record.piece, board.turn), chess.D4, chess.BB_ALL)
    ends = (Offset(east - 8 * (1 if east > 0 else -1), north + carry).after(chess.D4) for carry in (1, -1))
    return any(end is not None and steps >> end & 1 for end in ends)


def _could_go(board: chess.Board, piece: chess.PieceType, record: Record) -> bool:
    """Whether such a piece of the mover's could make the move, if it stood there."""
    source, target = record.source, record.target
    if piece != chess.PAWN:
        return bool((reach(piece, source, board.occupied) & ~board.occupied_co[board.turn]) >> target & 1)
    if board.occupied_co[not board.turn] >> target & 1:
        return bool(chess.BB_PAWN_ATTACKS[board.turn][source] >> target & 1)
    return target - source == (8 if board.turn else -8) and not board.occupied >> target & 1


def _wrong_piece(board: chess.Board, record: Record, named: str) -> list[Trait]:
    standing, as_named = board.piece_type_at(record.source), _could_go(board, record.piece, record)
    if standing is None:
        return [_FROM_EMPTY(named)] if as_named else []
    if whose(board, record.source) == "own":
        name = PIECES[standing - 1]
        fits = {name: _could_go(board, standing, record), named: as_named}
        return [_MISNAMED(name, named, moves_as) for moves_as in fits if fits[moves_as]]
    if standing != record.piece:
        return []
    backward = (
        record.source - record.target == (8 if board.turn else -8) and not board.occupied >> record.target & 1
    )
    return [_ENEMY_PIECE(named)] if as_named else [_ENEMY_PAWN()] if named == "pawn" and backward else []


def _blocked(board: chess.Board, record: Record, piece: str) -> list[Trait]:
    blockers = chess.between(record.source, record.target) & board.occupied
    if blockers.bit_count() != 1:
        return []
    blocker = chess.msb(blockers)
    first, last = (chess.square_distance(blocker, end) == 1 for end in (record.source, record.target))
    place = "only" if first and last else "first" if first else "last" if last else "middle"
    way = DIRECTION[record.source][record.target]
    return [_JUMPS(piece, way, place), _JUMPS_OVER(piece, whose(board, blocker), place)]
