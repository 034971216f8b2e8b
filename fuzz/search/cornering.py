"""Taking a side's moves away, which turns a check into a mate and a quiet position into a stalemate."""

from random import Random

import chess

from fuzz.history import History
from fuzz.search.set_up import is_plausible, place_at_random
from fuzz.situations.geometry import attacks, contains
from fuzz.situations.script import NoRoom

_MOST_EDITS = 40


def cornered(history: History, rng: Random, kept: chess.Move | None = None) -> History | None:
    """Edit the start position until the last position has no legal move but the kept one.

    The history's moves stay legal, and the last position is a check only if it was one.
    """
    start, end = history.start_board(), history.board()
    is_check = end.is_check()
    for _ in range(_MOST_EDITS):
        unwanted = [move for move in end.legal_moves if not _is_same(move, kept)]
        if not unwanted:
            return history.from_position(start, history.moves)
        edited = start.copy()
        try:
            _prevent(edited, end, rng.choice(unwanted), rng)
        except NoRoom:
            continue
        new_end = _played(edited, history)
        if new_end and new_end.is_check() == is_check and (kept is None or new_end.is_legal(kept)):
            start, end = edited, new_end
    return None


def _is_same(move: chess.Move, kept: chess.Move | None) -> bool:
    return kept is not None and (move.from_square, move.to_square) == (kept.from_square, kept.to_square)


def _prevent(start: chess.Board, end: chess.Board, move: chess.Move, rng: Random) -> None:
    """Remove the piece that makes the move. If that is the king, guard the square that it goes to."""
    if not contains(end.kings, move.from_square):
        start.remove_piece_at(move.from_square)
    else:
        kind = rng.choice([chess.PAWN, chess.KNIGHT, chess.BISHOP, chess.ROOK, chess.QUEEN])
        guards = attacks(chess.Piece(kind, end.turn), move.to_square, end.occupied)
        place_at_random(start, chess.Piece(kind, not end.turn), guards, rng)
    start.castling_rights = start.clean_castling_rights()


def _played(start: chess.Board, history: History) -> chess.Board | None:
    if not is_plausible(start):
        return None
    board = start.copy()
    for move in history.moves:
        if not board.is_legal(move):
            return None
        board.push(move)
    return board
