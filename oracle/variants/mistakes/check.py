"""Mistakes in seeing that a king is attacked."""

import chess

from oracle.notation import Record
from oracle.rules import Oracle
from oracle.variants.mistakes.common import taken_back
from oracle.variants.variant import MistakeList

MISTAKES = MistakeList()


@MISTAKES.shown_by("e2-e4 d7-d5 Крe1-e2 d5-d4 Крe2-d3")
class PawnAttacksWhereItMoves(Oracle):
    """It counts the squares that a pawn could step forward to as attacked by it."""

    def attackers(self, board: chess.Board, colour: chess.Color, square: chess.Square) -> chess.Bitboard:
        step_back = chess.shift_down if colour == chess.WHITE else chess.shift_up
        one_step = step_back(chess.BB_SQUARES[square])
        two_steps = step_back(one_step & ~board.occupied) & (chess.BB_RANK_2 if colour else chess.BB_RANK_7)
        pushers = (one_step | two_steps) & board.pawns & board.occupied_co[colour]
        return super().attackers(board, colour, square) | pushers


@MISTAKES.shown_by("e2-e3 e7-e6 Крe1-e2 Крe8-e7 Крe2-d3 Крe7-d6 Крd3-d4 Крd6-d5")
class KingsMayTouch(Oracle):
    """It leaves the king out of the attacking pieces, so the two kings can stand side by side."""

    def attackers(self, board: chess.Board, colour: chess.Color, square: chess.Square) -> chess.Bitboard:
        return super().attackers(board, colour, square) & ~board.kings


@MISTAKES.shown_by("e2-e4 a7-a6 e4-e5 a6-a5 e5-e6 a5-a4 e6:f7+")
class PawnCannotAttackLastRank(Oracle):
    """It misses a pawn's attack on the last rank, where its capture would need a promotion letter."""

    def attackers(self, board: chess.Board, colour: chess.Color, square: chess.Square) -> chess.Bitboard:
        attackers = super().attackers(board, colour, square)
        return attackers & ~board.pawns if chess.BB_SQUARES[square] & chess.BB_BACKRANKS else attackers


@MISTAKES.shown_by("e2-e4 f7-f6 Фd1-h5+")
class AttackScanMissesFileH(Oracle):
    """It stops one file early when looking along lines, and misses a bishop, rook or queen on the h-file."""

    def attackers(self, board: chess.Board, colour: chess.Color, square: chess.Square) -> chess.Bitboard:
        sliders = board.bishops | board.rooks | board.queens
        return super().attackers(board, colour, square) & ~(sliders & chess.BB_FILE_H)


@MISTAKES.shown_by("d2-d4 e7-e6 Кb1-c3 Сf8-b4 h2-h3 Крe8-e7 h3-h4 Крe7-d6 h4-h5 Крd6-d5")
class PinnedPieceDoesNotAttack(Oracle):
    """It thinks that a pinned piece attacks nothing off the line of its pin, so a king may step there."""

    def attackers(self, board: chess.Board, colour: chess.Color, square: chess.Square) -> chess.Bitboard:
        attackers = super().attackers(board, colour, square)
        if not attackers:
            return attackers
        unpinned = (source for source in chess.SquareSet(attackers) if square in board.pin(colour, source))
        return int(chess.SquareSet(unpinned))


@MISTAKES.shown_by("e2-e4 e7-e5 d2-d4 Сf8-b4+ Сc1-d2 a7-a6 Сd2-c3")
class PinnedPieceCannotMove(Oracle):
    """It forbids every move of a pinned piece, even one along the line of the pin."""

    def left_in_check(self, board: chess.Board, record: Record) -> bool:
        king = board.king(not board.turn)
        if king is not None and chess.ray(king, record.source) & chess.BB_SQUARES[record.target]:
            with taken_back(board) as move:
                if board.is_pinned(board.turn, move.from_square):
                    return True
        return super().left_in_check(board, record)


@MISTAKES.shown_by("d2-d3 e7-e6 Крe1-d2 Сf8-b4+ Крd2-e1")
class KingHidesBehindItself(Oracle):
    """It tests the king's new square before lifting it, so it can retreat along the line of a check."""

    def left_in_check(self, board: chess.Board, record: Record) -> bool:
        if record.piece == chess.KING and not record.castling:
            occupied = board.occupied | chess.BB_SQUARES[record.source]
            return bool(board.attackers_mask(board.turn, record.target, occupied))
        return super().left_in_check(board, record)


@MISTAKES.shown_by("e2-e4 e7-e5 Сf1-c4 a7-a6 Фd1-f3 a6-a5 Сc4:f7+ Крe8:f7")
class KingTakesGuardedPiece(Oracle):
    """It thinks that no piece attacks a square held by its own side, so a king can take a guarded piece."""

    def left_in_check(self, board: chess.Board, record: Record) -> bool:
        exposed = super().left_in_check(board, record)
        if exposed and record.piece == chess.KING:
            with taken_back(board) as move:
                return not board.is_capture(move)
        return exposed


@MISTAKES.shown_by("Кb1-c3 e7-e6 b2-b3 Крe8-e7 Сc1-b2 Крe7-f6 Кc3-e4+ e6-e5")
class DoubleCheckHalfAnswered(Oracle):
    """It accepts capturing or blocking one of two checking pieces as an answer to a double check."""

    def left_in_check(self, board: chess.Board, record: Record) -> bool:
        exposed = super().left_in_check(board, record)
        king = board.king(not board.turn)
        if not exposed or king is None or record.piece == chess.KING:
            return exposed
        remaining = board.attackers(board.turn, king)
        with taken_back(board):
            checkers = board.checkers()
        return remaining == checkers or not remaining.issubset(checkers)


@MISTAKES.shown_by("Кb1-c3 e7-e6 b2-b3 Крe8-e7 Сc1-b2 Крe7-f6 Кc3-a4+")
class DiscoveredCheckMissed(Oracle):
    """It looks for check from the piece that moved only, and misses a discovered check."""

    def gave_check(self, board: chess.Board, record: Record) -> bool:
        if record.castling:
            return super().gave_check(board, record)
        return bool(board.attacks_mask(record.target) & board.pieces_mask(chess.KING, board.turn))
