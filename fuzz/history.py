"""The value that the search, the shrinker and the campaign share: a start position and moves."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import chess


@dataclass(frozen=True)
class History:
    """A start position and the legal moves that are played from it."""

    start: str | None = None
    """This is a FEN, or None for the initial position."""
    moves: tuple[chess.Move, ...] = ()
    is_chess960: bool = False
    is_shredder: bool = False
    """If so, its FENs give each right to castle as a file. Otherwise Chess960 is written in X-FEN."""

    @classmethod
    def of(cls, start: str | None, moves: str) -> "History":
        """Make a history from moves in UCI with spaces between them."""
        return cls(start, tuple(map(chess.Move.from_uci, moves.split())))

    def __len__(self) -> int:
        return len(self.moves)

    def first(self, plies: int) -> "History":
        return History(self.start, self.moves[:plies], self.is_chess960, self.is_shredder)

    def then(self, *moves: chess.Move) -> "History":
        return History(self.start, self.moves + moves, self.is_chess960, self.is_shredder)

    def from_position(self, board: chess.Board, moves: Iterable[chess.Move] = ()) -> "History":
        """Return a history that starts on this board, with this one's notation for castling rights."""
        # The square that a pawn has skipped is named even if no capture is legal, as the standard has it.
        fen = board.fen(shredder=self.is_shredder, en_passant="fen")
        return History(fen, tuple(moves), self.is_chess960, self.is_shredder)

    @classmethod
    def of_chess960(cls, board: chess.Board, is_shredder: bool) -> "History":
        return cls(None, (), True, is_shredder).from_position(board)

    def start_board(self) -> chess.Board:
        return chess.Board(self.start or chess.STARTING_FEN, chess960=self.is_chess960)

    def board(self) -> chess.Board:
        """Return the final position, with the moves on its stack."""
        board = self.start_board()
        for move in self.moves:
            board.push(move)
        return board


class Attempt(NamedTuple):
    """A move that a player tries, legal or not.

    A `chess.Move` cannot say that a player names the wrong piece, or castles while the king is away.
    """

    piece: chess.PieceType
    source: chess.Square
    target: chess.Square
    promotion: chess.PieceType | None = None
    is_castling: bool = False

    @classmethod
    def of(cls, board: chess.Board, move: chess.Move) -> "Attempt":
        """Describe a move of whatever piece stands on its first square."""
        piece = board.piece_type_at(move.from_square) or chess.PAWN
        is_castling = piece == chess.KING and board.is_castling(move)
        return cls(piece, move.from_square, move.to_square, move.promotion, is_castling)

    @property
    def move(self) -> chess.Move:
        return chess.Move(self.source, self.target, self.promotion)

    def mirrored(self) -> "Attempt":
        """Return the same move by the other side."""
        return self._replace(source=chess.square_mirror(self.source), target=chess.square_mirror(self.target))


class Ply(NamedTuple):
    """A move that has been played, and what it did."""

    colour: chess.Color
    piece: chess.PieceType
    source: chess.Square
    target: chess.Square
    promotion: chess.PieceType | None
    is_castling: bool
    is_capture: bool
    gives_check: bool


class PlayedGame:
    """A legal game in the making. python-chess alone plays it, so no bug of a judge can bend it."""

    def __init__(self, board: chess.Board | None = None, start: str | None = None) -> None:
        """Begin on a board that has no moves yet. `start` is its FEN, if it is not the initial position."""
        self.board = board or chess.Board()
        self.start = start
        self.plies: list[Ply] = []
        self.checkers = self.board.checkers_mask()

    @staticmethod
    def of(history: History) -> "PlayedGame":
        game = PlayedGame(history.start_board(), history.start)
        game.push_all(history.moves)
        return game

    @property
    def history(self) -> History:
        return History(self.start, tuple(self.board.move_stack), self.board.chess960)

    def push(self, move: chess.Move) -> None:
        board = self.board
        colour, attempt, is_capture = board.turn, Attempt.of(board, move), board.is_capture(move)
        board.push(move)
        self.checkers = board.checkers_mask()
        self.plies.append(Ply(colour, *attempt, is_capture, bool(self.checkers)))

    def push_all(self, moves: Iterable[chess.Move]) -> None:
        for move in moves:
            self.push(move)

    def take_back_to(self, length: int) -> None:
        del self.plies[length:]
        while len(self.board.move_stack) > length:
            self.board.pop()
        self.checkers = self.board.checkers_mask()


def mirrored_move(move: chess.Move) -> chess.Move:
    """Return the same move by the other side."""
    source, target = chess.square_mirror(move.from_square), chess.square_mirror(move.to_square)
    return chess.Move(source, target, move.promotion)
