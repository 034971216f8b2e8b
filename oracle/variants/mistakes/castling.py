"""Mistakes in reading a castling, in the squares it needs and in the check it gives."""

import chess

from oracle.notation import LONG, LONG_CASTLING, SHORT_CASTLING, Record
from oracle.rules import Oracle, castling_squares
from oracle.variants.mistakes.common import NONSENSE
from oracle.variants.variant import MistakeList

MISTAKES = MistakeList()

_SHORT_READY = "Кg1-f3 a7-a6 e2-e3 a6-a5 Сf1-e2 a5-a4"
_SHORT_WITH_CHECK = "f2-f4 e7-e5 Кg1-h3 e5:f4 e2-e3 f4:e3 Сf1-d3 Крe8-e7 a2-a3 Крe7-f6 0-0+"


@MISTAKES.shown_by(_SHORT_READY, "Крe1-g1")
class KingMoveCastles(Oracle):
    """It reads a king's move two squares sideways, or onto its own rook, as castling."""

    def interpret(self, board: chess.Board, record: Record) -> Record:
        if record.piece != chess.KING or record.castling or record.promotion:
            return record
        move = record.move(board.turn)
        if not (board.is_castling(move) and board.is_pseudo_legal(move)):
            return record
        castling = SHORT_CASTLING if board.is_kingside_castling(move) else LONG_CASTLING
        return castling.marked(record.mark)


@MISTAKES.shown_by("d2-d4 a7-a6 Кb1-c3 a6-a5 Сc1-f4 a5-a4 Фd1-d2 h7-h6 0-0-0")
class LongCastlingReadAsShort(Oracle):
    """It matches 0-0 first, and so reads 0-0-0 as short castling."""

    def interpret(self, board: chess.Board, record: Record) -> Record:
        return SHORT_CASTLING.marked(record.mark) if record.castling else record


@MISTAKES.shown_by(_SHORT_WITH_CHECK)
class MarkedCastlingUnread(Oracle):
    """It compares the whole word with 0-0 and 0-0-0, so castling with a check mark is an impossible move."""

    def interpret(self, board: chess.Board, record: Record) -> Record:
        return NONSENSE if record.castling and record.mark else record


@MISTAKES.shown_by("d2-d4 a7-a6 Сc1-f4 a6-a5 Фd1-d2 a5-a4 0-0-0")
class LongCastlingJumpsFileB(Oracle):
    """It allows long castling with a piece on b1 or b8, since the king does not cross that square."""

    def castling_way_clear(self, board: chess.Board, record: Record) -> bool:
        return not board.occupied & chess.between(*castling_squares(board, record)) & ~chess.BB_FILE_B


@MISTAKES.shown_by("d2-d4 d7-d5 c2-c4 Сc8-f5 Кb1-c3 a7-a6 Сc1-f4 h7-h6 Фd1-d2 e7-e6 0-0-0")
class LongCastlingNeedsFileBSafe(Oracle):
    """It refuses long castling when b1 or b8 is attacked, although only the rook crosses that square."""

    def castling_way_safe(self, board: chess.Board, record: Record) -> bool:
        way = chess.SquareSet(chess.between(*castling_squares(board, record)))
        attacked = any(self.attackers(board, not board.turn, square) for square in way)
        return not attacked and super().castling_way_safe(board, record)


@MISTAKES.shown_by("g2-g3 b7-b6 Сf1-g2 Сc8-a6 Кg1-f3 h7-h6 e2-e3 h6-h5 0-0")
class CastlesThroughCheck(Oracle):
    """It lets the king castle across an attacked square."""

    def castling_way_safe(self, board: chess.Board, record: Record) -> bool:
        return not self.in_check(board, board.turn)


@MISTAKES.shown_by("e2-e3 h7-h5 Кg1-f3 h5-h4 Сf1-e2 h4-h3 a2-a3 h3:g2 0-0")
class CastlesThroughPawnAttack(Oracle):
    """It misses a pawn's attack on the square that the king crosses, as the pawn has nothing to
    take there."""

    def attackers(self, board: chess.Board, colour: chess.Color, square: chess.Square) -> chess.Bitboard:
        attackers = super().attackers(board, colour, square)
        return attackers if board.occupied & chess.BB_SQUARES[square] else attackers & ~board.pawns


@MISTAKES.shown_by("e2-e4 d7-d5 a2-a3 Сc8-f5 a3-a4 Кb8-a6 h2-h3 Фd8-d6 Сf1-b5+ 0-0-0")
class CastlesLongOutOfCheck(Oracle):
    """It lets a king that is in check castle long."""

    def castling_way_safe(self, board: chess.Board, record: Record) -> bool:
        if record.castling == LONG:
            return not self.attackers(board, not board.turn, chess.D1 if board.turn else chess.D8)
        return super().castling_way_safe(board, record)


@MISTAKES.shown_by("f2-f4 e7-e6 Кg1-h3 Сf8-c5 g2-g3 a7-a6 Сf1-g2 a6-a5 0-0")
class CastlesIntoCheck(Oracle):
    """It does not test whether the king is in check after castling."""

    def left_in_check(self, board: chess.Board, record: Record) -> bool:
        return not record.castling and super().left_in_check(board, record)


@MISTAKES.shown_by(_SHORT_WITH_CHECK)
class CastlingNeverChecks(Oracle):
    """It does not look for a check given by castling."""

    def gave_check(self, board: chess.Board, record: Record) -> bool:
        return not record.castling and super().gave_check(board, record)


@MISTAKES.shown_by(
    "d2-d4 e7-e5 d4:e5 Крe8-e7 Сc1-f4 Крe7-e6 Кb1-c3 d7-d5 Фd1:d5+ Крe6-e7 Фd5:d8+ Крe7:d8 0-0-0+"
)
class LongCastlingCheckMissed(Oracle):
    """It sees the rook's check after short castling, but not after long castling."""

    def gave_check(self, board: chess.Board, record: Record) -> bool:
        return record.castling != LONG and super().gave_check(board, record)
