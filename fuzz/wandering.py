"""Random legal play in several manners, since uniform play seldom castles, promotes or reaches an ending."""

from collections.abc import Callable
from random import Random

import chess

from fuzz.trail import LONGEST, Trail, any_move

Manner = Callable[[chess.Board, Random], chess.Move | None]
"""Suggests a move, or None to leave it to chance."""


def _castle(board: chess.Board, chance: Random) -> chess.Move | None:
    castlings = list(board.generate_castling_moves())
    if castlings and chance.random() < 0.3:
        return chance.choice(castlings)
    at_home = chess.BB_BACKRANKS & ~board.kings & ~board.rooks
    off_home = chess.BB_ALL & ~chess.BB_BACKRANKS
    return any_move(board, chance, at_home, off_home) or any_move(board, chance, board.pawns)


def _race_pawns(board: chess.Board, chance: Random) -> chess.Move | None:
    if en_passant := list(board.generate_legal_ep()):
        return chance.choice(en_passant)
    advanced = board.pawns & ~(chess.BB_RANK_2 if board.turn else chess.BB_RANK_7)
    return any_move(board, chance, advanced) or any_move(board, chance, board.pawns)


def _capture(board: chess.Board, chance: Random) -> chess.Move | None:
    return any_move(board, chance, targets=board.occupied_co[not board.turn])


def _march_king(board: chess.Board, chance: Random) -> chess.Move | None:
    king = chess.msb(board.kings & board.occupied_co[board.turn])
    onward = 1 if board.turn else -1
    return any_move(board, chance, board.kings, suits=lambda move: (move.to_square - king) * onward >= -1)


def _give_check(board: chess.Board, chance: Random) -> chess.Move | None:
    return any_move(board, chance, suits=board.gives_check)


def _shuffle(board: chess.Board, chance: Random) -> chess.Move | None:
    """No capture and no pawn move, often back and forth: toward the draws that this problem ignores."""
    if len(board.move_stack) > 1 and chance.random() < 0.6:
        last = board.move_stack[-2]
        back = chess.Move(last.to_square, last.from_square)
        if board.is_legal(back) and not board.is_capture(back):
            return back
    return any_move(board, chance, ~board.pawns, chess.BB_ALL & ~board.occupied)


MANNERS: dict[str, Manner] = {
    "uniform": any_move,
    "castling": _castle,
    "pawns": _race_pawns,
    "captures": _capture,
    "kings": _march_king,
    "checks": _give_check,
    "shuffling": _shuffle,
}


def wander(trail: Trail, plies: int, manner: str, chance: Random) -> None:
    """Play on for so many plies, or until the game is over."""
    suggest = MANNERS[manner]
    for _ in range(min(plies, LONGEST - len(trail.words))):
        # One stray pawn move would restart the count of fifty moves.
        in_manner = manner == "shuffling" or chance.random() < 0.75
        move = (suggest(trail.board, chance) if in_manner else None) or any_move(trail.board, chance)
        if move is None:
            return
        trail.push(move)
