"""En passant and promotion."""

import chess

from fuzz.generation.directions import DIRECTION, DIRECTIONS_OF, LINE, reach
from fuzz.search.situations.attacks import Attacks
from fuzz.search.situations.family import FILES, OFFICERS, Family, Trait, file_of

_LINES = ["file", "rank", "diagonal"]
EN_PASSANT_FILES = Family(
    "en passant from the {}-file to the {}-file",
    FILES,
    FILES,
    possible=lambda one, other: abs(ord(one) - ord(other)) == 1,
)
EN_PASSANT_EXPOSES = Family("en passant opens a {} to its own king", _LINES)
EN_PASSANT_DISCOVERS = Family("en passant discovers a check along a {}", _LINES)
EN_PASSANT = Family(
    "en passant {}",
    [
        "moves along a pin",
        "takes the checking pawn",
        "ignores a check",
        "gives check with the pawn",
        "gives a double check",
        "discovers a check through the captured pawn",
        "keeps a file shut with the capturing pawn",
        "opens a rank that another piece still shuts",
        "is open to two pawns",
    ],
)


def en_passant_traits(board: chess.Board, move: chess.Move, after: Attacks, checkers: int) -> list[Trait]:
    source, target = move.from_square, move.to_square
    victim = source & 56 | target & 7
    king = after.own_king
    if after.threats:
        if checkers:
            return [EN_PASSANT("ignores a check")]
        return [EN_PASSANT_EXPOSES(LINE[DIRECTION[king][at]]) for at, _ in after.threats]

    traits = [EN_PASSANT_FILES(file_of(source), file_of(target))]
    heavy = (board.rooks | board.queens) & board.occupied_co[not board.turn]
    rest = board.occupied & ~chess.BB_SQUARES[source] & ~chess.BB_SQUARES[victim]
    behind = [at for at in chess.scan_forward(heavy) if chess.between(king, at) >> victim & 1]
    shields = {LINE[DIRECTION[king][at]]: (chess.between(king, at) & rest).bit_count() for at in behind}
    details = {
        "moves along a pin": board.is_pinned(board.turn, source),
        "takes the checking pawn": bool(checkers),
        "gives a double check": len(after.checks) == 2,
        "keeps a file shut with the capturing pawn": shields.get("file") == 0,
        "opens a rank that another piece still shuts": shields.get("rank") == 1,
        "is open to two pawns": len(list(board.generate_pseudo_legal_ep())) == 2,
    }
    traits += [EN_PASSANT(detail) for detail, done in details.items() if done]
    if len(after.checks) == 1:
        at = after.checks[0][0]
        line = LINE[DIRECTION[after.enemy_king][at]]
        if at == target:
            traits.append(EN_PASSANT("gives check with the pawn"))
        elif chess.between(after.enemy_king, at) >> source & 1:
            traits.append(EN_PASSANT_DISCOVERS(line))
        else:
            traits.append(EN_PASSANT("discovers a check through the captured pawn"))
    return traits


_WAYS = ["a step", "a capture"]
_PROMOTES = Family("promotion to a {} by {}", OFFICERS, _WAYS)
PROMOTION_FILE = Family("promotion on the {}-file by {} {}", FILES, _WAYS, ["names its piece", "names none"])
PROMOTION_CHECKS = Family(
    "promotion to a {} checks along a {}",
    OFFICERS,
    [*_LINES, "jump"],
    possible=lambda piece, line: line in [LINE[way] for way in DIRECTIONS_OF[piece]],
)
PROMOTION_SPARES = Family("promotion to a {} gives no check where a queen would", OFFICERS[:3])
PROMOTION = Family(
    "promotion {}",
    [
        "checks through the square that the pawn left",
        "discovers a check",
        "leaves a pin",
        "answers a check",
        "names no piece where a queen would check",
        "gives a second queen",
    ],
)


def promotion_traits(board: chess.Board, move: chess.Move, after: Attacks, checkers: int) -> list[Trait]:
    source, target, king = move.from_square, move.to_square, after.enemy_king
    if after.threats:
        return [PROMOTION("leaves a pin")] if move.promotion and not checkers else []
    way = _WAYS[board.is_capture(move)]
    queen_checks = reach(chess.QUEEN, target, board.occupied & ~chess.BB_SQUARES[source]) >> king & 1
    traits = [PROMOTION_FILE(file_of(target), way, "names its piece" if move.promotion else "names none")]
    if not move.promotion:
        return traits + [PROMOTION("names no piece where a queen would check")] * queen_checks

    piece = chess.piece_name(move.promotion)
    checks = [at for at, _ in after.checks]
    traits.append(_PROMOTES(piece, way))
    if checks == [target]:
        traits.append(PROMOTION_CHECKS(piece, LINE[DIRECTION[target][king]]))
    if queen_checks and not checks:
        traits.append(PROMOTION_SPARES(piece))
    details = {
        "checks through the square that the pawn left": checks == [target]
        and chess.between(target, king) >> source & 1,
        "discovers a check": checks and target not in checks,
        "answers a check": checkers,
        "gives a second queen": piece == "queen" and board.pieces_mask(chess.QUEEN, board.turn),
    }
    return traits + [PROMOTION(detail) for detail, done in details.items() if done]
