"""Mistakes in remembering who may still castle."""

import chess

from oracle.notation import LONG, Record
from oracle.rules import Oracle, castling_squares
from oracle.variants.mistakes.common import earlier_positions, rearrange
from oracle.variants.variant import MistakeList

MISTAKES = MistakeList()

# Castling with no rook at all is disputed, so the witnesses bring the other rook round to the corner.
_ROOK_REPLACED = (
    "g2-g4 b7-b6 h2-h4 Сc8-b7 a2-a4 Сb7:h1 Лa1-a3 Сh1-b7 Лa3-h3 a7-a6 Лh3-h1 a6-a5 "
    "Кg1-f3 h7-h6 Сf1-g2 e7-e6 0-0"
)
_SHORT_READY = "Кg1-f3 a7-a6 e2-e3 a6-a5 Сf1-e2 h7-h6"


def _has_left(board: chess.Board, *squares: chess.Square) -> bool:
    """Tell whether the side to move has ever moved from one of these squares."""
    return any(move.from_square in squares for move in board.move_stack[-2::-2])


def _has_touched(board: chess.Board, square: chess.Square) -> bool:
    """Tell whether either side has ever moved from this square or to it."""
    return any(square in (move.from_square, move.to_square) for move in board.move_stack)


@MISTAKES.shown_by(_ROOK_REPLACED)
class CastlesWithReplacedRook(Oracle):
    """It allows castling with another rook that took the place of one captured at home."""

    def has_castling_right(self, board: chess.Board, record: Record) -> bool:
        return not _has_left(board, *castling_squares(board, record))


class _TrustsFlags(Oracle):
    """This oracle castles whenever its flags allow, and never looks whether the rook is there."""

    def notices_capture(self, captor: chess.PieceType | None, move: chess.Move) -> bool:
        """Tell whether this capture of a rook at home clears the rook's flag."""
        raise NotImplementedError

    def has_castling_right(self, board: chess.Board, record: Record) -> bool:
        if super().has_castling_right(board, record):
            return True
        king, rook = castling_squares(board, record)
        return not _has_left(board, king, rook) and not any(
            self.notices_capture(past.piece_type_at(move.from_square), move)
            for past, move in earlier_positions(board)
            if move.to_square == rook and past.piece_at(rook) == chess.Piece(chess.ROOK, board.turn)
        )

    def castlers_at_home(self, board: chess.Board, record: Record) -> bool:
        return super().castlers_at_home(board, record) or self.has_castling_right(board, record)

    def castle(self, board: chess.Board, move: chess.Move) -> None:
        king, rook = chess.Piece(chess.KING, board.turn), chess.Piece(chess.ROOK, board.turn)
        corner = move.to_square + (1 if move.to_square > move.from_square else -2)
        crossed = (move.from_square + move.to_square) // 2
        board.push(move)
        rearrange(board, {corner: None, crossed: rook, move.to_square: king})


@MISTAKES.shown_by(_ROOK_REPLACED)
class CastlesWithCapturedRook(_TrustsFlags):
    """It remembers only whether the king and rook have moved, and castles with a rook that was captured."""

    def notices_capture(self, captor: chess.PieceType | None, move: chess.Move) -> bool:
        return False


@MISTAKES.shown_by(
    "g2-g3 f7-f6 Сf1-g2 Крe8-f7 Сg2:b7 Крf7-g6 Сb7:a8 Крg6-f5 Сa8-b7 Крf5-g4 Сb7-a6 h7-h6 Кg1-f3 Крg4-h3",
    "Кf3-d4 Крh3-g2 h2-h4 Крg2:h1 a2-a4 Крh1-g2 Лa1-a3 Крg2-h3 Лa3-f3 Крh3-g4 Лf3-f4+ Крg4-h5",
    "g3-g4+ Крh5-g6 Лf4-f3 c7-c6 Лf3-h3 c6-c5 Лh3-h1 d7-d6 0-0",
)
class RightSurvivesCaptureByKing(_TrustsFlags):
    """It keeps the right to castle with a rook that the enemy king captured at home."""

    def notices_capture(self, captor: chess.PieceType | None, move: chess.Move) -> bool:
        return captor != chess.KING


@MISTAKES.shown_by(
    "h2-h4 g7-g5 h4:g5 h7-h5 a2-a4 h5-h4 g2-g3 h4:g3 Лa1-a3 Лh8:h1 Лa3:g3 Лh1-h8 Лg3-h3 a7-a6",
    "Лh3-h1 a6-a5 Кg1-f3 b7-b6 Сf1-g2 c7-c6 0-0",
)
class RightSurvivesCornerToCornerCapture(_TrustsFlags):
    """It takes the right to castle from the mover alone when one corner rook captures another."""

    def notices_capture(self, captor: chess.PieceType | None, move: chess.Move) -> bool:
        return not (captor == chess.ROOK and chess.BB_SQUARES[move.from_square] & chess.BB_CORNERS)


@MISTAKES.shown_by("a2-a4 b7-b6 Лa1-a3 b6-b5 Лa3-h3 c7-c6 Лh3-g3 d7-d6", _SHORT_READY, "0-0")
class RookKnownByFile(Oracle):
    """It tells the rooks apart by file alone, so the other rook leaving that file forbids the castling."""

    def has_castling_right(self, board: chess.Board, record: Record) -> bool:
        _, rook = castling_squares(board, record)
        return super().has_castling_right(board, record) and not any(
            chess.square_file(move.from_square) == chess.square_file(rook)
            and move.from_square in past.pieces(chess.ROOK, board.turn)
            for past, move in earlier_positions(board)
        )


@MISTAKES.shown_by("a2-a3 b7-b6 Лa1-a2 b6-b5", _SHORT_READY, "0-0")
class EitherRookForbidsBoth(Oracle):
    """It keeps one flag for both rooks, so a move of either forbids castling on both wings."""

    def has_castling_right(self, board: chess.Board, record: Record) -> bool:
        corners = (chess.A1, chess.H1) if board.turn else (chess.A8, chess.H8)
        return super().has_castling_right(board, record) and not _has_left(board, *corners)


@MISTAKES.shown_by(_SHORT_READY, "Крe1-f1 b7-b6 Крf1-e1 b6-b5 0-0")
class CastlesAfterKingReturns(Oracle):
    """It allows castling with a king that has moved and come back."""

    def has_castling_right(self, board: chess.Board, record: Record) -> bool:
        _, rook = castling_squares(board, record)
        return not _has_touched(board, rook)


@MISTAKES.shown_by("a2-a3 d7-d5 a3-a4 Сc8-f5 a4-a5 Кb8-c6 h2-h3 Фd8-d6 h3-h4 Лa8-b8 h4-h5 Лb8-a8 b2-b3 0-0-0")
class BlackCastlesLongAfterRookReturns(Oracle):
    """It never notes that Black's a8 rook has moved, so Black may castle long once it is back."""

    def has_castling_right(self, board: chess.Board, record: Record) -> bool:
        if board.turn == chess.BLACK and record.castling == LONG:
            return not _has_left(board, chess.E8)
        return super().has_castling_right(board, record)


@MISTAKES.shown_by("d2-d4 e7-e6 Кg1-f3 Сf8-b4+ c2-c3 a7-a6 e2-e3 a6-a5 Сf1-e2 a5-a4 0-0")
class OldCheckForbidsCastling(Oracle):
    """It forbids castling to a king that was in check at any time in the game."""

    def has_castling_right(self, board: chess.Board, record: Record) -> bool:
        return super().has_castling_right(board, record) and not any(
            past.turn == board.turn and past.is_check() for past, _ in earlier_positions(board)
        )
