"""Mistakes in how a pawn moves, captures and is promoted."""

import chess

from oracle.notation import Record
from oracle.rules import Oracle, reaches_last_rank
from oracle.variants.mistakes.common import forward, taken_back
from oracle.variants.variant import MistakeList

MISTAKES = MistakeList()


def _is_double_step(board: chess.Board, record: Record) -> bool:
    return record.target - record.source == 2 * forward(board.turn)


@MISTAKES.shown_by("Кg1-f3 a7-a6 f2-f4")
class PawnJumpsOverPiece(Oracle):
    """It checks only the landing square of a pawn's double step, so the pawn can jump over a piece."""

    def pawn_reaches(self, board: chess.Board, record: Record) -> bool:
        if _is_double_step(board, record) and chess.square_rank(record.source) == (1 if board.turn else 6):
            return board.piece_type_at(record.target) is None
        return super().pawn_reaches(board, record)


@MISTAKES.shown_by("e2-e3 a7-a6 e3-e5")
class DoubleStepFromAnyRank(Oracle):
    """It allows a double step to a pawn that has already moved."""

    def pawn_reaches(self, board: chess.Board, record: Record) -> bool:
        if _is_double_step(board, record):
            way = chess.between(record.source, record.target) | chess.BB_SQUARES[record.target]
            return not board.occupied & way
        return super().pawn_reaches(board, record)


@MISTAKES.shown_by("e2-e4 e7-e5 e4:e5")
class PawnCapturesForward(Oracle):
    """It lets a pawn capture the piece straight in front of it."""

    def pawn_reaches(self, board: chess.Board, record: Record) -> bool:
        return record.target == record.source + forward(board.turn) or super().pawn_reaches(board, record)


@MISTAKES.shown_by("e2-e4 d7-d5 e4-e5 d5-d4 a2-a3 d4:e5")
class BlackPawnCapturesBackwards(Oracle):
    """It lets a black pawn capture diagonally backwards as well as forwards."""

    def pawn_reaches(self, board: chess.Board, record: Record) -> bool:
        behind = chess.BB_PAWN_ATTACKS[chess.WHITE][record.source] & board.occupied
        if board.turn == chess.BLACK and behind & chess.BB_SQUARES[record.target]:
            return True
        return super().pawn_reaches(board, record)


@MISTAKES.shown_by("e2-d3")
class PawnStepsDiagonally(Oracle):
    """It lets a pawn step diagonally forward with nothing to capture."""

    def pawn_reaches(self, board: chess.Board, record: Record) -> bool:
        return self.piece_reaches(board, record) or super().pawn_reaches(board, record)


_PAWN_ON_B7 = "a2-a4 h7-h6 a4-a5 h6-h5 a5-a6 h5-h4 a6:b7 h4-h3"
_PAWN_ON_C7 = "b2-b4 h7-h6 b4-b5 h6-h5 b5-b6 h5-h4 b6:c7 h4-h3"


def _checks_as(board: chess.Board, promotion: chess.PieceType | None) -> bool:
    """Tell whether the promotion just played would give check with this piece instead."""
    with taken_back(board) as move:
        return board.gives_check(chess.Move(move.from_square, move.to_square, promotion))


@MISTAKES.shown_by(_PAWN_ON_B7, "b7:a8Кр")
class PromotesToKing(Oracle):
    """It lets a pawn become a second king."""

    def may_promote(self, board: chess.Board, record: Record) -> bool:
        return reaches_last_rank(board, record)


@MISTAKES.shown_by(_PAWN_ON_B7, "b7:a8")
class MissingLetterMeansQueen(Oracle):
    """It makes a queen of a pawn that reaches the last rank with no promotion letter."""

    def interpret(self, board: chess.Board, record: Record) -> Record:
        if reaches_last_rank(board, record) and not record.promotion:
            return record._replace(promotion=chess.QUEEN)
        return record


@MISTAKES.shown_by(_PAWN_ON_B7, "b7:a8Л")
class AlwaysPromotesToQueen(Oracle):
    """It promotes every pawn to a queen, whichever piece the record names."""

    def promote(self, board: chess.Board, move: chess.Move) -> None:
        board.push(chess.Move(move.from_square, move.to_square, chess.QUEEN))


@MISTAKES.shown_by(_PAWN_ON_C7, "c7:d8С")
class PromotionChecksAsQueen(Oracle):
    """It works out whether a promotion gives check with a queen, not with the piece chosen."""

    def gave_check(self, board: chess.Board, record: Record) -> bool:
        return _checks_as(board, chess.QUEEN) if record.promotion else super().gave_check(board, record)


@MISTAKES.shown_by(_PAWN_ON_C7, "c7:d8Ф+")
class PromotionChecksAsPawn(Oracle):
    """It looks for check before the pawn is replaced, and so misses a check by the new piece."""

    def gave_check(self, board: chess.Board, record: Record) -> bool:
        return _checks_as(board, None) if record.promotion else super().gave_check(board, record)


@MISTAKES.shown_by("a2-a3 h7-h5 a3-a4 h5-h4 a4-a5 h4-h3 b2-b3 h3:g2 b3-b4 g2:h1")
class BlackNeedNotPromote(Oracle):
    """It demands promotion on the eighth rank only, so a black pawn may stay a pawn on the first."""

    def omits_promotion(self, board: chess.Board, record: Record) -> bool:
        return board.turn == chess.WHITE and super().omits_promotion(board, record)
