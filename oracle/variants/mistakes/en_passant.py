"""Mistakes in capturing en passant."""

import chess

from oracle.notation import Record
from oracle.rules import Oracle
from oracle.variants.mistakes.common import forward, rearrange, taken_back
from oracle.variants.variant import MistakeList

MISTAKES = MistakeList()

_PAWNS_SIDE_BY_SIDE = "e2-e4 a7-a6 e4-e5 d7-d5"


def _victim(source: chess.Square, target: chess.Square) -> chess.Square:
    """Return the square of the pawn that such a move would take en passant."""
    return chess.square(chess.square_file(target), chess.square_rank(source))


def _was_en_passant(board: chess.Board, record: Record) -> bool:
    """Tell whether the move just made was a capture en passant."""
    if record.piece != chess.PAWN or chess.square_file(record.source) == chess.square_file(record.target):
        return False
    with taken_back(board) as move:
        return board.is_en_passant(move)


def _in_check_past_victim(board: chess.Board, record: Record, colour: chess.Color) -> bool:
    """Tell whether this king would be attacked if the captured pawn still blocked the lines through it."""
    occupied = board.occupied | chess.BB_SQUARES[_victim(record.source, record.target)]
    return any(board.attackers_mask(not colour, king, occupied) for king in board.pieces(chess.KING, colour))


@MISTAKES.shown_by(_PAWNS_SIDE_BY_SIDE, "e5:d6")
class NoEnPassant(Oracle):
    """It forgets the double step before the reply, so every capture en passant is impossible."""

    def pawn_reaches(self, board: chess.Board, record: Record) -> bool:
        return not self.is_en_passant(board, record) and super().pawn_reaches(board, record)


@MISTAKES.shown_by("b2-b4 h7-h6 b4-b5 a7-a5 b5:a6")
class NoEnPassantOnFileA(Oracle):
    """It stores the file of a double step with zero for none, so an a-pawn cannot be taken en passant."""

    def pawn_reaches(self, board: chess.Board, record: Record) -> bool:
        if self.is_en_passant(board, record) and chess.square_file(record.target) == 0:
            return False
        return super().pawn_reaches(board, record)


@MISTAKES.shown_by(_PAWNS_SIDE_BY_SIDE, "e5:d6")
class EnPassantLeavesPawn(Oracle):
    """It leaves the pawn captured en passant on the board."""

    def take_en_passant(self, board: chess.Board, move: chess.Move) -> None:
        board.push(move)
        rearrange(board, {_victim(move.from_square, move.to_square): chess.Piece(chess.PAWN, board.turn)})


@MISTAKES.shown_by(_PAWNS_SIDE_BY_SIDE, "e5:d6")
class EnPassantIsNoCapture(Oracle):
    """It sees a capture only when the target square is occupied, so it wants a dash for en passant."""

    def captures(self, board: chess.Board, record: Record) -> bool:
        return super().captures(board, record) and not self.is_en_passant(board, record)


@MISTAKES.shown_by("e2-e3 a7-a5 Сf1-a6")
class AnyPieceTakesEnPassant(Oracle):
    """It counts any piece's move to the square that a pawn has just skipped as a capture."""

    def captures(self, board: chess.Board, record: Record) -> bool:
        return record.target == board.ep_square or super().captures(board, record)


class _GenerousEnPassant(Oracle):
    """This oracle also takes en passant any pawn alongside that `may_be_taken` admits."""

    def may_be_taken(self, board: chess.Board, victim: chess.Square) -> bool:
        raise NotImplementedError

    def is_en_passant(self, board: chess.Board, record: Record) -> bool:
        if record.piece != chess.PAWN or chess.square_rank(record.target) != (5 if board.turn else 2):
            return False
        victim = _victim(record.source, record.target)
        return (
            board.piece_at(victim) == chess.Piece(chess.PAWN, not board.turn)
            and board.piece_at(record.target) is None
            and record.target in board.attacks(record.source)
            and self.may_be_taken(board, victim)
        )

    def pawn_reaches(self, board: chess.Board, record: Record) -> bool:
        return self.is_en_passant(board, record) or super().pawn_reaches(board, record)

    def captures(self, board: chess.Board, record: Record) -> bool:
        return self.is_en_passant(board, record) or super().captures(board, record)

    def take_en_passant(self, board: chess.Board, move: chess.Move) -> None:
        board.push(move)
        rearrange(board, {_victim(move.from_square, move.to_square): None})


@MISTAKES.shown_by(_PAWNS_SIDE_BY_SIDE, "a2-a3 a6-a5 e5-d6")
class EnPassantNeverExpires(_GenerousEnPassant):
    """It allows a capture en passant on later moves, not only straight after the double step."""

    def may_be_taken(self, board: chess.Board, victim: chess.Square) -> bool:
        return chess.Move(victim + 2 * forward(board.turn), victim) in board.move_stack


@MISTAKES.shown_by("e2-e4 d7-d6 e4-e5 d6-d5 e5-d6")
class EnPassantAfterSingleStep(_GenerousEnPassant):
    """It allows a capture en passant of a pawn that has just come alongside by a single step."""

    def may_be_taken(self, board: chess.Board, victim: chess.Square) -> bool:
        return board.peek().to_square == victim


@MISTAKES.shown_by("e2-e4 e7-e5 d2-d4 e5:d4 e4-e5 Фd8-e7 a2-a3 d7-d5 e5:d6")
class EnPassantSkipsKingTest(Oracle):
    """It does not test whether a capture en passant leaves one's own king in check."""

    def left_in_check(self, board: chess.Board, record: Record) -> bool:
        return super().left_in_check(board, record) and not _was_en_passant(board, record)


@MISTAKES.shown_by("e2-e4 c7-c6 e4-e5 Фd8-c7 Крe1-e2 a7-a6 Крe2-e3 a6-a5 Крe3-f4 d7-d5 e5:d6")
class EnPassantAlongPinRefused(Oracle):
    """It forbids a pinned pawn to capture en passant, even along the line of the pin."""

    def left_in_check(self, board: chess.Board, record: Record) -> bool:
        if _was_en_passant(board, record):
            with taken_back(board):
                if board.is_pinned(board.turn, record.source):
                    return True
        return super().left_in_check(board, record)


@MISTAKES.shown_by("e2-e4 c7-c6 e4-e5 Фd8-a5 Крe1-e2 a7-a6 Крe2-f3 b7-b6 Крf3-f4 Лa8-a7 Крf4-g5 d7-d5 e5:d6")
class EnPassantOpensRankUnseen(Oracle):
    """It misses that a capture en passant takes both pawns off the rank and exposes one's own king."""

    def left_in_check(self, board: chess.Board, record: Record) -> bool:
        if _was_en_passant(board, record):
            return _in_check_past_victim(board, record, not board.turn)
        return super().left_in_check(board, record)


@MISTAKES.shown_by("e2-e4 a7-a6 e4-e5 a6-a5 Крe1-e2 a5-a4 Крe2-e3 h7-h6 Крe3-e4 d7-d5+ e5:d6")
class EnPassantCannotAnswerCheck(Oracle):
    """It still sees check from a pawn that has just been captured en passant."""

    def left_in_check(self, board: chess.Board, record: Record) -> bool:
        if _was_en_passant(board, record):
            attacked = chess.BB_PAWN_ATTACKS[board.turn][_victim(record.source, record.target)]
            if attacked & board.pieces_mask(chess.KING, not board.turn):
                return True
        return super().left_in_check(board, record)


@MISTAKES.shown_by("e2-e4 f7-f6 e4-e5 Крe8-f7 Сf1-c4+ d7-d5 e5:d6+")
class EnPassantDiscoveredCheckMissed(Oracle):
    """It misses a check along a line opened by removing the pawn captured en passant."""

    def gave_check(self, board: chess.Board, record: Record) -> bool:
        if _was_en_passant(board, record):
            return _in_check_past_victim(board, record, board.turn)
        return super().gave_check(board, record)
