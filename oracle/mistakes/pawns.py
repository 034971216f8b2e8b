"""Mistakes in how a pawn moves and captures."""

import chess

from oracle.mistakes.common import forward
from oracle.notation import Record
from oracle.rules import Oracle
from oracle.variant import Theme

THEME = Theme()


def _is_double_step(board: chess.Board, record: Record) -> bool:
    return record.target - record.source == 2 * forward(board.turn)


@THEME.shown_by("Кg1-f3 a7-a6 f2-f4")
class PawnJumpsOverPiece(Oracle):
    """Checks only the landing square of a pawn's double step, so the pawn can jump over a piece."""

    def pawn_reaches(self, board: chess.Board, record: Record) -> bool:
        if _is_double_step(board, record) and chess.square_rank(record.source) == (1 if board.turn else 6):
            return board.piece_type_at(record.target) is None
        return super().pawn_reaches(board, record)


@THEME.shown_by("e2-e3 a7-a6 e3-e5")
class DoubleStepFromAnyRank(Oracle):
    """Allows a double step to a pawn that has already moved."""

    def pawn_reaches(self, board: chess.Board, record: Record) -> bool:
        if _is_double_step(board, record):
            way = chess.between(record.source, record.target) | chess.BB_SQUARES[record.target]
            return not board.occupied & way
        return super().pawn_reaches(board, record)


@THEME.shown_by("e2-e4 e7-e5 e4:e5")
class PawnCapturesForward(Oracle):
    """Lets a pawn capture the piece straight in front of it."""

    def pawn_reaches(self, board: chess.Board, record: Record) -> bool:
        return record.target == record.source + forward(board.turn) or super().pawn_reaches(board, record)


@THEME.shown_by("e2-e4 d7-d5 e4-e5 d5-d4 a2-a3 d4:e5")
class BlackPawnCapturesBackwards(Oracle):
    """Lets a black pawn capture diagonally backwards as well as forwards."""

    def pawn_reaches(self, board: chess.Board, record: Record) -> bool:
        behind = chess.BB_PAWN_ATTACKS[chess.WHITE][record.source] & board.occupied
        if board.turn == chess.BLACK and behind & chess.BB_SQUARES[record.target]:
            return True
        return super().pawn_reaches(board, record)


@THEME.shown_by("e2-d3")
class PawnStepsDiagonally(Oracle):
    """Lets a pawn step diagonally forward with nothing to capture."""

    def pawn_reaches(self, board: chess.Board, record: Record) -> bool:
        return self.piece_reaches(board, record) or super().pawn_reaches(board, record)
