"""Where a legal move goes, and what it takes."""

import chess

from fuzz.compass import DIRECTION, DIRECTIONS_OF, STEPS
from fuzz.situations.family import FILES, OFFICERS, PIECES, SLIDERS, family, file_of, piece_on

_GOES = family("{} goes {}", PIECES[1:], STEPS, possible=lambda piece, way: way in DIRECTIONS_OF[piece])
_DISTANCE = family("{} travels a distance of {}", SLIDERS, range(1, 8))
_CORNER = family("{} lands on {}", PIECES[1:], ["a1", "h1", "a8", "h8"])
_TAKES = family("{} takes a {}", PIECES, PIECES[:5])
_PAWN = family(
    "pawn on the {}-file {}",
    FILES,
    ["steps", "takes a double step", "captures westward", "captures eastward"],
    possible=lambda file, deed: (file, deed) not in [("a", "captures westward"), ("h", "captures eastward")],
)
_PROMOTED = family("promoted {} moves", OFFICERS)
_SKIPPED = family("{} lands on the square that a pawn has just skipped", PIECES[1:])
_PAWN_DEEDS = {0: "steps", 1: "captures eastward", -1: "captures westward"}


def movement_traits(board: chess.Board, move: chess.Move, piece: str) -> list[str]:
    source, target = move.from_square, move.to_square
    traits = []
    if board.occupied >> target & 1:
        traits.append(_TAKES(piece, piece_on(board, target)))
    if piece == "pawn":
        double = abs(target - source) == 16
        deed = "takes a double step" if double else _PAWN_DEEDS[(target & 7) - (source & 7)]
        return [*traits, _PAWN(file_of(source), deed)]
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
