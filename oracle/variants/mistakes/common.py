"""What the mistakes of several themes need."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import chess

from oracle.notation import Record

# No pawn can stay where it is, so reading a word as this record refuses it as an impossible move.
NONSENSE = Record(chess.PAWN, chess.A1, chess.A1)


def steps(record: Record) -> tuple[int, int]:
    """Return how many files to the right and how many ranks up the move goes, as White sees it."""
    return (
        chess.square_file(record.target) - chess.square_file(record.source),
        chess.square_rank(record.target) - chess.square_rank(record.source),
    )


def forward(colour: chess.Color) -> int:
    """Return what a pawn's single step adds to its square."""
    return 8 if colour == chess.WHITE else -8


@contextmanager
def taken_back(board: chess.Board) -> Iterator[chess.Move]:
    """Take back the last move for the length of the block. The move must have been made by a plain `push`."""
    move = board.pop()
    try:
        yield move
    finally:
        board.push(move)


def earlier_positions(board: chess.Board) -> Iterator[tuple[chess.Board, chess.Move]]:
    """Yield each move played, latest first, with the board before it. The next step changes that board."""
    past = board.copy()
    while past.move_stack:
        move = past.pop()
        yield past, move


def rearrange(board: chess.Board, squares: Mapping[chess.Square, chess.Piece | None]) -> None:
    """Change these squares as part of the last move, so that `pop` undoes both."""
    for square, piece in squares.items():
        # `Board.set_piece_at` would clear the move stack.
        chess.BaseBoard.set_piece_at(board, square, piece)


def knights_out_and_back(plies: int) -> str:
    """Return the words of `plies` legal plies, in which the knights go out and back every four."""
    cycle = ("Кg1-f3", "Кg8-f6", "Кf3-g1", "Кf6-g8")
    return " ".join(cycle[ply % 4] for ply in range(plies))
