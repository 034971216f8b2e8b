"""En passant and promotion, when the move can be carried out."""

import chess

from fuzz.generation.directions import (
    AROUND,
    DIRECTION,
    DIRECTIONS_OF,
    EAST,
    LINE,
    LINES,
    OFFICERS,
    SOUTH,
    WEST,
    reach,
)
from fuzz.generation.scenes import pawns
from fuzz.generation.scenes.script import Scene, black, white
from fuzz.search.situations.attacks import Attacks
from fuzz.situations.family import FILES, Family, Illegal, Legal, Trait, file_of

_LINES = ["file", "rank", "diagonal"]


def _with(surroundings: pawns.Surroundings) -> Scene:
    return lambda rng: pawns.en_passant(rng, surroundings)


_EN_PASSANT = Family(
    Legal.EN_PASSANT,
    "en passant onto the {}-file, going {}",
    FILES,
    [EAST, WEST],
    sentence="A pawn that is captured en passant leaves the board.",
    possible=lambda file, way: 0 <= FILES.index(file) - way.east < 8,
    each=lambda file, way: file in "ah",
    scene=lambda rng, file, way: pawns.Passing.drawn(rng, FILES.index(file), way).script({}),
)
_TWO_PAWNS = Family(
    Legal.EN_PASSANT,
    "en passant is open to two pawns",
    sentence="Either of two pawns could capture en passant.",
    once=True,
    scene=_with(pawns.second_pawn),
)

_AND_CHECK = Legal.EN_PASSANT_AND_CHECK
_DISCOVERS = Family(
    _AND_CHECK,
    "en passant discovers a check along a {}",
    _LINES,
    sentence="A capture en passant gives a discovered check.",
    once=["rank"],
    scene=lambda rng, line: pawns.en_passant(rng, pawns.on_line(black("king"), line)),
)
_THROUGH_VICTIM = Family(
    _AND_CHECK,
    "en passant discovers a check through the captured pawn",
    sentence="A capture en passant gives check through the square of the captured pawn.",
    each=True,
    scene=_with(pawns.on_line(black("king"), "diagonal", through_victim=True)),
)
_PAWN_CHECKS = Family(
    _AND_CHECK,
    "en passant gives check with the pawn",
    sentence="A pawn captures en passant and gives check.",
    once=True,
    scene=_with(pawns.capture_checks),
)
_DOUBLE_CHECK = Family(
    _AND_CHECK,
    "en passant gives a double check",
    sentence="A capture en passant gives a double check.",
    scene=_with(pawns.double_check),
)
_TAKES_CHECKER = Family(
    _AND_CHECK,
    "en passant takes the checking pawn",
    sentence="A pawn that gives check is captured en passant.",
    each=True,
    scene=_with(pawns.victim_checks),
)
_ALONG_PIN = Family(
    _AND_CHECK,
    "en passant moves along a pin",
    sentence="A pinned pawn captures en passant along the line of the pin.",
    once=True,
    scene=_with(pawns.along_pin),
)
_FILE_STAYS_SHUT = Family(
    _AND_CHECK,
    "en passant keeps a file shut with the capturing pawn",
    sentence="After a capture en passant, the capturing pawn shields its king on the file.",
    scene=_with(pawns.on_line(white("king"), "file", through_victim=True)),
)
_RANK_STAYS_SHUT = Family(
    _AND_CHECK,
    "en passant opens a rank that another piece still shuts",
    sentence="After a capture en passant, another piece still shields the king on the rank.",
    scene=_with(pawns.third_shield),
)

_EXPOSES = Family(
    Illegal.KING_IN_CHECK,
    "en passant opens a {} to its own king",
    _LINES,
    sentence="A capture en passant may not open a line to one's own king.",
    once=["file", "rank"],
    scene=lambda rng, line: pawns.en_passant(rng, pawns.on_line(white("king"), line)),
)
_IGNORES_CHECK = Family(
    Illegal.KING_IN_CHECK,
    "en passant ignores a check",
    sentence="A capture en passant may not leave one's own king in check.",
    scene=_with(pawns.double_step_discovers),
)


def en_passant_traits(board: chess.Board, move: chess.Move, after: Attacks, checkers: int) -> list[Trait]:
    source, target = move.from_square, move.to_square
    victim = source & 56 | target & 7
    king = after.own_king
    if after.threats:
        return (
            [_IGNORES_CHECK()]
            if checkers
            else [_EXPOSES(LINE[DIRECTION[king][at]]) for at, _ in after.threats]
        )

    heavy = (board.rooks | board.queens) & board.occupied_co[not board.turn]
    rest = board.occupied & ~chess.BB_SQUARES[source] & ~chess.BB_SQUARES[victim]
    behind = [at for at in chess.scan_forward(heavy) if chess.between(king, at) >> victim & 1]
    shields = {LINE[DIRECTION[king][at]]: (chess.between(king, at) & rest).bit_count() for at in behind}
    holds = {
        _ALONG_PIN: board.is_pinned(board.turn, source),
        _TAKES_CHECKER: bool(checkers),
        _DOUBLE_CHECK: len(after.checks) == 2,
        _FILE_STAYS_SHUT: shields.get("file") == 0,
        _RANK_STAYS_SHUT: shields.get("rank") == 1,
        _TWO_PAWNS: len(list(board.generate_pseudo_legal_ep())) == 2,
    }
    traits = [family() for family in holds if holds[family]]
    if len(after.checks) == 1:
        at = after.checks[0][0]
        if chess.between(after.enemy_king, at) >> source & 1:
            traits.append(_DISCOVERS(LINE[DIRECTION[after.enemy_king][at]]))
        else:
            traits.append(_PAWN_CHECKS() if at == target else _THROUGH_VICTIM())
    return [*traits, _EN_PASSANT(file_of(target), DIRECTION[source][victim])]


_WAYS = ["a step", "a capture"]
_PROMOTES = Family(
    Legal.PROMOTION,
    "promotion to a {} by {}",
    OFFICERS,
    _WAYS,
    sentence="A pawn is promoted to the piece that the record names.",
    each=[("queen", "a step"), ("knight", "a capture"), ("rook", "a capture"), ("bishop", "a step")],
    scene=lambda rng, piece, way: pawns.promotes(rng, piece, way == "a capture"),
)
_ON_FILE = Family(
    Legal.PROMOTION,
    "promotion on the {}-file",
    FILES,
    sentence="A pawn may be promoted on any file.",
    is_general=True,
    once=["a", "h"],
    scene=lambda rng, file: pawns.promotes(rng, file=FILES.index(file)),
)
_CHECKS = Family(
    Legal.PROMOTION_AND_CHECK,
    "promotion to a {} checks along a {}",
    OFFICERS,
    LINES,
    sentence="A pawn is promoted, and the new piece gives check.",
    possible=lambda piece, line: LINES[line][0] in DIRECTIONS_OF[piece],
    each=[("queen", "rank")],
    once=[("knight", "jump"), ("bishop", "diagonal"), ("rook", "rank")],
    scene=lambda rng, piece, line: pawns.promotes_near_king(rng, piece, *LINES[line]),
)
_SPARES = Family(
    Legal.PROMOTION_AND_CHECK,
    "promotion to a {} gives no check where a queen would",
    OFFICERS[:3],
    sentence="The new piece gives no check, though a queen would.",
    once=["knight"],
    scene=lambda rng, piece: pawns.promotes_near_king(rng, piece, *AROUND),
)
_CHECKS_BACK = Family(
    Legal.PROMOTION_AND_CHECK,
    "promotion checks through the square that the pawn left",
    sentence="The new piece gives check through the square that the pawn has left.",
    once=True,
    scene=lambda rng: pawns.promotes_near_king(rng, "queen", SOUTH),
)
_UNCOVERS = Family(
    Legal.PROMOTION_AND_CHECK,
    "promotion discovers a check",
    sentence="A promotion gives a discovered check.",
    once=True,
    scene=lambda rng: pawns.promotes_off_line(rng, black("king")),
)
_ANSWERS_CHECK = Family(
    Legal.PROMOTION_AND_CHECK, "promotion answers a check", sentence="A promotion answers a check."
)
_LEAVES_PIN = Family(
    Illegal.KING_IN_CHECK,
    "promotion leaves a pin",
    sentence="A pinned pawn may not leave the line of the pin, even to be promoted.",
    scene=lambda rng: pawns.promotes_off_line(rng, white("king")),
)
_NO_PIECE = Family(
    Illegal.PROMOTION,
    "pawn reaches the last rank of the {}-file and names no piece",
    FILES,
    sentence="A pawn that reaches the last rank must name its new piece.",
    scene=lambda rng, file: pawns.promotes(rng, None, file=FILES.index(file)),
)
_NO_PIECE_TO_CHECK = Family(
    Illegal.PROMOTION,
    "pawn names no piece where a queen would check",
    sentence="A pawn must name its new piece, even where a queen would give check.",
    once=True,
    scene=lambda rng: pawns.promotes_near_king(rng, None, *AROUND),
)


def promotion_traits(board: chess.Board, move: chess.Move, after: Attacks, checkers: int) -> list[Trait]:
    source, target, king = move.from_square, move.to_square, after.enemy_king
    if after.threats:
        return [_LEAVES_PIN()] if move.promotion and not checkers else []
    queen_checks = reach(chess.QUEEN, target, board.occupied & ~chess.BB_SQUARES[source]) >> king & 1
    if not move.promotion:
        return ([_NO_PIECE_TO_CHECK()] if queen_checks else []) + [_NO_PIECE(file_of(target))]

    piece, checks = chess.piece_name(move.promotion), [at for at, _ in after.checks]
    holds = {
        _CHECKS_BACK: checks == [target] and chess.between(target, king) >> source & 1,
        _UNCOVERS: checks and target not in checks,
        _ANSWERS_CHECK: checkers,
    }
    traits = [family() for family in holds if holds[family]]
    if checks == [target]:
        traits.append(_CHECKS(piece, LINE[DIRECTION[target][king]]))
    if queen_checks and not checks:
        traits.append(_SPARES(piece))
    return [*traits, _PROMOTES(piece, _WAYS[board.is_capture(move)]), _ON_FILE(file_of(target))]
