"""Mistakes in the marks of capture and check, and in choosing among the rules that one move breaks."""

import chess

from oracle import verdict
from oracle.notation import Record
from oracle.rules import Oracle
from oracle.variants.variant import MistakeList

MISTAKES = MistakeList()


@MISTAKES.shown_by("e2-e4+")
class MarksNeverCompared(Oracle):
    """It checks the moves but never their marks of capture and check."""

    def rule_to_report(self, board: chess.Board, record: Record, earliest: int) -> int:
        return earliest if earliest < verdict.UNMARKED_CAPTURE else verdict.LEGAL


@MISTAKES.shown_by("e2-e4 d7-d5 e4-d5")
class PawnCaptureNeedsNoColon(Oracle):
    """It accepts a pawn's capture written with a dash."""

    def interpret(self, board: chess.Board, record: Record) -> Record:
        if record.piece == chess.PAWN and not record.capture and self.captures(board, record):
            return record._replace(capture=True)
        return record


@MISTAKES.shown_by("e2-e4 f7-f6 Фd1-h5X")
class MateMarkNeedsRealMate(Oracle):
    """It reports a false mark when X is written on a check that is not mate."""

    def gave_check(self, board: chess.Board, record: Record) -> bool:
        return board.is_checkmate() if record.mark == "X" else super().gave_check(board, record)


@MISTAKES.shown_by("e2-e4X")
class MateMarkAlwaysBelieved(Oracle):
    """It accepts X on any move, even one that gives no check at all."""

    def gave_check(self, board: chess.Board, record: Record) -> bool:
        return record.mark == "X" or super().gave_check(board, record)


@MISTAKES.shown_by("b2-b4 h7-h6 b4-b5 h6-h5 b5-b6 h5-h4 b6:c7 h4-h3 c7:d8Ф+")
class MarkAfterPromotionLost(Oracle):
    """It reads one sign after the target square, and so loses a check mark after a promotion letter."""

    def interpret(self, board: chess.Board, record: Record) -> Record:
        return record.marked("") if record.promotion else record


class _WrongOrder(Oracle):
    """This oracle reports the rule `preferred` in place of `displaced` when a move breaks both."""

    preferred: int
    displaced: int

    def rule_to_report(self, board: chess.Board, record: Record, earliest: int) -> int:
        if earliest == self.displaced and self.preferred in self.broken_rules(board, record):
            return self.preferred
        return earliest


@MISTAKES.shown_by("e2-e4 f7-f6 Фd1-h5+ Лa8-a6")
class CheckBeforeImpossibleMove(Oracle):
    """It reports the king in check, not the impossible move, when a side in check makes one."""

    def rule_to_report(self, board: chess.Board, record: Record, earliest: int) -> int:
        if earliest == verdict.IMPOSSIBLE_MOVE and self.in_check(board, board.turn):
            return verdict.KING_IN_CHECK
        return earliest


@MISTAKES.shown_by("a2-a4 Кb8-c6 a4-a5 Кc6-d4 a5-a6 h7-h6 a6:b7 Кd4:c2+ b7:a8")
class PromotionBeforeKingInCheck(_WrongOrder):
    """It reports a missing promotion ahead of the king being left in check."""

    preferred, displaced = verdict.NO_PROMOTION, verdict.KING_IN_CHECK


@MISTAKES.shown_by("e2-e4 d7-d5 Сf1-b5+ d5-e4")
class CaptureMarkBeforeKingInCheck(_WrongOrder):
    """It reports an unmarked capture ahead of the king being left in check."""

    preferred, displaced = verdict.UNMARKED_CAPTURE, verdict.KING_IN_CHECK


@MISTAKES.shown_by("a2-a4 h7-h6 a4-a5 h6-h5 a5-a6 h5-h4 a6:b7 h4-h3 b7-a8")
class CaptureMarkBeforePromotion(_WrongOrder):
    """It reports an unmarked capture ahead of a missing promotion."""

    preferred, displaced = verdict.UNMARKED_CAPTURE, verdict.NO_PROMOTION


@MISTAKES.shown_by("e2-e4 f7-f6 Фd1:h5")
class FalseCaptureBeforeUnmarkedCheck(_WrongOrder):
    """It deals with the capture sign first, and so reports a false capture ahead of an unmarked check."""

    preferred, displaced = verdict.FALSE_CAPTURE, verdict.UNMARKED_CHECK
