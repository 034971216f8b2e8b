"""Where a legal move goes, and what it takes."""

import chess

from fuzz.generation.directions import DIRECTION, DIRECTIONS_OF, STEPS
from fuzz.search.situations.family import FILES, OFFICERS, PIECES, SLIDERS, Family, Trait, file_of, piece_on

_GOES = Family("{} goes {}", PIECES[1:], STEPS, possible=lambda piece, way: way in DIRECTIONS_OF[piece])
_DISTANCE = Family("{} travels a distance of {}", SLIDERS, range(1, 8))
_CORNER = Family("{} lands on {}", PIECES[1:], ["a1", "h1", "a8", "h8"])
_TAKES = Family("{} takes a {}", PIECES, PIECES[:5])
_PAWN = Family(
    "pawn on the {}-file {}",
    FILES,
    ["steps", "takes a double step", "captures westward", "captures eastward"],
    possible=lambda file, detail: (
        (file, detail) not in [("a", "captures westward"), ("h", "captures eastward")]
    ),
)
_PROMOTED = Family("promoted {} moves", OFFICERS)
_SKIPPED = Family("{} lands on the square that a pawn has just skipped", PIECES[1:])
_PAWN_MOVES = {0: "steps", 1: "captures eastward", -1: "captures westward"}


def movement_traits(board: chess.Board, move: chess.Move, piece: str) -> list[Trait]:
    source, target = move.from_square, move.to_square
    traits = []
    if board.occupied >> target & 1:
        traits.append(_TAKES(piece, piece_on(board, target)))
    if piece == "pawn":
        double = abs(target - source) == 16
        detail = "takes a double step" if double else _PAWN_MOVES[(target & 7) - (source & 7)]
        return [*traits, _PAWN(file_of(source), detail)]
    traits.append(_GOES(piece, DIRECTION[source][target]))
    if piece in SLIDERS:
        traits.append(_DISTANCE(piece, chess.square_distance(source, target)))
    if chess.BB_CORNERS >> target & 1:
        traits.append(_CORNER(piece, chess.square_name(target)))
    if board.promoted >> source & 1:
        traits.append(_PROMOTED(piece))
    if target == board.ep_square:
        traits.append(_SKIPPED(piece))
    return traits
