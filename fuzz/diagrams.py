"""The picture of a game's deciding move, from python-chess alone, since a judge may be what is wrong."""

import chess

from fuzz.trail import Game, Trail, deciding_ply
from oracle.notation import Record, read_record, to_move
from oracle.rules import castling_squares
from reports.model import Diagram


def diagram(game: Game) -> Diagram:
    """The board before the first move that breaks a rule, or else before the last move."""
    if not game:
        return Diagram(chess.STARTING_FEN, "The initial position.")
    ply = deciding_ply(game)
    board, record = Trail(game[:ply]).board, read_record(game[ply])
    move = to_move(board, record)
    return Diagram(
        board.fen(en_passant="fen"),
        f"Before {ply // 2 + 1}.{'' if board.turn else ' …'} {game[ply]}",
        (chess.square_name(move.from_square), chess.square_name(move.to_square)),
        tuple(map(chess.square_name, chess.scan_forward(culprits(board, record, move)))),
    )


def culprits(board: chess.Board, record: Record, move: chess.Move) -> chess.Bitboard:
    """The pieces in the move's way, or else those that attack a king after it."""
    source, target, mover = move.from_square, move.to_square, board.turn
    if record.castling:
        path = chess.between(*castling_squares(board, record))
        if path & board.occupied:
            return path & board.occupied
        attackers = 0
        for square in (source, (source + target) // 2, target):
            attackers |= board.attackers_mask(not mover, square)
        if attackers or not board.is_legal(move):
            return attackers or chess.BB_SQUARES[castling_squares(board, record)[1]]
    elif board.piece_at(source) != chess.Piece(record.piece, mover):
        return chess.BB_SQUARES[source]
    elif not any(board.generate_pseudo_legal_moves(chess.BB_SQUARES[source], chess.BB_SQUARES[target])):
        return (chess.between(source, target) | chess.BB_SQUARES[target]) & board.occupied

    after = board.copy(stack=False)
    after.push(move)
    own_king = after.king(mover)
    threats = 0 if own_king is None else after.attackers_mask(not mover, own_king)
    return threats or after.checkers_mask() or chess.BB_SQUARES[target] & board.occupied
