"""A legal game in the making. python-chess alone plays it, so no judge's bug can bend it."""

from collections.abc import Iterable

import chess

from oracle import Oracle
from oracle.game import Game
from oracle.notation import Record

_ORACLE = Oracle()


class LegalGame:
    """The records so far, and the board that they lead to."""

    def __init__(self, legal_records: Iterable[Record] = (), board: chess.Board | None = None) -> None:
        self.board = board or chess.Board()
        self.records: list[Record] = []
        for record in legal_records:
            self.play(record)

    def play(self, record: Record) -> None:
        self.board.push(record.move(self.board.turn))
        self.records.append(record)

    def push(self, move: chess.Move) -> None:
        self.play(Record.of(self.board, move))

    def take_back_to(self, plies: int) -> None:
        del self.records[plies:]
        while len(self.board.move_stack) > plies:
            self.board.pop()

    def play_while_legal(self, records: Iterable[Record]) -> "LegalGame":
        for record in records:
            if _ORACLE.first_broken(self.board, record):
                break
            self.play(record)
        return self

    def then(self, *records: Record) -> Game:
        """The game so far and these records, legal or not."""
        return Game((*self.records, *records))


def legal_start(game: Iterable[Record]) -> LegalGame:
    """The game up to its first broken rule."""
    return LegalGame().play_while_legal(game)


def deciding_move(game: Game) -> tuple[LegalGame, Record]:
    """The first record that breaks a rule, or else the last, and the game before it. There must be one."""
    start = legal_start(game[:-1])
    return start, game[len(start.records)]
