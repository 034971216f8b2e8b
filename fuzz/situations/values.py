"""The values that many families have. A value that only one rule needs stands in that rule's module."""

from enum import IntEnum, StrEnum

import chess


class Piece(IntEnum):
    """A kind of piece. Its number is python-chess's, so either will do where the other is expected."""

    PAWN = chess.PAWN
    KNIGHT = chess.KNIGHT
    BISHOP = chess.BISHOP
    ROOK = chess.ROOK
    QUEEN = chess.QUEEN
    KING = chess.KING

    def __str__(self) -> str:
        return self.name.lower()


PIECES = list(Piece)
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = PIECES
SLIDERS = [BISHOP, ROOK, QUEEN]
OFFICERS = [KNIGHT, *SLIDERS]
BUT_KING = [PAWN, *OFFICERS]
BUT_PAWN = [*OFFICERS, KING]


class File(IntEnum):
    A, B, C, D, E, F, G, H = range(8)

    def __str__(self) -> str:
        return self.name.lower()


class Side(StrEnum):
    """The owner of a piece, as the side to move sees it."""

    OWN = "own"
    ENEMY = "enemy"


class Line(StrEnum):
    FILE = "file"
    RANK = "rank"
    DIAGONAL = "diagonal"
    JUMP = "jump"


class Manner(StrEnum):
    """The base of the enums that say how a situation comes about.

    A bug is often confined to one manner, so findings that differ in it count apart. A bug is seldom confined
    to one colour, file or direction.
    """


class MoveKind(StrEnum):
    """The kinds of move that a program may handle in separate code."""

    STEP = "pawn step"
    DOUBLE_STEP = "double step"
    PAWN_CAPTURE = "pawn capture"
    EN_PASSANT = "en passant"
    PROMOTION = "promotion"
    PROMOTION_BY_CAPTURE = "promotion by capture"
    SHORT_CASTLING = "short castling"
    LONG_CASTLING = "long castling"
    KNIGHT_MOVE = "knight move"
    BISHOP_MOVE = "bishop move"
    ROOK_MOVE = "rook move"
    QUEEN_MOVE = "queen move"
    KING_MOVE = "king move"
    KNIGHT_CAPTURE = "knight capture"
    BISHOP_CAPTURE = "bishop capture"
    ROOK_CAPTURE = "rook capture"
    QUEEN_CAPTURE = "queen capture"
    KING_CAPTURE = "king capture"

    @property
    def piece(self) -> Piece:
        if self in CASTLINGS:
            return KING
        return next((piece for piece in BUT_PAWN if self in (_MOVE_OF[piece], _CAPTURE_OF[piece])), PAWN)

    @property
    def is_capture(self) -> bool:
        by_pawn = (MoveKind.PAWN_CAPTURE, MoveKind.EN_PASSANT, MoveKind.PROMOTION_BY_CAPTURE)
        return self in by_pawn or self in _CAPTURE_OF.values()


PROMOTIONS = [MoveKind.PROMOTION, MoveKind.PROMOTION_BY_CAPTURE]
CASTLINGS = [MoveKind.SHORT_CASTLING, MoveKind.LONG_CASTLING]
SPECIAL_KINDS = [MoveKind.EN_PASSANT, *PROMOTIONS, *CASTLINGS]

_MOVE_OF: dict[chess.PieceType, MoveKind] = {piece: MoveKind[f"{piece.name}_MOVE"] for piece in BUT_PAWN}
_CAPTURE_OF: dict[chess.PieceType, MoveKind] = {
    piece: MoveKind[f"{piece.name}_CAPTURE"] for piece in BUT_PAWN
}


def kind_of(
    piece: chess.PieceType, source: chess.Square, target: chess.Square, is_castling: bool, is_taken: bool
) -> MoveKind:
    """Name the kind of a move that can be carried out. `is_taken` says that a piece stands on its target."""
    if is_castling:
        return MoveKind.SHORT_CASTLING if target > source else MoveKind.LONG_CASTLING
    if piece != PAWN:
        return _CAPTURE_OF[piece] if is_taken else _MOVE_OF[piece]
    if chess.BB_SQUARES[target] & chess.BB_BACKRANKS:
        return MoveKind.PROMOTION_BY_CAPTURE if is_taken else MoveKind.PROMOTION
    if chess.square_file(source) != chess.square_file(target):
        return MoveKind.PAWN_CAPTURE if is_taken else MoveKind.EN_PASSANT
    return MoveKind.STEP if abs(target - source) == 8 else MoveKind.DOUBLE_STEP
