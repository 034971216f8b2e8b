"""Readings of the statement that an honest contestant could take, and that the jury's rulings reject.

A test whose answer changes under one of them is disputed: it is unfair unless the ruling is announced.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import chess

from oracle import verdict
from oracle.game import Game
from oracle.notation import MATE, Record
from oracle.rules import Oracle
from oracle.variants.variant import Variant, describe


@dataclass(frozen=True, eq=False)
class Rival(Variant):
    """A rival reading, with the jury's ruling against it in Russian, ready to announce."""

    announcement: str


class BlockedCastlingIsImpossible(Oracle):
    """Castling with the king or rook away, or the way blocked, is an impossible move."""

    def rule_to_report(self, board: chess.Board, record: Record, earliest: int) -> int:
        if record.castling and not self.castling_fits(board, record):
            return verdict.IMPOSSIBLE_MOVE
        return super().rule_to_report(board, record, earliest)


class CastlingIntoCheckIsBadCastling(Oracle):
    """Castling into check is reported as a breach of the castling rules, not as a king in check."""

    def rule_to_report(self, board: chess.Board, record: Record, earliest: int) -> int:
        if record.castling and earliest == verdict.KING_IN_CHECK:
            return verdict.BAD_CASTLING
        return super().rule_to_report(board, record, earliest)


class PawnPushWithColonIsImpossible(Oracle):
    """A pawn's step forward written with a colon is an impossible move, not a false capture."""

    def pawn_reaches(self, board: chess.Board, record: Record) -> bool:
        if record.capture and chess.square_file(record.source) == chess.square_file(record.target):
            return False
        return super().pawn_reaches(board, record)


class PawnTakingNothingIsFalseCapture(Oracle):
    """A pawn's diagonal step to an empty square, written with a colon, is a false capture, not an
    impossible move."""

    def pawn_reaches(self, board: chess.Board, record: Record) -> bool:
        if record.capture and record.target in board.attacks(record.source):
            return True
        return super().pawn_reaches(board, record)


class StrayPromotionLetterIgnored(Oracle):
    """A promotion letter is ignored if it names a king or follows a move that is no promotion."""

    def interpret(self, board: chess.Board, record: Record) -> Record:
        if record.promotion and not self.may_promote(board, record):
            return record._replace(promotion=None)
        return record


class MateNeedsX(Oracle):
    """A mate marked with a plus counts as not marked."""

    def omits_check(self, board: chess.Board, record: Record) -> bool:
        if record.mark != "+":
            return super().omits_check(board, record)
        board.push(record.move(board.turn))
        mate = board.is_checkmate()
        board.pop()
        return mate


class GameEndsAtX(Oracle):
    """The game ends at the first move marked X, and later moves are ignored."""

    def records_that_count(self, records: Sequence[Record]) -> Sequence[Record]:
        for ply, record in enumerate(records):
            if record.mark == "X":
                return records[: ply + 1]
        return records


class EmptyGameIsInvalid(Oracle):
    """A game with no moves is not a valid test, so it has no answer."""

    def draw(self, board: chess.Board) -> str:
        return super().draw(board) if board.move_stack else ""


def _rival(reading: type[Oracle], moves: str, announcement: str) -> Rival:
    return Rival(**vars(describe(reading, moves)), announcement=announcement)


RIVALS: tuple[Rival, ...] = (
    _rival(
        BlockedCastlingIsImpossible,
        "0-0",
        "Если при рокировке король или ладья не стоят на своих начальных полях либо между ними есть фигуры, "
        "следует вывести «Нарушение правил рокировки», а не «Ход невозможен», даже если король под шахом.",
    ),
    _rival(
        CastlingIntoCheckIsBadCastling,
        "f2-f4 e7-e6 Кg1-h3 Сf8-c5 g2-g3 a7-a6 Сf1-g2 a6-a5 0-0",
        "Если король и ладья стоят на начальных полях, между ними нет фигур, а после рокировки король "
        "оказывается под боем, следует вывести «Король оказался под шахом», даже если нарушены и другие "
        "правила рокировки.",
    ),
    _rival(
        PawnPushWithColonIsImpossible,
        "e2:e3",
        "Ход пешки вперёд на свободное поле, записанный с двоеточием (например, e2:e3), считается возможным: "
        "ошибка в такой записи — «Нет взятия», а не «Ход невозможен».",
    ),
    _rival(
        PawnTakingNothingIsFalseCapture,
        "e2:d3",
        "Если пешка идёт по диагонали на пустое поле и это не взятие на проходе (в том числе если право "
        "на него уже упущено), следует вывести «Ход невозможен», даже если в записи стоит двоеточие.",
    ),
    _rival(
        StrayPromotionLetterIgnored,
        "e2-e4Ф",
        "Если фигура для превращения указана после хода, который не приводит пешку на последнюю горизонталь "
        "(например, e2-e4Ф), или пешка превращается в короля, следует вывести «Ход невозможен».",
    ),
    _rival(
        MateNeedsX,
        "f2-f3 e7-e5 g2-g4 Фd8-h4+",
        "Знаки «+» и «X» взаимозаменяемы: мат, отмеченный знаком «+», и шах, отмеченный знаком «X», "
        "нарушениями не считаются.",
    ),
    _rival(
        GameEndsAtX,
        "e2-e4 f7-f6 Фd1-h5X g7-g6",
        "Знак «X» не заканчивает партию: ходы, записанные после него, проверяются так же, как все остальные.",
    ),
    _rival(
        EmptyGameIsInvalid,
        "",
        "Во входном файле может не быть ни одного хода. В этом случае следует вывести начальную позицию.",
    ),
)


def combined(rivals: Iterable[Rival]) -> Oracle:
    """Return the oracle that takes all these readings at once."""
    reading: type[Oracle] = type("Reading", (*(type(rival.oracle) for rival in rivals), Oracle), {})
    return reading()


def other_readings(game: Game) -> dict[str, tuple[Rival, ...]]:
    """Return the rivals' outputs, alone or together. One may let the game go on to where another applies."""
    official = Oracle().judge_game(game).output
    outputs: dict[str, tuple[Rival, ...]] = {}
    readings: list[tuple[Rival, ...]] = [()]
    for taken in readings:
        for reading in [(*taken, rival) for rival in RIVALS if rival not in taken]:
            output = combined(reading).judge_game(game).output
            if output != official and output not in outputs:
                outputs[output] = reading
                readings.append(reading)
    return outputs


def goes_on_after_x(game: Game) -> bool:
    return any(record.mark == MATE for record in game[:-1])


def is_ruled_out(game: Game) -> bool:
    """Tell whether a game may not be a test: it is empty, has a stray promotion or goes on after X."""
    for ply, record in enumerate(game):
        if record.promotion:
            last_rank = 7 if ply % 2 == 0 else 0
            is_promoting = record.piece == chess.PAWN and chess.square_rank(record.target) == last_rank
            if not is_promoting or record.promotion == chess.KING:
                return True
    return not game or goes_on_after_x(game)
