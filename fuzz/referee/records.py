"""From moves to the statement's records, and back."""

from collections.abc import Iterable
from random import Random

import chess

from fuzz.history import Attempt, PlayedGame
from fuzz.search.random_play import Wish
from oracle import Oracle
from oracle.game import MOST_PLIES, Game
from oracle.notation import CHECK, LONG_CASTLING, MATE, SHORT_CASTLING, Record

_ORACLE = Oracle()
_MOST_FURTHER_PLIES = 5


def attempt_of(record: Record, turn: chess.Color) -> Attempt:
    attempt = Attempt(record.piece, record.source, record.target, record.promotion, bool(record.castling))
    return attempt.mirrored() if record.castling and turn == chess.BLACK else attempt


def record_of(attempt: Attempt, capture: bool = False, mark: str = "") -> Record:
    if attempt.is_castling:
        return (SHORT_CASTLING if attempt.target > attempt.source else LONG_CASTLING).marked(mark)
    return Record(attempt.piece, attempt.source, attempt.target, attempt.promotion, capture, mark)


def spellings(record: Record, marks: Iterable[str]) -> list[Record]:
    """Return the record with each of these marks, and each time first with its own sign, then the other."""
    piece, source, target, promotion, capture, _, castling = record
    signs = [capture] if castling else [capture, not capture]
    return [
        Record(piece, source, target, promotion, sign, mark, castling) for mark in marks for sign in signs
    ]


def records_of(game: PlayedGame, start: int = 0) -> list[Record]:
    """Write the game's moves from this ply on, with their true marks."""
    records = []
    for ply in game.plies[start:]:
        attempt = Attempt(ply.piece, ply.source, ply.target, ply.promotion, ply.is_castling)
        records.append(record_of(attempt, ply.is_capture, CHECK if ply.gives_check else ""))
    if records and game.checkers and game.board.is_checkmate():
        records[-1] = records[-1].marked(MATE)
    return records


class LegalGame(PlayedGame):
    """A legal game together with its records, in which a check may be marked with either sign."""

    def __init__(self, legal_records: Iterable[Record] = (), board: chess.Board | None = None) -> None:
        super().__init__(board)
        self.records: list[Record] = []
        for record in legal_records:
            self.play(record)

    def play(self, record: Record) -> None:
        super().push(record.move(self.board.turn))
        self.records.append(record)

    def push(self, move: chess.Move) -> None:
        super().push(move)
        self.records += records_of(self, len(self.records))

    def take_back_to(self, length: int) -> None:
        super().take_back_to(length)
        del self.records[length:]

    def play_while_legal(self, records: Iterable[Record]) -> "LegalGame":
        for record in records:
            if _ORACLE.first_broken(self.board, record):
                break
            self.play(record)
        return self

    def then(self, *records: Record) -> Game:
        """Return the game so far followed by these records, legal or not."""
        return Game((*self.records, *records))


def legal_start(game: Iterable[Record]) -> LegalGame:
    """Return the game up to its first broken rule."""
    return LegalGame().play_while_legal(game)


def deciding_move(game: Game) -> tuple[LegalGame, Record]:
    """Return the first record that breaks a rule, or else the last record, and the game before it."""
    start = legal_start(game[:-1])
    return start, game[len(start.records)]


def with_continuation(game: LegalGame, record: Record, rng: Random, second_fault: bool) -> Game:
    """Return the game, the record, and a few more moves, which a judge must read and then ignore."""
    board = game.board.copy(stack=False)
    meant = record.move(board.turn)
    # If the record is no legal move, play goes on as if the player had passed.
    board.push(meant if board.is_legal(meant) else chess.Move.null())
    further = []
    for _ in range(rng.randint(1, _MOST_FURTHER_PLIES)):
        if move := Wish(targets=chess.BB_ALL & ~board.kings).random_move(board, rng):
            further.append(Record.of(board, move))
            board.push(move)
    if second_fault and further:
        index = rng.randrange(len(further))
        true = further[index]
        further[index] = rng.choice(spellings(true, [true.mark, true.with_other_mark().mark])[1:])
    return game.then(record, *further).first(MOST_PLIES)
