"""Checks given, checks suffered and pins."""

import chess

from fuzz.generation.directions import DIRECTION, DIRECTIONS_OF, LINE
from fuzz.search.situations.attacks import Attacks
from fuzz.search.situations.family import PIECES, SLIDERS, Family, Trait, piece_on

_ATTACKS = [f"{piece} from the {way}" for piece, ways in DIRECTIONS_OF.items() for way in ways]
_ATTACKS += ["pawn from the east", "pawn from the west"]
_LONG_ATTACKS = [attack for attack in _ATTACKS if attack.split()[0] in SLIDERS]
_EDGES = {
    "a-file": chess.BB_FILE_A,
    "h-file": chess.BB_FILE_H,
    "first rank": chess.BB_RANK_1,
    "eighth rank": chess.BB_RANK_8,
}

STEPS_UNDER = Family("king steps under a {}", _ATTACKS)
_ON_EDGE = Family("king on the {} is left attacked by a {}", _EDGES, PIECES[1:])
_PAWN_ON_EDGE = Family("king {} is left attacked by a pawn", ["on the a-file", "on the h-file", "at home"])
_EDGE_PAWN = Family("king steps under a pawn on the {}-file", "ah")
_TAKES_GUARDED = Family("king takes a piece guarded by a {}", PIECES)
RETREATS = Family("king retreats along the line of a checking {}", SLIDERS)
UNDER_PINNED = Family("king steps under a pinned {}", PIECES[:5])
_NEAR_PAWN = {(0, 1): "in front of", (0, 2): "two squares in front of", (1, -1): "diagonally behind"}
_NEAR_PAWN |= {(1, 0): "beside", (7, 0): "round the edge from", (7, 2): "round the edge from"}
_BY_PAWN = Family("king steps safely {} an enemy pawn", dict.fromkeys(_NEAR_PAWN.values()))
_KINGS_NEAR = Family("king steps to two squares from the other")()

PINNED_BY = Family("piece leaves the pin of a {}", _LONG_ATTACKS)
PINNED = Family(
    "pinned {} {}",
    PIECES[:5],
    ["leaves the pin", "moves along the pin", "takes the pinner"],
    possible=lambda piece, detail: piece != "knight" or detail == "leaves the pin",
)
_IGNORES = Family("{} ignores a check", PIECES[:5])
_IGNORED = Family("check by a {} is ignored", PIECES[:5])
_ANSWERS = Family(
    "{} answers a check by {}",
    PIECES,
    ["capture", "blocking", "flight"],
    possible=lambda piece, way: way != ("blocking" if piece == "king" else "flight"),
)
_DOUBLE = Family("double check is {}", ["half answered", "ignored", "fled"])

_GIVES = Family("check by a {}", [attack for attack in _ATTACKS if not attack.startswith("king")])
DISCOVERS = Family("discovered check by a {}", _LONG_ATTACKS)
UNCOVERED_BY = Family("{} discovers a check", [piece for piece in PIECES if piece != "queen"])
_CHECK_DISTANCE = Family("check along a {} from a distance of {}", ["file", "rank", "diagonal"], range(1, 8))
_CHECK_ON_EDGE = Family("check by a {} to a king on the {}", PIECES[1:5], _EDGES)
_PAWN_CHECK = Family("check by a pawn {}", ["on the a-file", "on the h-file", "on its seventh rank"])
_MATE = Family("mate by a {}", PIECES[:5])
_MARKED = Family(
    "{} is {}",
    ["direct check", "discovered check", "double check", "mate"],
    ["unmarked", "marked with a plus", "marked with an X"],
)
_FALSE_MARK = Family("{} is written with no check given", ["a plus", "an X"])
_MARKS = {"": "unmarked", "+": "marked with a plus", "X": "marked with an X"}


def _attack(king: chess.Square, square: chess.Square, piece: str) -> str:
    way = DIRECTION[king][square]
    return f"{piece} from the {way[-4:] if piece == 'pawn' else way}"


def _edges(square: chess.Square) -> list[str]:
    return [name for name, edge in _EDGES.items() if edge >> square & 1]


def exposure_traits(
    board: chess.Board, move: chess.Move, piece: str, after: Attacks, checkers: chess.Bitboard
) -> list[Trait]:
    """Of a move that leaves its king attacked. Only a lone attacker shows that a judge sees it."""
    traits = []
    if checkers.bit_count() == 2 and piece != "king":
        traits.append(_DOUBLE("half answered" if len(after.threats) == 1 else "ignored"))
    if len(after.threats) != 1:
        return traits
    square, attacker = after.threats[0]
    king = after.own_king
    if attacker != "pawn":
        traits += [_ON_EDGE(edge, attacker) for edge in _edges(king)]
    else:
        traits += [_PAWN_ON_EDGE("at home" if "rank" in edge else f"on the {edge}") for edge in _edges(king)]
    if piece != "king":
        if checkers >> square & 1:
            return [*traits, _IGNORES(piece), _IGNORED(attacker)]
        return [*traits, PINNED(piece, "leaves the pin"), PINNED_BY(_attack(king, square, attacker))]

    if chess.between(square, king) >> move.from_square & 1:
        return [*traits, RETREATS(attacker)]
    traits.append(STEPS_UNDER(_attack(king, square, attacker)))
    if board.occupied >> king & 1:
        traits.append(_TAKES_GUARDED(attacker))
    if attacker == "pawn" and square & 7 in (0, 7):
        traits.append(_EDGE_PAWN(chess.FILE_NAMES[square & 7]))
    if attacker != "king" and board.is_pinned(not board.turn, square):
        traits.append(UNDER_PINNED(attacker))
    return traits


def safety_traits(
    board: chess.Board, move: chess.Move, piece: str, after: Attacks, checkers: chess.Bitboard
) -> list[Trait]:
    """Of a legal move that a timid judge might refuse."""
    traits = []
    target = move.to_square
    if checkers:
        way = "capture" if checkers >> target & 1 else "flight" if piece == "king" else "blocking"
        traits.append(_DOUBLE("fled") if checkers.bit_count() == 2 else _ANSWERS(piece, way))
    if piece == "king":
        for pawn in chess.scan_forward(board.pieces_mask(chess.PAWN, not board.turn)):
            ahead = ((pawn >> 3) - (target >> 3)) * (1 if board.turn else -1)
            where = _NEAR_PAWN.get((abs((pawn & 7) - (target & 7)), ahead))
            if where and (ahead != 2 or pawn >> 3 in (1, 6) or "edge" in where):
                traits.append(_BY_PAWN(where))
        if chess.square_distance(target, after.enemy_king) == 2:
            traits.append(_KINGS_NEAR)
    elif chess.ray(after.own_king, move.from_square) >> target & 1 and board.is_pinned(
        board.turn, move.from_square
    ):
        traits.append(PINNED(piece, "takes the pinner" if board.is_capture(move) else "moves along the pin"))
    return traits


def check_traits(board: chess.Board, move: chess.Move, after: Attacks) -> list[Trait]:
    """Of a legal move that gives check."""
    if len(after.checks) != 1:
        return []
    square, checker = after.checks[0]
    king = after.enemy_king
    traits = [_MATE(checker)] if after.mate else []
    if square != move.to_square:
        mover = piece_on(board, move.from_square)
        return [*traits, DISCOVERS(_attack(king, square, checker)), UNCOVERED_BY(mover)]
    traits.append(_GIVES(_attack(king, square, checker)))
    if checker == "pawn":
        places = [f"on the {edge}" for edge in _edges(square)]
        places += ["on its seventh rank"] if chess.BB_BACKRANKS >> king & 1 else []
        return traits + [_PAWN_CHECK(place) for place in places]
    if checker in SLIDERS:
        traits.append(_CHECK_DISTANCE(LINE[DIRECTION[king][square]], chess.square_distance(king, square)))
    return traits + [_CHECK_ON_EDGE(checker, edge) for edge in _edges(king)]


def mark_trait(move: chess.Move, mark: str, after: Attacks) -> Trait:
    """How a check is marked."""
    direct = after.checks[0][0] == move.to_square
    kind = "double" if len(after.checks) == 2 else "direct" if direct else "discovered"
    return _MARKED("mate" if after.mate else f"{kind} check", _MARKS[mark])


def false_mark_trait(mark: str) -> Trait:
    return _FALSE_MARK("an X" if mark == "X" else "a plus")
