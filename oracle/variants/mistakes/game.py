"""Mistakes in where a game ends, and in what is then printed."""

from collections.abc import Sequence

import chess

from oracle import verdict
from oracle.notation import Record
from oracle.rules import Oracle
from oracle.variants.mistakes.common import NONSENSE, knights_out_and_back
from oracle.variants.variant import MistakeList
from oracle.verdict import Verdict

MISTAKES = MistakeList()


@MISTAKES.shown_by("e2-e5 e7-e4")
class LastViolationReported(Oracle):
    """It skips a bad move and reads on, so it reports the last violation instead of the first."""

    def refuse(self, board: chess.Board, rule: int, remaining: Sequence[Record]) -> Verdict:
        later = board.copy(stack=False)
        for record in remaining:
            if broken := self.first_broken(later, record):
                rule, line = broken, self.message(later, broken)
                later.push(chess.Move.null())
            else:
                self.play(later, record)
        return Verdict(line, rule)


@MISTAKES.shown_by("e2-e4")
class LoneWhiteMoveDropped(Oracle):
    """It reads moves in pairs, and loses White's last move when Black has no reply."""

    def records_that_count(self, records: Sequence[Record]) -> Sequence[Record]:
        return records[: len(records) // 2 * 2]


@MISTAKES.shown_by(knights_out_and_back(399))
class StopsBeforeLastAllowedMove(Oracle):
    """It reads at most 199 moves, and ignores move 200."""

    def records_that_count(self, records: Sequence[Record]) -> Sequence[Record]:
        return records[: 2 * 199]


class _StopsAtDraw(Oracle):
    """This oracle plays no move once the game is drawn, and prints the position reached."""

    def is_drawn(self, board: chess.Board) -> bool:
        raise NotImplementedError

    def interpret(self, board: chess.Board, record: Record) -> Record:
        return NONSENSE if self.is_drawn(board) else record

    def refuse(self, board: chess.Board, rule: int, remaining: Sequence[Record]) -> Verdict:
        if self.is_drawn(board):
            return Verdict(self.draw(board), verdict.LEGAL)
        return super().refuse(board, rule, remaining)


@MISTAKES.shown_by(knights_out_and_back(101))
class FiftyMovesEndGame(_StopsAtDraw):
    """It ends the game after fifty moves with no capture or pawn move, a rule that the problem leaves out."""

    def is_drawn(self, board: chess.Board) -> bool:
        return board.halfmove_clock >= 100


@MISTAKES.shown_by(knights_out_and_back(9))
class RepetitionEndsGame(_StopsAtDraw):
    """It ends the game when a position occurs for the third time, a rule that the problem leaves out."""

    def is_drawn(self, board: chess.Board) -> bool:
        # Two returns to a position take eight plies, and the clock is far cheaper to ask than the history.
        return board.halfmove_clock >= 8 and board.is_repetition(3)


@MISTAKES.shown_by("e2-e4 e7-e4")
class BlackMoveNumberTooHigh(Oracle):
    """It advances the move number after White's move, so Black's violations get the next number."""

    def move_number(self, board: chess.Board) -> int:
        return board.fullmove_number + (board.turn == chess.BLACK)


@MISTAKES.shown_by(knights_out_and_back(198), "e2-e5")
class MoveNumberKeepsTwoDigits(Oracle):
    """It keeps only two digits of the move number, which is wrong from move 100."""

    def move_number(self, board: chess.Board) -> int:
        return board.fullmove_number % 100


@MISTAKES.shown_by("e2-e5")
class BoardPrintedAfterMessage(Oracle):
    """It prints the position as well as the message after a violation."""

    def message(self, board: chess.Board, rule: int) -> str:
        return super().message(board, rule) + self.draw(board)


@MISTAKES.shown_by("e2-e4")
class BlackKnightInLowerCase(Oracle):
    """It prints a black knight with a small letter, copying the misprint in the statement's example."""

    def draw(self, board: chess.Board) -> str:
        return super().draw(board).replace("ЧК.", "Чк.")
