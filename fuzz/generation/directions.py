"""Directions and lines on the board, with White at the south."""

import chess

STEPS = {
    "north": (0, 1),
    "south": (0, -1),
    "east": (1, 0),
    "west": (-1, 0),
    "north-east": (1, 1),
    "north-west": (-1, 1),
    "south-east": (1, -1),
    "south-west": (-1, -1),
    "north-north-east": (1, 2),
    "north-north-west": (-1, 2),
    "south-south-east": (1, -2),
    "south-south-west": (-1, -2),
    "east-north-east": (2, 1),
    "east-south-east": (2, -1),
    "west-north-west": (-2, 1),
    "west-south-west": (-2, -1),
}
STRAIGHT, DIAGONAL, JUMPS = list(STEPS)[:4], list(STEPS)[4:8], list(STEPS)[8:]

DIRECTIONS_OF = {
    "knight": JUMPS,
    "bishop": DIAGONAL,
    "rook": STRAIGHT,
    "queen": STRAIGHT + DIAGONAL,
    "king": STRAIGHT + DIAGONAL,
}


def ray(start: chess.Square, direction: str) -> list[chess.Square]:
    """The squares from `start` to the edge, nearest first; for a jump, the one square."""
    across, up = STEPS[direction]
    file, rank = chess.square_file(start), chess.square_rank(start)
    steps = range(1, 2 if direction in JUMPS else 8)
    places = [(file + across * count, rank + up * count) for count in steps]
    return [chess.square(*place) for place in places if min(place) >= 0 and max(place) < 8]


DIRECTION = [{end: name for name in STEPS for end in ray(start, name)} for start in chess.SQUARES]
"""DIRECTION[start][end], where a queen or a knight could go from one to the other."""

LINE = dict.fromkeys(DIAGONAL, "diagonal") | dict.fromkeys(JUMPS, "jump")
LINE |= {"north": "file", "south": "file", "east": "rank", "west": "rank"}


def reach(piece: chess.PieceType, square: chess.Square, occupied: chess.Bitboard = 0) -> int:
    """Where a piece other than a pawn could go from the square, if only `occupied` stood in its way."""
    if piece == chess.KNIGHT:
        return chess.BB_KNIGHT_ATTACKS[square]
    if piece == chess.KING:
        return chess.BB_KING_ATTACKS[square]
    squares = 0
    if piece != chess.ROOK:
        squares |= chess.BB_DIAG_ATTACKS[square][occupied & chess.BB_DIAG_MASKS[square]]
    if piece != chess.BISHOP:
        squares |= chess.BB_RANK_ATTACKS[square][occupied & chess.BB_RANK_MASKS[square]]
        squares |= chess.BB_FILE_ATTACKS[square][occupied & chess.BB_FILE_MASKS[square]]
    return squares
