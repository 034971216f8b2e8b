"""Random legal play in several styles, since uniform play seldom castles, promotes or reaches an ending."""

from collections.abc import Callable
from random import Random

import chess

from fuzz.referee.records import LegalGame
from oracle.game import MOST_PLIES

Style = Callable[[chess.Board, Random], chess.Move | None]
"""Suggests a move, or None if any will do."""

_IN_STYLE = 0.75
"""The share of moves that follow the style; the rest keep the games varied."""


def random_move(
    board: chess.Board,
    rng: Random,
    sources: chess.Bitboard = chess.BB_ALL,
    targets: chess.Bitboard = chess.BB_ALL,
    suits: Callable[[chess.Move], bool] = bool,
) -> chess.Move | None:
    """A random legal move. Picking the piece first is quicker than listing all moves, and fairer to kings."""
    squares = list(chess.scan_forward(board.occupied_co[board.turn] & sources))
    while squares:
        square = squares.pop(rng.randrange(len(squares)))
        moves = list(board.generate_pseudo_legal_moves(chess.BB_SQUARES[square], targets))
        while moves:
            move = moves.pop(rng.randrange(len(moves)))
            if not board.is_into_check(move) and suits(move):
                return move
    return None


def castle(board: chess.Board, rng: Random) -> chess.Move | None:
    """Clears the back rank, and puts castling off more often than not, so that threats to it arise."""
    castlings = list(board.generate_castling_moves())
    if castlings and rng.random() < 0.3:
        return rng.choice(castlings)
    at_home = chess.BB_BACKRANKS & ~board.kings & ~board.rooks
    off_home = chess.BB_ALL & ~chess.BB_BACKRANKS
    return random_move(board, rng, at_home, off_home) or random_move(board, rng, board.pawns)


def race_pawns(board: chess.Board, rng: Random) -> chess.Move | None:
    if en_passant := list(board.generate_legal_ep()):
        return rng.choice(en_passant)
    advanced = board.pawns & ~(chess.BB_RANK_2 if board.turn else chess.BB_RANK_7)
    return random_move(board, rng, advanced) or random_move(board, rng, board.pawns)


def capture(board: chess.Board, rng: Random) -> chess.Move | None:
    return random_move(board, rng, targets=board.occupied_co[not board.turn])


def march_king(board: chess.Board, rng: Random) -> chess.Move | None:
    king = chess.msb(board.kings & board.occupied_co[board.turn])
    onward = 1 if board.turn else -1
    return random_move(board, rng, board.kings, suits=lambda move: (move.to_square - king) * onward >= -1)


def give_check(board: chess.Board, rng: Random) -> chess.Move | None:
    return random_move(board, rng, suits=board.gives_check)


def shuffle(board: chess.Board, rng: Random) -> chess.Move | None:
    """No capture and no pawn move, mostly back and forth: toward the draws that this problem ignores."""
    if len(board.move_stack) > 1 and rng.random() < 0.6:
        last = board.move_stack[-2]
        back = chess.Move(last.to_square, last.from_square)
        if board.is_legal(back) and not board.is_capture(back):
            return back
    return random_move(board, rng, ~board.pawns, chess.BB_ALL & ~board.occupied)


STYLES: list[Style] = [random_move, castle, race_pawns, capture, march_king, give_check, shuffle]


def play_randomly(game: LegalGame, plies: int, style: Style, rng: Random) -> LegalGame:
    """Play on for so many plies, or until the game is over."""
    for _ in range(min(plies, MOST_PLIES - len(game.records))):
        # One stray pawn move would restart the count of fifty moves.
        in_style = style is shuffle or rng.random() < _IN_STYLE
        move = (style(game.board, rng) if in_style else None) or random_move(game.board, rng)
        if move is None:
            break
        game.push(move)
    return game
