"""Mistakes in comparing the marks of capture and check with the board."""

from dataclasses import replace

import chess

from oracle import verdict
from oracle.notation import Record
from oracle.rules import Oracle
from oracle.variant import Theme

THEME = Theme()


@THEME.shown_by("e2-e4+")
class MarksNeverCompared(Oracle):
    """Checks the moves but never their marks of capture and check."""

    def rule_to_report(self, board: chess.Board, record: Record, earliest: int) -> int:
        return earliest if earliest < verdict.UNMARKED_CAPTURE else verdict.LEGAL


@THEME.shown_by("e2-e4 d7-d5 e4-d5")
class PawnCaptureNeedsNoColon(Oracle):
    """Accepts a pawn's capture written with a dash."""

    def interpret(self, board: chess.Board, record: Record) -> Record:
        if record.piece == chess.PAWN and not record.capture and self.captures(board, record):
            return replace(record, capture=True)
        return record


@THEME.shown_by("e2-e4 f7-f6 Фd1-h5X")
class MateMarkNeedsRealMate(Oracle):
    """Reports a false mark when X is written on a check that is not mate."""

    def gave_check(self, board: chess.Board, record: Record) -> bool:
        return board.is_checkmate() if record.mark == "X" else super().gave_check(board, record)


@THEME.shown_by("e2-e4X")
class MateMarkAlwaysBelieved(Oracle):
    """Accepts X on any move, even one that gives no check at all."""

    def gave_check(self, board: chess.Board, record: Record) -> bool:
        return record.mark == "X" or super().gave_check(board, record)


@THEME.shown_by("b2-b4 h7-h6 b4-b5 h6-h5 b5-b6 h5-h4 b6:c7 h4-h3 c7:d8Ф+")
class MarkAfterPromotionLost(Oracle):
    """Reads one sign after the target square, and so loses a check mark after a promotion letter."""

    def interpret(self, board: chess.Board, record: Record) -> Record:
        return replace(record, mark="") if record.promotion else record
