"""Checks given, checks suffered and pins."""

from itertools import product

import chess

from fuzz.generation.directions import (
    AROUND,
    DIRECTION,
    DIRECTIONS_OF,
    EAST,
    LINE,
    NORTH,
    OFFSET,
    PIECES,
    RIMS_AT,
    SLIDERS,
    STRAIGHT,
    WEST,
    Offset,
    PawnOffset,
    reach,
)
from fuzz.generation.scenes import kings
from fuzz.generation.scenes.script import some
from fuzz.search.situations.attacks import Attacks
from fuzz.search.situations.movement import pawn_offset
from fuzz.situations.family import Family, Illegal, Legal, Trait, piece_on

# A pawn attacks from the east or the west: whether that is north or south goes with its colour.
_WAYS = DIRECTIONS_OF | {"pawn": [EAST, WEST]}
_NOT_KING = PIECES[:5]
_CLOSE = [Offset(*each) for each in product(range(-2, 3), repeat=2) if any(each)]


def _attacks_so(piece: str, way: Offset) -> bool:
    return way in _WAYS[piece]


def _way(king: chess.Square, square: chess.Square, piece: str) -> Offset:
    way = DIRECTION[king][square]
    return Offset(way.east, 0) if piece == "pawn" else way


_STEPS_UNDER = Family(
    Illegal.KING_IN_CHECK,
    "king steps under a {} to its {}",
    PIECES,
    LINE,
    sentence="A king may not step onto an attacked square.",
    possible=_attacks_so,
    each=[("pawn", EAST)],
    once=[
        ("pawn", WEST),
        ("knight", (1, 2)),
        ("bishop", (-1, 1)),
        ("king", (1, 1)),
        ("king", (-1, -1)),
        ("king", EAST),
    ],
    scene=lambda rng, piece, way: kings.steps_under(
        rng, piece, Offset(way.east, 1) if piece == "pawn" else way
    ),
)
_TAKES_GUARDED = Family(
    Illegal.KING_IN_CHECK,
    "king takes a piece guarded by a {}",
    PIECES,
    sentence="A king may not take a guarded piece.",
    once=["queen"],
    scene=lambda rng, piece: kings.steps_under(rng, piece, prey=some(rng, "enemy")),
)
_RETREATS = Family(
    Illegal.KING_IN_CHECK,
    "king retreats along the line of a checking {}",
    SLIDERS,
    sentence="A king cannot leave a check by retreating along its line.",
    once=["bishop"],
    scene=kings.retreats,
)
_UNDER_PINNED = Family(
    Illegal.KING_IN_CHECK,
    "king steps under a pinned {}",
    _NOT_KING,
    sentence="A pinned piece still attacks the squares where a king might step.",
    once=["knight"],
    scene=kings.steps_under_pinned,
)
_LEAVES_PIN_OF = Family(
    Illegal.KING_IN_CHECK,
    "piece leaves the pin of a {} to the {}",
    SLIDERS,
    AROUND,
    sentence="A move may not open a line to one's own king.",
    possible=_attacks_so,
    once=[("bishop", (-1, 1)), ("rook", NORTH), ("queen", EAST)],
    scene=lambda rng, slider, way: kings.pinned(rng, rng.choice(_NOT_KING), "off the line", slider, way),
)
_LEAVES_PIN = Family(
    Illegal.KING_IN_CHECK,
    "pinned {} leaves the line",
    _NOT_KING,
    sentence="A pinned piece may not leave the line of the pin.",
    once=["pawn", "knight"],
    scene=lambda rng, piece: kings.pinned(rng, piece, "off the line"),
)
_IGNORES = Family(
    Illegal.KING_IN_CHECK,
    "{} ignores a check by a {}",
    _NOT_KING,
    _NOT_KING,
    sentence="A check must be answered.",
    once=[("pawn", "bishop"), ("bishop", "knight")],
    scene=lambda rng, piece, checker: kings.in_check(rng, piece, "does nothing for it", checker),
)
_HALF_ANSWERED = Family(
    Illegal.KING_IN_CHECK,
    "{} answers only one of two checks",
    _NOT_KING,
    sentence="Only a king's move answers a double check.",
    once=["knight"],
    scene=kings.in_double_check,
)


def exposure_traits(
    board: chess.Board, move: chess.Move, piece: str, after: Attacks, checkers: int
) -> list[Trait]:
    """Of a move that leaves its king attacked. Only a lone attacker shows that a judge sees it."""
    if len(after.threats) != 1:
        return []
    (square, attacker), king = after.threats[0], after.own_king
    if piece != "king":
        if checkers >> square & 1:
            return [_HALF_ANSWERED(piece) if checkers.bit_count() == 2 else _IGNORES(piece, attacker)]
        return [_LEAVES_PIN(piece), _LEAVES_PIN_OF(attacker, DIRECTION[king][square])]
    if chess.between(square, king) >> move.from_square & 1:
        return [_RETREATS(attacker)]
    if board.occupied >> king & 1:
        return [_TAKES_GUARDED(attacker)]
    if attacker != "king" and board.is_pinned(not board.turn, square):
        return [_UNDER_PINNED(attacker)]
    return [_STEPS_UNDER(attacker, _way(king, square, attacker))]


_NEAR = Family(
    Legal.KINGS,
    "king steps safely, with a {} to its {}",
    PIECES[1:],
    _CLOSE,
    sentence="The king steps to a safe square near an enemy piece.",
    possible=lambda piece, offset: not reach(PIECES.index(piece) + 1, chess.D4) >> offset.after(chess.D4) & 1,
    once=lambda piece, offset: piece == "king" and 0 in offset,
    scene=kings.steps_near,
)
_NEAR_PAWN = Family(
    Legal.KINGS,
    "king steps safely, with an enemy pawn {} of it",
    [PawnOffset(*each) for each in _CLOSE],
    sentence="The king steps to a safe square near an enemy pawn.",
    possible=lambda offset: offset not in [(1, 1), (-1, 1)],
    each=[(0, 1), (1, -1)],
    once=[(0, 2), (0, -1), (1, 0), (-1, 0), (-1, -1), (1, 2), (2, 1), (-2, 1)],
    scene=lambda rng, offset: kings.steps_near(rng, "pawn", offset),
)
_KEEPS_PIN = Family(
    Legal.PINS,
    "pinned {} moves {}",
    ["pawn", *SLIDERS],
    ["along the line", "onto the pinner"],
    sentence="A pinned piece moves along the line of the pin.",
    once=lambda piece, goes: piece != "queen",
    scene=kings.pinned,
)
_REPLIES = Family(
    Legal.REPLIES_TO_CHECK,
    "{} in a check {}",
    PIECES,
    ["takes the checker", "blocks", "flees"],
    sentence="The move answers a check.",
    possible=lambda piece, reply: reply != ("blocks" if piece == "king" else "flees"),
    once=lambda piece, reply: piece in ("pawn", "knight", "king"),
    scene=kings.in_check,
)
_FLEES_DOUBLE = Family(
    Legal.DISCOVERED_CHECKS,
    "king flees a double check",
    sentence="The king leaves a double check.",
    once=True,
    scene=lambda rng: kings.in_double_check(rng, "king"),
)
_WITHIN_TWO = [sum(1 << to for to in range(64) if 0 < chess.square_distance(at, to) <= 2) for at in range(64)]


def safety_traits(
    board: chess.Board, move: chess.Move, piece: str, after: Attacks, checkers: int
) -> list[Trait]:
    """Of a legal move that a timid judge might refuse."""
    traits = []
    source, target = move.from_square, move.to_square
    if checkers:
        reply = "takes the checker" if checkers >> target & 1 else "flees" if piece == "king" else "blocks"
        traits.append(_FLEES_DOUBLE() if checkers.bit_count() == 2 else _REPLIES(piece, reply))
    if piece == "king":
        for other in chess.scan_forward(_WITHIN_TWO[target] & board.occupied_co[not board.turn]):
            if board.pawns >> other & 1:
                traits.append(_NEAR_PAWN(pawn_offset(board, target, other)))
            elif not chess.between(target, other) & board.occupied:
                traits.append(_NEAR(piece_on(board, other), OFFSET[target][other]))
    elif chess.ray(after.own_king, source) >> target & 1 and board.is_pinned(board.turn, source):
        traits.append(_KEEPS_PIN(piece, "onto the pinner" if board.is_capture(move) else "along the line"))
    return traits


_CHECKS = Family(
    Legal.CHECKS,
    "check by a {} from the {}",
    _NOT_KING,
    LINE,
    sentence="The move gives check.",
    possible=_attacks_so,
    each=lambda piece, way: piece in ("pawn", "knight"),
    once=lambda piece, way: piece != "queen" or way in (NORTH, WEST, (1, 1), (-1, -1)),
    scene=lambda rng, piece, way: kings.checks_from(
        rng, piece, Offset(way.east, -1) if piece == "pawn" else way
    ),
)
_CHECKS_ALONG = Family(
    Legal.CHECKS,
    "check from the {} at a distance of {}",
    AROUND,
    range(1, 8),
    sentence="The move gives check along a line.",
    once=[(NORTH, 1), (WEST, 1), ((1, -1), 1), (EAST, 7), ((1, 1), 6)],
    scene=kings.checks_along,
)
_KING_ON_RIM = Family(
    Legal.CHECKS,
    "check by a {} to a king on the {} rim",
    _NOT_KING,
    AROUND,
    sentence="The move checks a king on the edge of the board.",
    once=lambda piece, rim: piece in ("pawn", "knight") and rim in (EAST, WEST),
    scene=kings.checks_king_on_rim,
)
_FROM_RIM = Family(
    Legal.CHECKS,
    "check by a {} from the {} rim",
    _NOT_KING,
    AROUND,
    sentence="The check comes from the edge of the board.",
    # A bishop comes to a corner along the one diagonal on which it could give check from there.
    possible=lambda piece, rim: rim in {"pawn": [EAST, WEST], "bishop": STRAIGHT}.get(piece, AROUND),
    each=lambda piece, rim: piece == "rook" and rim in STRAIGHT,
    once=lambda piece, rim: piece != "queen" and rim in STRAIGHT,
    scene=kings.checks_from_rim,
)
_DISCOVERS = Family(
    Legal.DISCOVERED_CHECKS,
    "discovered check by a {} from the {}",
    SLIDERS,
    AROUND,
    sentence="The move uncovers a check by another piece.",
    possible=_attacks_so,
    once=lambda slider, way: (slider == "queen") == (way in (NORTH, (1, -1))),
    scene=lambda rng, slider, way: kings.discovers(rng, "", slider, way),
)
_UNCOVERS = Family(
    Legal.DISCOVERED_CHECKS,
    "{} discovers a check",
    PIECES,
    sentence="A piece steps off a line and so gives a discovered check.",
    possible=lambda piece: piece != "queen",
    once=True,
    scene=kings.discovers,
)
_DOUBLE_CHECK = Family(
    Legal.DISCOVERED_CHECKS,
    "double check",
    sentence="The move gives a double check.",
    once=True,
    scene=lambda rng: kings.discovers(rng, double=True),
)


def check_traits(board: chess.Board, move: chess.Move, after: Attacks) -> list[Trait]:
    """Of a legal move that gives check."""
    if len(after.checks) != 1:
        return [_DOUBLE_CHECK()]
    (square, checker), king = after.checks[0], after.enemy_king
    way = _way(king, square, checker)
    if square != move.to_square:
        return [_DISCOVERS(checker, way), _UNCOVERS(piece_on(board, move.from_square))]
    traits = [_CHECKS(checker, way)]
    if checker in SLIDERS:
        traits.append(_CHECKS_ALONG(way, chess.square_distance(king, square)))
    traits += [_KING_ON_RIM(checker, rim) for rim in RIMS_AT[king]]
    return traits + [_FROM_RIM(checker, rim) for rim in RIMS_AT[square]]
