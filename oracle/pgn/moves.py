"""A written move to the one legal move that it names, and that move to the statement's notation."""

import chess

from oracle.notation import write_move
from oracle.pgn.spelling import Spelling, english_letter

_LONGEST_HISTORY = 1000
# The words of moves that gave no check, by piece, move and capture: a few thousand at most.
_unmarked_words: dict[tuple[int | None, int, int, int | None, bool], str] = {}


def find_move(board: chess.Board, spelling: Spelling, latin_k: str) -> chess.Move:
    """Raises `chess.IllegalMoveError` or `chess.AmbiguousMoveError`."""
    if spelling.castling:
        return board.parse_san(spelling.castling)
    piece = english_letter(spelling.piece, latin_k)
    promotion = english_letter(spelling.promotion, latin_k)
    if len(spelling.target) == 2:
        return board.parse_san(piece + spelling.source + spelling.target + promotion)
    return _find_pawn_capture(board, spelling.source, spelling.target, promotion)


def _find_pawn_capture(board: chess.Board, source: str, target: str, promotion: str) -> chess.Move:
    """SAN has no form that names two files and no rank."""
    sources, targets = (chess.BB_FILES[chess.FILE_NAMES.index(file)] for file in (source, target))
    new_piece = chess.Piece.from_symbol(promotion).piece_type if promotion else None
    captures = board.generate_legal_moves(sources & board.pawns, targets)
    moves = [move for move in captures if move.promotion == new_piece]
    if not moves:
        raise chess.IllegalMoveError(source + target)
    if len(moves) > 1:
        raise chess.AmbiguousMoveError(source + target)
    return moves[0]


def push_and_write(board: chess.Board, move: chess.Move) -> str:
    """Play a legal move, and return it in exact notation."""
    # An endless game's history would fill the memory, but python-chess is slower with none at all.
    if len(board.move_stack) > _LONGEST_HISTORY:
        board.clear_stack()
    piece = board.piece_type_at(move.from_square)
    key = (piece, move.from_square, move.to_square, move.promotion, board.is_capture(move))
    board.push(move)
    gives_check = board.is_check()
    # `write_move` plays the move once more to find its mark, which was a third of a conversion's time.
    if not gives_check and key in _unmarked_words:
        return _unmarked_words[key]
    board.pop()
    word = write_move(board, move)
    board.push(move)
    if not gives_check:
        _unmarked_words[key] = word
    return word
