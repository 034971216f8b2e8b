"""Mistakes in what is printed."""

import chess

from oracle.mistakes.common import knights_out_and_back
from oracle.rules import Oracle
from oracle.variant import Theme

THEME = Theme()


@THEME.shown_by("e2-e4 e7-e4")
class BlackMoveNumberTooHigh(Oracle):
    """Advances the move number after White's move, so Black's violations get the next number."""

    def move_number(self, board: chess.Board) -> int:
        return board.fullmove_number + (board.turn == chess.BLACK)


@THEME.shown_by(knights_out_and_back(198), "e2-e5")
class MoveNumberKeepsTwoDigits(Oracle):
    """Keeps only two digits of the move number, which is wrong from move 100."""

    def move_number(self, board: chess.Board) -> int:
        return board.fullmove_number % 100


@THEME.shown_by("e2-e5")
class BoardPrintedAfterMessage(Oracle):
    """Prints the position as well as the message after a violation."""

    def message(self, board: chess.Board, rule: int) -> str:
        return super().message(board, rule) + self.draw(board)


@THEME.shown_by("e2-e4")
class BlackKnightInLowerCase(Oracle):
    """Prints a black knight with a small letter, copying the misprint in the statement's example."""

    def draw(self, board: chess.Board) -> str:
        return super().draw(board).replace("ЧК.", "Чк.")
