"""Mistakes in which piece may move, and where."""

import chess

from oracle.notation import Record
from oracle.rules import Oracle
from oracle.variants.mistakes.common import steps
from oracle.variants.variant import MistakeList

MISTAKES = MistakeList()


@MISTAKES.shown_by("Сg1-f3")
class PieceLetterIgnored(Oracle):
    """It moves whatever piece stands on the first square, without comparing it with the letter."""

    def interpret(self, board: chess.Board, record: Record) -> Record:
        standing = board.piece_type_at(record.source)
        if record.castling or standing is None or standing == record.piece:
            return record
        return record._replace(piece=standing)


@MISTAKES.shown_by("Кb8-c6")
class PieceColourIgnored(Oracle):
    """It checks the kind of piece on the first square but not its colour."""

    def holds_named_piece(self, board: chess.Board, record: Record) -> bool:
        return board.piece_type_at(record.source) == record.piece


@MISTAKES.shown_by("Кg1:e2")
class KnightTakesOwnPiece(Oracle):
    """It lets a knight capture a piece of its own colour."""

    def lands_on_own_piece(self, board: chess.Board, record: Record) -> bool:
        return record.piece != chess.KNIGHT and super().lands_on_own_piece(board, record)

    def captures(self, board: chess.Board, record: Record) -> bool:
        if record.piece == chess.KNIGHT:
            return board.piece_type_at(record.target) is not None
        return super().captures(board, record)


@MISTAKES.shown_by("e2-e3 e7-e6 Сf1-e2 a7-a6 Лh1-f1")
class RookJumpsLeftwards(Oracle):
    """It misses pieces in a rook's way when it moves towards the a-file."""

    def piece_reaches(self, board: chess.Board, record: Record) -> bool:
        if record.piece == chess.ROOK:
            files, ranks = steps(record)
            if files < 0 and ranks == 0:
                return True
        return super().piece_reaches(board, record)


@MISTAKES.shown_by("Сf1-d3")
class PathCheckStopsShort(Oracle):
    """It misses a piece in the way of a bishop, rook or queen when it stands just before the target."""

    def piece_reaches(self, board: chess.Board, record: Record) -> bool:
        unseen = chess.BB_KING_ATTACKS[record.target]
        attackers = board.attackers_mask(board.turn, record.target, board.occupied & ~unseen)
        return bool(attackers & chess.BB_SQUARES[record.source])


@MISTAKES.shown_by("Кg1-g4")
class KnightGoesThreeStraight(Oracle):
    """It accepts any knight move whose files and ranks add up to three, straight ones included."""

    def piece_reaches(self, board: chess.Board, record: Record) -> bool:
        if record.piece == chess.KNIGHT:
            return chess.square_manhattan_distance(record.source, record.target) == 3
        return super().piece_reaches(board, record)


@MISTAKES.shown_by("Кg1-a3")
class KnightWrapsRoundEdge(Oracle):
    """It numbers the squares in one row, so a knight can leave by one side and come back by the other."""

    def piece_reaches(self, board: chess.Board, record: Record) -> bool:
        if record.piece == chess.KNIGHT:
            return abs(record.target - record.source) in (6, 10, 15, 17)
        return super().piece_reaches(board, record)


@MISTAKES.shown_by("Фd1-d1")
class PieceMayStandStill(Oracle):
    """It accepts a move of a bishop, rook, queen or king to the square it already stands on."""

    def is_possible(self, board: chess.Board, record: Record) -> bool:
        if record.source == record.target and record.piece not in (chess.PAWN, chess.KNIGHT):
            return self.holds_named_piece(board, record) and not record.promotion
        return super().is_possible(board, record)
