"""Mistakes in where a game ends."""

from collections.abc import Sequence

import chess

from oracle import verdict
from oracle.mistakes.common import (
    NONSENSE,
    knights_out_and_back,
)
from oracle.notation import Record
from oracle.rules import Oracle
from oracle.variant import Theme
from oracle.verdict import Verdict

THEME = Theme()


@THEME.shown_by("e2-e5 e7-e4")
class LastViolationReported(Oracle):
    """Skips a bad move and reads on, so it reports the last violation instead of the first."""

    def refuse(self, board: chess.Board, rule: int, remaining: Sequence[Record]) -> Verdict:
        later = board.copy(stack=False)
        for record in remaining:
            if broken := self.first_broken(later, record):
                rule, line = broken, self.message(later, broken)
                later.push(chess.Move.null())
            else:
                self.play(later, record)
        return Verdict(line, rule)


@THEME.shown_by("e2-e4")
class LoneWhiteMoveDropped(Oracle):
    """Reads moves in pairs, and loses White's last move when Black has no reply."""

    def records_that_count(self, records: Sequence[Record]) -> Sequence[Record]:
        return records[: len(records) // 2 * 2]


@THEME.shown_by(knights_out_and_back(399))
class StopsBeforeLastAllowedMove(Oracle):
    """Reads at most 199 moves, and ignores move 200."""

    def records_that_count(self, records: Sequence[Record]) -> Sequence[Record]:
        return records[: 2 * 199]


class _StopsAtDraw(Oracle):
    """Plays no move once the game is drawn, and prints the position reached."""

    def is_drawn(self, board: chess.Board) -> bool:
        raise NotImplementedError

    def interpret(self, board: chess.Board, record: Record) -> Record:
        return NONSENSE if self.is_drawn(board) else record

    def refuse(self, board: chess.Board, rule: int, remaining: Sequence[Record]) -> Verdict:
        if self.is_drawn(board):
            return Verdict(self.draw(board), verdict.LEGAL)
        return super().refuse(board, rule, remaining)


@THEME.shown_by(knights_out_and_back(101))
class FiftyMovesEndGame(_StopsAtDraw):
    """Ends the game after fifty moves with no capture or pawn move, a rule that the problem leaves out."""

    def is_drawn(self, board: chess.Board) -> bool:
        return board.halfmove_clock >= 100


@THEME.shown_by(knights_out_and_back(9))
class RepetitionEndsGame(_StopsAtDraw):
    """Ends the game when a position occurs for the third time, a rule that the problem leaves out."""

    def is_drawn(self, board: chess.Board) -> bool:
        # Two returns to a position take eight plies, and the clock is far cheaper to ask than the history.
        return board.halfmove_clock >= 8 and board.is_repetition(3)
