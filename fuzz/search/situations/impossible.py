"""The ways in which a record can be no move at all."""

import chess

from fuzz.generation.directions import DIRECTION, DIRECTIONS_OF, LINE, reach
from fuzz.search.situations.family import FILES, PIECES, SLIDERS, Family, Trait, file_of, piece_on, whose
from oracle.notation import Record

_SIDES = ["own", "enemy"]
_SOURCE = Family("{} move from {}", PIECES, ["an empty square", "a square of the enemy's such piece"])
_MISNAMED = Family("{} is named as a {}", PIECES, PIECES, possible=str.__ne__)
_STAYS = Family("{} moves to its own square", PIECES)
_ONTO_OWN = Family("{} lands on its own {}", PIECES, PIECES, possible=lambda *both: both != ("king", "king"))
_FALSE_PROMOTION = Family("{} is promoted {}", PIECES, ["on the last rank", "on the seventh rank", "earlier"])
_JUMPS = Family(
    "{} jumps a piece going {}",
    SLIDERS,
    DIRECTIONS_OF["queen"],
    possible=lambda piece, way: way in DIRECTIONS_OF[piece],
)
_JUMPS_ONE = Family("{} jumps one {} piece {}", SLIDERS, _SIDES, ["at its start", "at its end", "midway"])
_SHAPE = Family(
    "{} goes the wrong way: {}",
    PIECES[1:],
    ["file", "rank", "diagonal", "jump", "crooked", "round the edge"],
    possible=lambda piece, shape: piece == "king" or shape not in [LINE[way] for way in DIRECTIONS_OF[piece]],
)
_OFFSET = Family(
    "{} goes {} across and {} along",
    PIECES[1:],
    range(4),
    range(4),
    possible=lambda piece, across, along: (
        across + along > 0 and not reach(PIECES.index(piece) + 1, 0) >> 8 * along + across & 1
    ),
)
_AS_CASTLING = Family("king goes to the {}-file where it may castle", "acgh")
_PAWN_WAYS = {
    (0, -1): "steps back",
    (1, -1): "steps back diagonally",
    (1, 0): "steps sideways",
    (0, 3): "takes three steps",
    (1, 2): "jumps like a knight",
    (2, 2): "takes two diagonal steps",
}
_PAWN_WAY = Family(
    "pawn {} onto {} square", [*_PAWN_WAYS.values(), "goes round the edge"], ["an empty", "a taken"]
)
_PAWN_BLOCKED = Family("pawn's {} meets an enemy {}", ["step", "double step"], PIECES)
_PAWN_JUMPS = Family("pawn on the {}-file jumps an {} piece", FILES, _SIDES)
_LATE_DOUBLE = Family("pawn takes a double step from its rank {}", [3, 4, 5, 6])
_NOTHING_TO_TAKE = Family(
    "pawn steps diagonally to an empty square {}, with a {}",
    [
        "on its own",
        "beside an enemy pawn off the fifth rank",
        "beside an enemy officer",
        "beside its own piece",
        "beside a pawn that has just taken a single step",
        "beside a pawn whose double step is past",
        "beside a pawn that came earlier by single steps",
        "just after a double step on another file",
    ],
    ["dash", "colon"],
)
_ALSO = Family("impossible {} move {}", PIECES, ["in check", "with a check mark", "with a colon and no prey"])


def impossible_traits(board: chess.Board, record: Record, in_check: bool) -> list[Trait]:
    piece = PIECES[record.piece - 1]
    traits = _reasons(board, record, piece)
    if in_check:
        traits.append(_ALSO(piece, "in check"))
    if record.mark:
        traits.append(_ALSO(piece, "with a check mark"))
    elif record.capture and not board.occupied >> record.target & 1:
        traits.append(_ALSO(piece, "with a colon and no prey"))
    return traits


def _reasons(board: chess.Board, record: Record, piece: str) -> list[Trait]:
    """A record with two things wrong shows neither, so most of those get no name."""
    source, target = record.source, record.target
    found, own = board.piece_type_at(source), board.occupied_co[board.turn]
    way = DIRECTION[source].get(target, "")
    free = not own >> target & 1 and not chess.between(source, target) & board.occupied
    forward = 8 if board.turn else -8
    fits = target - source == forward if piece == "pawn" else way in DIRECTIONS_OF[piece]
    fits = fits and (piece != "king" or chess.square_distance(source, target) == 1)

    if not own >> source & 1:
        if found not in (None, record.piece) or not (fits and free) or record.promotion:
            return []
        return [_SOURCE(piece, "a square of the enemy's such piece" if found else "an empty square")]
    if found != record.piece:
        moves = board.is_pseudo_legal(chess.Move(source, target)) and not record.promotion
        return [_MISNAMED(piece_on(board, source), piece)] if moves else []
    if source == target:
        return [_STAYS(piece)]
    rank = chess.square_rank(target if board.turn else chess.square_mirror(target))
    if record.promotion:
        when = {7: "on the last rank", 6: "on the seventh rank"}.get(rank, "earlier")
        blocked = piece == "pawn" and fits and board.occupied >> target & 1
        return [_FALSE_PROMOTION(piece, when)] if (fits or rank == 7) and free and not blocked else []
    if piece == "king" and source & 7 == 4 and target >> 3 == source >> 3 and file_of(target) in "acgh":
        return [_AS_CASTLING(file_of(target))] if board.is_legal(chess.Move(source, target)) else []
    if own >> target & 1:
        attacks = board.attacks_mask(source) >> target & 1
        return [_ONTO_OWN(piece, piece_on(board, target))] if attacks else []
    if piece == "pawn":
        return _pawn_reasons(board, record, rank)
    if fits:
        return _blocked(board, record, piece, way)
    across, along = abs((source & 7) - (target & 7)), abs((source >> 3) - (target >> 3))
    wraps = across >= 6 and abs(source - target) in (1, 6, 7, 9, 10, 15, 17)
    shape = LINE[way] if way else "round the edge" if wraps else "crooked"
    offsets = [_OFFSET(piece, across, along)] if max(across, along) <= 3 else []
    return [_SHAPE(piece, shape), *offsets] if free else []


def _blocked(board: chess.Board, record: Record, piece: str, way: str) -> list[Trait]:
    blockers = chess.between(record.source, record.target) & board.occupied
    if blockers.bit_count() != 1:
        return []
    blocker = chess.msb(blockers)
    near = [chess.square_distance(blocker, end) == 1 for end in (record.source, record.target)]
    traits = [_JUMPS(piece, way)]
    if not all(near):
        where = "at its start" if near[0] else "at its end" if near[1] else "midway"
        traits.append(_JUMPS_ONE(piece, whose(board, blocker), where))
    return traits


def _pawn_reasons(board: chess.Board, record: Record, rank: int) -> list[Trait]:
    source, target = record.source, record.target
    across = abs((source & 7) - (target & 7))
    ahead = ((target >> 3) - (source >> 3)) * (1 if board.turn else -1)
    taken = board.occupied >> target & 1
    passed = chess.between(source, target) & board.occupied
    if (across, ahead) == (1, 1):
        return [_NOTHING_TO_TAKE(_beside(board, record, rank), "colon" if record.capture else "dash")]
    if (across, ahead) == (0, 1):
        return [_PAWN_BLOCKED("step", piece_on(board, target))]
    if (across, ahead) == (0, 2):
        if rank != 3:
            return [] if taken or passed else [_LATE_DOUBLE(rank - 1)]
        if passed:
            return [] if taken else [_PAWN_JUMPS(file_of(source), whose(board, chess.msb(passed)))]
        return [_PAWN_BLOCKED("double step", piece_on(board, target))]
    wraps = across == 7 and (target - source) * (1 if board.turn else -1) in (7, 9)
    way = "goes round the edge" if wraps else _PAWN_WAYS.get((across, ahead))
    return [_PAWN_WAY(way, "a taken" if taken else "an empty")] if way and not passed else []


def _beside(board: chess.Board, record: Record, rank: int) -> str:
    neighbour = record.source & 56 | record.target & 7
    if not board.occupied >> neighbour & 1:
        return "just after a double step on another file" if board.ep_square and rank == 5 else "on its own"
    if whose(board, neighbour) == "own":
        return "beside its own piece"
    if piece_on(board, neighbour) != "pawn":
        return "beside an enemy officer"
    if rank != 5:
        return "beside an enemy pawn off the fifth rank"
    arrival = next(move for move in reversed(board.move_stack) if move.to_square == neighbour)
    if arrival is board.peek():
        return "beside a pawn that has just taken a single step"
    if abs(arrival.to_square - arrival.from_square) == 16:
        return "beside a pawn whose double step is past"
    return "beside a pawn that came earlier by single steps"
