"""Each condition of castling as the only one that fails, pairs of them, and what merely looks like one."""

from itertools import combinations

import chess

from fuzz.generation.legal_game import LegalGame
from fuzz.search.situations.attacks import attacks_after
from fuzz.search.situations.family import PIECES, Family, Trait, file_of, piece_on, whose
from oracle.notation import SHORT, Record
from oracle.rules import castling_squares

WINGS = ["short", "long"]
ATTACKED_PLACES = ["out of check by", "through the attack of", "into check by"]
CAPTORS = [*PIECES, "rook from its corner"]

KING_AWAY = Family(
    "{} castling with the king {}",
    WINGS,
    ["one step from home", "further from home", "away and another piece in its place"],
)
ROOK_AWAY = Family(
    "{} castling with {} in the rook's corner",
    WINGS,
    ["nothing", "an own piece", "an enemy rook", "an enemy piece"],
)
ROOK_CAPTURED = Family("{} castling with no rook, since a {} took it", WINGS, CAPTORS)
BLOCKED = Family(
    "{} castling blocked only on the {}-file by an {} piece",
    WINGS,
    "bcdfg",
    ["own", "enemy"],
    possible=lambda wing, file, side: (file in "fg") == (wing == "short"),
)
MOVED = Family(
    "{} castling after {}", WINGS, ["the king came back", "the rook came back", "the rooks changed places"]
)
REPLACED = Family("{} castling with a second rook, since a {} took the first", WINGS, CAPTORS)
ATTACKED = Family(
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
_TWO_FAULTS = Family(
    "{} castling with {}",
    WINGS,
    [" and ".join(two) for two in combinations(_CONDITIONS, 2) if two != ("a piece away", "a past move")],
)
ALLOWED = Family(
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


def castling_traits(game: LegalGame, record: Record) -> list[Trait]:
    wing = "short" if record.castling == SHORT else "long"
    failing = {
        condition: traits
        for condition, traits in zip(_CONDITIONS, _obstacles(game, record, wing), strict=True)
        if traits is not None
    }
    if not failing:
        return [ALLOWED(wing, note) for note in _notes(game, record)]
    first = next(iter(failing.values()))
    # An enemy rook in the corner attacks the whole way, so it is never the only fault.
    traits = first if len(failing) == 1 or ROOK_AWAY(wing, "an enemy rook") in first else []
    return [_TWO_FAULTS(wing, " and ".join(failing))] if len(failing) == 2 else traits


def _obstacles(game: LegalGame, record: Record, wing: str) -> list[list[Trait] | None]:
    """For each of the conditions: None if it holds, or else the traits to give if it alone fails."""
    board = game.board
    king, rook = castling_squares(board, record)
    goal = record.move(board.turn).to_square
    away = _away(game, king, rook, wing)
    blockers = list(chess.scan_forward(chess.between(king, rook) & board.occupied))
    blocked = [BLOCKED(wing, file_of(at), whose(board, at)) for at in blockers] if len(blockers) == 1 else []
    obstacles = [
        away,
        blocked if blockers else None,
        None if away is not None else _past(game, king, rook, wing),
    ]
    for where, square in zip(ATTACKED_PLACES, [king, (king + goal) // 2, goal], strict=True):
        attackers = [piece_on(board, at) for at in board.attackers(not board.turn, square)]
        attackers = [piece for piece in attackers if piece != "king" or square == goal]
        obstacles.append(
            None if not attackers else [ATTACKED(wing, where, attackers[0])] * (len(attackers) == 1)
        )
    return obstacles


def _away(game: LegalGame, king: chess.Square, rook: chess.Square, wing: str) -> list[Trait] | None:
    board = game.board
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
    captor = _captor(game, rook)
    captured = [ROOK_CAPTURED(wing, captor)] if captor and not _touches(board, king) else []
    return [ROOK_AWAY(wing, corner), *captured]


def _past(game: LegalGame, king: chess.Square, rook: chess.Square, wing: str) -> list[Trait] | None:
    board = game.board
    king_moves, rook_moves = _touches(board, king), _touches(board, rook)
    if king_moves:
        return [] if rook_moves else [MOVED(wing, "the king came back")]
    if not rook_moves:
        return None
    if captor := _captor(game, rook):
        left = any(board.move_stack[ply].from_square == rook and ply % 2 != board.turn for ply in rook_moves)
        return [] if left else [REPLACED(wing, captor)]
    same_rook = _route(board, rook)[-1] == rook
    return [MOVED(wing, "the rook came back" if same_rook else "the rooks changed places")]


def _notes(game: LegalGame, record: Record) -> list[str]:
    board, enemy = game.board, not game.board.turn
    _, rook = castling_squares(board, record)
    other_rook = rook ^ 7
    route = _route(board, other_rook)
    enemy_records = game.records[board.turn :: 2]
    castled = any(each.castling for each in enemy_records)
    after = attacks_after(board, record.move(board.turn))
    same_rank = after.enemy_king >> 3 == rook >> 3
    notes = {
        "with the rook attacked": board.is_attacked_by(enemy, rook),
        "with the b-file square attacked": rook & 7 == 0 and board.is_attacked_by(enemy, rook + 1),
        "after the other rook moved": len(route) > 1,
        "after the other rook was taken": _captor(game, other_rook),
        "after the other rook left this one's file": any(at & 7 == rook & 7 for at in route[:-1]),
        "after an earlier check": any(each.mark for each in enemy_records),
        "after the opponent castled": castled,
        "after the opponent lost that right": not castled and not board.castling_rights >> (rook ^ 56) & 1,
        "and checks along the file": after.checks and not same_rank,
        "and checks along the rank": after.checks and same_rank,
    }
    return [note for note, holds in notes.items() if holds]


def _touches(board: chess.Board, square: chess.Square) -> list[int]:
    """The plies that moved from or to the square."""
    return [ply for ply, move in enumerate(board.move_stack) if square in (move.from_square, move.to_square)]


def _captor(game: LegalGame, corner: chess.Square) -> str | None:
    """What took the rook in this corner before it ever moved."""
    plies = _touches(game.board, corner)
    if not plies or game.board.move_stack[plies[0]].to_square != corner:
        return None
    record = game.records[plies[0]]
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
