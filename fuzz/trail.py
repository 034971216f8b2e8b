"""A legal game in the making. python-chess alone plays it, so no judge's bug can bend it."""

from collections.abc import Callable, Sequence
from random import Random

import chess

from oracle import Oracle
from oracle.notation import read_record, to_move, write_move

Game = tuple[str, ...]
"""The move words of a game in exact notation, legal or not."""

LONGEST = 400
"""The statement's 200 moves, in plies."""


class Trail:
    def __init__(self, legal_words: Sequence[str] = ()) -> None:
        self.board = chess.Board()
        self.words: list[str] = []
        for word in legal_words:
            self.follow(word)

    def follow(self, word: str) -> None:
        self.board.push(to_move(self.board, read_record(word)))
        self.words.append(word)

    def push(self, move: chess.Move) -> None:
        self.words.append(write_move(self.board, move))
        self.board.push(move)


def legal_start(game: Sequence[str]) -> Trail:
    """The game up to its first broken rule."""
    trail = Trail()
    follow_while_legal(trail, game)
    return trail


def follow_while_legal(trail: Trail, words: Sequence[str]) -> None:
    oracle = Oracle()
    for word in words:
        if oracle.first_broken(trail.board, read_record(word)):
            return
        trail.follow(word)


def deciding_ply(game: Sequence[str]) -> int:
    """The index of the first move that breaks a rule, or else of the last move."""
    return min(len(legal_start(game).words), len(game) - 1)


def any_move(
    board: chess.Board,
    chance: Random,
    sources: chess.Bitboard = chess.BB_ALL,
    targets: chess.Bitboard = chess.BB_ALL,
    suits: Callable[[chess.Move], bool] = bool,
) -> chess.Move | None:
    """A random legal move. Picking the piece first is quicker than listing all moves, and fairer to kings."""
    squares = list(chess.scan_forward(board.occupied_co[board.turn] & sources))
    while squares:
        square = squares.pop(chance.randrange(len(squares)))
        moves = list(board.generate_pseudo_legal_moves(chess.BB_SQUARES[square], targets))
        while moves:
            move = moves.pop(chance.randrange(len(moves)))
            if not board.is_into_check(move) and suits(move):
                return move
    return None
