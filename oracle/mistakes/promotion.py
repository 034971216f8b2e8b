"""Mistakes in promotion."""

from dataclasses import replace

import chess

from oracle.mistakes.common import (
    taken_back,
)
from oracle.notation import Record
from oracle.rules import Oracle, reaches_last_rank
from oracle.variant import Theme

THEME = Theme()


_PAWN_ON_B7 = "a2-a4 h7-h6 a4-a5 h6-h5 a5-a6 h5-h4 a6:b7 h4-h3"
_PAWN_ON_C7 = "b2-b4 h7-h6 b4-b5 h6-h5 b5-b6 h5-h4 b6:c7 h4-h3"


def _checks_as(board: chess.Board, promotion: chess.PieceType | None) -> bool:
    """Whether the promotion just played would give check with this piece instead."""
    with taken_back(board) as move:
        return board.gives_check(chess.Move(move.from_square, move.to_square, promotion))


@THEME.shown_by(_PAWN_ON_B7, "b7:a8Кр")
class PromotesToKing(Oracle):
    """Lets a pawn become a second king."""

    def may_promote(self, board: chess.Board, record: Record) -> bool:
        return reaches_last_rank(board, record)


@THEME.shown_by(_PAWN_ON_B7, "b7:a8")
class MissingLetterMeansQueen(Oracle):
    """Makes a queen of a pawn that reaches the last rank with no promotion letter."""

    def interpret(self, board: chess.Board, record: Record) -> Record:
        if reaches_last_rank(board, record) and not record.promotion:
            return replace(record, promotion=chess.QUEEN)
        return record


@THEME.shown_by(_PAWN_ON_B7, "b7:a8Л")
class AlwaysPromotesToQueen(Oracle):
    """Promotes every pawn to a queen, whichever piece the record names."""

    def promote(self, board: chess.Board, move: chess.Move) -> None:
        board.push(chess.Move(move.from_square, move.to_square, chess.QUEEN))


@THEME.shown_by(_PAWN_ON_C7, "c7:d8С")
class PromotionChecksAsQueen(Oracle):
    """Works out whether a promotion gives check with a queen, not with the piece chosen."""

    def gave_check(self, board: chess.Board, record: Record) -> bool:
        return _checks_as(board, chess.QUEEN) if record.promotion else super().gave_check(board, record)


@THEME.shown_by(_PAWN_ON_C7, "c7:d8Ф+")
class PromotionChecksAsPawn(Oracle):
    """Looks for check before the pawn is replaced, and so misses a check by the new piece."""

    def gave_check(self, board: chess.Board, record: Record) -> bool:
        return _checks_as(board, None) if record.promotion else super().gave_check(board, record)


@THEME.shown_by("a2-a3 h7-h5 a3-a4 h5-h4 a4-a5 h4-h3 b2-b3 h3:g2 b3-b4 g2:h1")
class BlackNeedNotPromote(Oracle):
    """Demands promotion on the eighth rank only, so a black pawn may stay a pawn on the first."""

    def omits_promotion(self, board: chess.Board, record: Record) -> bool:
        return board.turn == chess.WHITE and super().omits_promotion(board, record)
