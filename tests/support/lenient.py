"""Judges that each let one kind of illegal move through, and are none of the planted mistakes."""

import chess

from oracle import Oracle
from oracle.game import Game
from oracle.rules import castling_squares


class BishopsJump(Oracle):
    moves = "Сf1-c4"
    piece = chess.BISHOP

    def piece_reaches(self, board, record):
        empty = chess.Board(None)
        empty.set_piece_at(record.source, chess.Piece(record.piece, board.turn))
        return super().piece_reaches(empty if record.piece == self.piece else board, record)


class QueensJump(BishopsJump):
    moves = "Фd1-h5"
    piece = chess.QUEEN


class PawnsGoFar(Oracle):
    moves = "a2-a6"

    def pawn_reaches(self, board, record):
        way = chess.between(record.source, record.target) | 1 << record.target
        ahead = (record.target - record.source) * (1 if board.turn else -1)
        at_home = chess.square_rank(record.source) == (1 if board.turn else 6)
        return (at_home and ahead in (24, 32) and not way & board.occupied) or super().pawn_reaches(
            board, record
        )


class CastlesThroughOwnPieces(Oracle):
    moves = "0-0"

    def castling_way_clear(self, board, record):
        return not board.occupied_co[not board.turn] & chess.between(*castling_squares(board, record))


class CastlesWithTheCaptor(Oracle):
    moves = "g2-g3 b7-b6 Кg1-h3 Сc8-b7 Сf1-g2 a7-a6 Сg2-f3 a6-a5 Сf3-g4 Сb7:h1 0-0"

    def castlers_at_home(self, board, record):
        return super().castlers_at_home(board, record) or self.holds_captor(board, record)

    def has_castling_right(self, board, record):
        return super().has_castling_right(board, record) or self.holds_captor(board, record)

    def holds_captor(self, board, record):
        squares = castling_squares(board, record)
        unmoved = not any(move.from_square in squares for move in board.move_stack)
        return unmoved and board.color_at(squares[1]) == (not board.turn)


class CaptureAtHomeLeavesNoTrace(Oracle):
    moves = (
        "g2-g4 b7-b6 h2-h4 Сc8-b7 a2-a4 Сb7:h1 Лa1-a3 Кg8-f6 Лa3-h3 Кf6-g8 Лh3:h1 Кg8-f6 "
        "Кg1-f3 Кf6-g8 Сf1-g2 Кg8-f6 0-0"
    )

    def has_castling_right(self, board, record):
        return not any(move.from_square in castling_squares(board, record) for move in board.move_stack)


class EnPassantOutlivesCastling(Oracle):
    moves = "e2-e4 e7-e6 e4-e5 Кg8-h6 Кg1-f3 Сf8-e7 Сf1-e2 d7-d5 0-0 0-0 e5:d6"

    def castle(self, board, move):
        skipped = board.ep_square
        board.push(move)
        board.ep_square = skipped


LENIENT = [
    BishopsJump(),
    QueensJump(),
    PawnsGoFar(),
    CastlesThroughOwnPieces(),
    CastlesWithTheCaptor(),
    CaptureAtHomeLeavesNoTrace(),
    EnPassantOutlivesCastling(),
]
assert all(judge.judge_game(Game.of_words(judge.moves.split())).rule == 0 for judge in LENIENT)
