"""Each condition of castling as the only one that fails, pairs of them, and what merely looks like one."""

from itertools import combinations

import chess

from fuzz.situations.family import PIECES, family, file_of, piece_on, whose
from fuzz.situations.outcome import outcome_of
from fuzz.trail import Trail
from oracle.notation import SHORT_CASTLING, Record, read_record, to_move
from oracle.rules import castling_squares

WINGS = ["short", "long"]
ATTACKED_PLACES = ["out of check by", "through the attack of", "into check by"]
CAPTORS = [*PIECES, "rook from its corner"]

KING_AWAY = family(
    "{} castling with the king {}",
    WINGS,
    ["one step from home", "further from home", "away and another piece in its place"],
)
ROOK_AWAY = family(
    "{} castling with {} in the rook's corner",
    WINGS,
    ["nothing", "an own piece", "an enemy rook", "an enemy piece"],
)
ROOK_CAPTURED = family("{} castling with no rook, since a {} took it", WINGS, CAPTORS)
BLOCKED = family(
    "{} castling blocked only on the {}-file by an {} piece",
    WINGS,
    "bcdfg",
    ["own", "enemy"],
    possible=lambda wing, file, side: (file in "fg") == (wing == "short"),
)
MOVED = family(
    "{} castling after {}", WINGS, ["the king came back", "the rook came back", "the rooks changed places"]
)
REPLACED = family("{} castling with a second rook, since a {} took the first", WINGS, CAPTORS)
ATTACKED = family(
    "{} castling {} a {}",
    WINGS,
    ATTACKED_PLACES,
    PIECES,
    # A king gives no check, and cannot attack the crossed square without attacking the goal too.
    possible=lambda wing, where, piece: piece != "king" or where == "into check by",
)
_CONDITIONS = [
    "a piece away",
    "a blocked way",
    "a past move",
    "a check",
    "an attacked way",
    "an attacked goal",
]
_TWO_FAULTS = family(
    "{} castling with {}",
    WINGS,
    [" and ".join(two) for two in combinations(_CONDITIONS, 2) if two != ("a piece away", "a past move")],
)
ALLOWED = family(
    "{} castling is legal {}",
    WINGS,
    [
        "with the rook attacked",
        "with the b-file square attacked",
        "after the other rook moved",
        "after the other rook was taken",
        "after the other rook left this one's file",
        "after an earlier check",
        "after the opponent castled",
        "after the opponent lost that right",
        "and checks along the file",
        "and checks along the rank",
    ],
    possible=lambda wing, note: wing == "long" or "b-file" not in note,
)


def castling_traits(trail: Trail, record: Record) -> list[str]:
    wing = "short" if record.castling == SHORT_CASTLING else "long"
    failing = {
        condition: traits
        for condition, traits in zip(_CONDITIONS, _obstacles(trail, record, wing), strict=True)
        if traits is not None
    }
    if not failing:
        return [ALLOWED(wing, note) for note in _notes(trail, record)]
    first = next(iter(failing.values()))
    # An enemy rook in the corner attacks the whole way, so it is never the only fault.
    traits = first if len(failing) == 1 or ROOK_AWAY(wing, "an enemy rook") in first else []
    return [_TWO_FAULTS(wing, " and ".join(failing))] if len(failing) == 2 else traits


def _obstacles(trail: Trail, record: Record, wing: str) -> list[list[str] | None]:
    """For each of the conditions: None if it holds, or else the traits to give if it alone fails."""
    board = trail.board
    king, rook = castling_squares(board, record)
    goal = to_move(board, record).to_square
    away = _away(trail, king, rook, wing)
    blockers = list(chess.scan_forward(chess.between(king, rook) & board.occupied))
    blocked = [BLOCKED(wing, file_of(at), whose(board, at)) for at in blockers] if len(blockers) == 1 else []
    obstacles = [
        away,
        blocked if blockers else None,
        None if away is not None else _past(trail, king, rook, wing),
    ]
    for where, square in zip(ATTACKED_PLACES, [king, (king + goal) // 2, goal], strict=True):
        attackers = [piece_on(board, at) for at in board.attackers(not board.turn, square)]
        attackers = [piece for piece in attackers if piece != "king" or square == goal]
        obstacles.append(
            None if not attackers else [ATTACKED(wing, where, attackers[0])] * (len(attackers) == 1)
        )
    return obstacles


def _away(trail: Trail, king: chess.Square, rook: chess.Square, wing: str) -> list[str] | None:
    board = trail.board
    king_now = chess.msb(board.kings & board.occupied_co[board.turn])
    rook_home = board.pieces_mask(chess.ROOK, board.turn) >> rook & 1
    if king_now != king:
        where = "one step from home" if chess.square_distance(king, king_now) == 1 else "further from home"
        where = "away and another piece in its place" if board.piece_at(king) else where
        return [KING_AWAY(wing, where)] if rook_home else []
    if rook_home:
        return None
    corner = "nothing"
    if board.piece_at(rook):
        enemy_rook = piece_on(board, rook) == "rook"
        corner = "an enemy rook" if enemy_rook else f"an {whose(board, rook)} piece"
    captor = _captor(trail, rook)
    captured = [ROOK_CAPTURED(wing, captor)] if captor and not _touches(board, king) else []
    return [ROOK_AWAY(wing, corner), *captured]


def _past(trail: Trail, king: chess.Square, rook: chess.Square, wing: str) -> list[str] | None:
    board = trail.board
    king_moves, rook_moves = _touches(board, king), _touches(board, rook)
    if king_moves:
        return [] if rook_moves else [MOVED(wing, "the king came back")]
    if not rook_moves:
        return None
    if captor := _captor(trail, rook):
        left = any(board.move_stack[ply].from_square == rook and ply % 2 != board.turn for ply in rook_moves)
        return [] if left else [REPLACED(wing, captor)]
    same_rook = _route(board, rook)[-1] == rook
    return [MOVED(wing, "the rook came back" if same_rook else "the rooks changed places")]


def _notes(trail: Trail, record: Record) -> list[str]:
    board, enemy = trail.board, not trail.board.turn
    _, rook = castling_squares(board, record)
    other_rook = rook ^ 7
    route = _route(board, other_rook)
    enemy_words = trail.words[board.turn :: 2]
    castled = any(word.startswith(SHORT_CASTLING) for word in enemy_words)
    outcome = outcome_of(board, to_move(board, record))
    same_rank = outcome.enemy_king >> 3 == rook >> 3
    notes = {
        "with the rook attacked": board.is_attacked_by(enemy, rook),
        "with the b-file square attacked": rook & 7 == 0 and board.is_attacked_by(enemy, rook + 1),
        "after the other rook moved": len(route) > 1,
        "after the other rook was taken": _captor(trail, other_rook),
        "after the other rook left this one's file": any(at & 7 == rook & 7 for at in route[:-1]),
        "after an earlier check": any(word[-1] in "+X" for word in enemy_words),
        "after the opponent castled": castled,
        "after the opponent lost that right": not castled and not board.castling_rights >> (rook ^ 56) & 1,
        "and checks along the file": outcome.checks and not same_rank,
        "and checks along the rank": outcome.checks and same_rank,
    }
    return [note for note, holds in notes.items() if holds]


def _touches(board: chess.Board, square: chess.Square) -> list[int]:
    """The plies that moved from or to the square."""
    return [ply for ply, move in enumerate(board.move_stack) if square in (move.from_square, move.to_square)]


def _captor(trail: Trail, corner: chess.Square) -> str | None:
    """What took the rook in this corner before it ever moved."""
    plies = _touches(trail.board, corner)
    if not plies or trail.board.move_stack[plies[0]].to_square != corner:
        return None
    record = read_record(trail.words[plies[0]])
    from_corner = record.piece == chess.ROOK and record.source == corner ^ 56
    return "rook from its corner" if from_corner else PIECES[record.piece - 1]


def _route(board: chess.Board, start: chess.Square) -> list[chess.Square]:
    """The squares that the piece which began on `start` has stood on."""
    route = [start]
    for move in board.move_stack:
        if move.to_square == route[-1]:
            break
        if move.from_square == route[-1]:
            route.append(move.to_square)
    return route
