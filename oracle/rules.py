"""The statement's rules, each one a question to python-chess.

The methods are small so that a planted mistake or a rival reading can override just one. An oracle keeps
no state: history is on the board's move stack, and one `board.pop()` undoes whatever `play` did.
"""

from collections.abc import Sequence
from typing import NamedTuple

import chess

from oracle import verdict
from oracle.game import Game
from oracle.notation import LETTERS, SHORT, Record
from oracle.verdict import Verdict

_PROMOTIONS = (chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT)


class Effects(NamedTuple):
    """Effects are what a move does, however it is marked. A move that cannot be made has only `rules`."""

    rules: tuple[int, ...]
    is_made: bool = False
    captures: bool = False
    checks: bool = False


_IMPOSSIBLE, _CANNOT_CASTLE = Effects((verdict.IMPOSSIBLE_MOVE,)), Effects((verdict.BAD_CASTLING,))


def castling_squares(board: chess.Board, record: Record) -> tuple[chess.Square, chess.Square]:
    """Return the home squares of the king and of the rook, for this castling by the side to move."""
    if record.castling == SHORT:
        return (chess.E1, chess.H1) if board.turn else (chess.E8, chess.H8)
    return (chess.E1, chess.A1) if board.turn else (chess.E8, chess.A8)


def reaches_last_rank(board: chess.Board, record: Record) -> bool:
    """Tell whether the record takes a pawn of the side to move to its last rank."""
    return record.piece == chess.PAWN and chess.square_rank(record.target) == (7 if board.turn else 0)


class Oracle:
    """A judge of games in exact notation, whole (`judge`) or a move at a time (`first_broken`, `play`)."""

    # The game

    def judge(self, text: str) -> Verdict:
        return self.judge_game(Game.read(text))

    def judge_game(self, game: Game) -> Verdict:
        return self.judge_rest(self.start(), self.records_that_count(game))

    def start(self) -> chess.Board:
        return chess.Board()

    def records_that_count(self, records: Sequence[Record]) -> Sequence[Record]:
        """Return the records that are judged, which is all of them: no mark, draw or length ends a game."""
        return records

    def judge_rest(self, board: chess.Board, records: Sequence[Record]) -> Verdict:
        """Judge the records that the board has not yet played."""
        for ply in range(len(board.move_stack), len(records)):
            if rule := self.first_broken(board, records[ply]):
                return self.refuse(board, rule, records[ply:])
            self.play(board, records[ply])
        return Verdict(self.draw(board), verdict.LEGAL)

    def refuse(self, board: chess.Board, rule: int, remaining: Sequence[Record]) -> Verdict:
        """Return the verdict when the first remaining record breaks the rule. Later ones do not matter."""
        others = self.broken_rules(board, self.interpret(board, remaining[0]))[1:]
        return Verdict(self.message(board, rule), rule, others)

    # One move

    def first_broken(self, board: chess.Board, record: Record) -> int:
        """Return the rule to report for this record, or 0. The board is left as it was."""
        record = self.interpret(board, record)
        for rule in self.broken_rules(board, record):
            return self.rule_to_report(board, record, rule)
        return verdict.LEGAL

    def interpret(self, board: chess.Board, record: Record) -> Record:
        """Return the record as the judge understands it. The true oracle takes it just as it is written."""
        return record

    def rule_to_report(self, board: chess.Board, record: Record, earliest: int) -> int:
        """Choose which of several broken rules to report. The statement wants the earliest in its list."""
        return earliest

    def broken_rules(self, board: chess.Board, record: Record) -> tuple[int, ...]:
        """Return every rule that the record breaks, in the statement's order."""
        return self.with_marks(board, record, self.effects(board, record))

    def effects(self, board: chess.Board, record: Record) -> Effects:
        if record.castling:
            if not self.castling_fits(board, record):
                return _CANNOT_CASTLE
        elif not self.is_possible(board, record):
            return _IMPOSSIBLE

        self.make_move(board, record)
        exposed, checks = self.left_in_check(board, record), self.gave_check(board, record)
        board.pop()

        rules = [verdict.KING_IN_CHECK] if exposed else []
        if record.castling and not (
            self.has_castling_right(board, record) and self.castling_way_safe(board, record)
        ):
            rules.append(verdict.BAD_CASTLING)
        if reaches_last_rank(board, record) and self.omits_promotion(board, record):
            rules.append(verdict.NO_PROMOTION)
        return Effects(tuple(rules), True, self.captures(board, record), checks)

    def with_marks(self, board: chess.Board, record: Record, effects: Effects) -> tuple[int, ...]:
        rules, is_made, captures, checks = effects
        if not is_made:
            return rules
        if captures and not record.capture:
            rules += (verdict.UNMARKED_CAPTURE,)
        if checks and self.omits_check(board, record):
            rules += (verdict.UNMARKED_CHECK,)
        if record.capture and not captures:
            rules += (verdict.FALSE_CAPTURE,)
        if record.mark and not checks:
            rules += (verdict.FALSE_CHECK,)
        return rules

    # Whether a move other than castling is possible

    def is_possible(self, board: chess.Board, record: Record) -> bool:
        if not self.holds_named_piece(board, record) or self.lands_on_own_piece(board, record):
            return False
        if record.promotion and not self.may_promote(board, record):
            return False
        if record.piece == chess.PAWN:
            return self.pawn_reaches(board, record)
        return self.piece_reaches(board, record)

    def holds_named_piece(self, board: chess.Board, record: Record) -> bool:
        return bool(board.pieces_mask(record.piece, board.turn) & chess.BB_SQUARES[record.source])

    def lands_on_own_piece(self, board: chess.Board, record: Record) -> bool:
        return board.color_at(record.target) == board.turn

    def may_promote(self, board: chess.Board, record: Record) -> bool:
        return reaches_last_rank(board, record) and record.promotion in _PROMOTIONS

    def pawn_reaches(self, board: chess.Board, record: Record) -> bool:
        # Not `is_pseudo_legal`: it refuses a missing promotion, which has a message of its own.
        source, target = chess.BB_SQUARES[record.source], chess.BB_SQUARES[record.target]
        return any(board.generate_pseudo_legal_moves(source, target))

    def piece_reaches(self, board: chess.Board, record: Record) -> bool:
        # Not `is_pseudo_legal`: it takes Крe1-g1 and Крe1-h1 for castling.
        return bool(board.attacks_mask(record.source) & chess.BB_SQUARES[record.target])

    # Check. `left_in_check` and `gave_check` see the board after the move, with the opponent to play.

    def left_in_check(self, board: chess.Board, record: Record) -> bool:
        return self.in_check(board, not board.turn)

    def gave_check(self, board: chess.Board, record: Record) -> bool:
        return self.in_check(board, board.turn)

    def in_check(self, board: chess.Board, colour: chess.Color) -> bool:
        # A mistaken oracle can lose a king, or gain a second.
        king = board.king(colour)
        return king is not None and bool(self.attackers(board, not colour, king))

    def attackers(self, board: chess.Board, colour: chess.Color, square: chess.Square) -> chess.Bitboard:
        return board.attackers_mask(colour, square)

    # Castling

    def castling_fits(self, board: chess.Board, record: Record) -> bool:
        """Tell whether the two pieces could change places at all, rights and checks aside."""
        return self.castlers_at_home(board, record) and self.castling_way_clear(board, record)

    def castlers_at_home(self, board: chess.Board, record: Record) -> bool:
        king, rook = castling_squares(board, record)
        return board.king(board.turn) == king and rook in board.pieces(chess.ROOK, board.turn)

    def castling_way_clear(self, board: chess.Board, record: Record) -> bool:
        return not board.occupied & chess.between(*castling_squares(board, record))

    def has_castling_right(self, board: chess.Board, record: Record) -> bool:
        if record.castling == SHORT:
            return board.has_kingside_castling_rights(board.turn)
        return board.has_queenside_castling_rights(board.turn)

    def castling_way_safe(self, board: chess.Board, record: Record) -> bool:
        """Tell whether the king starts on and crosses safe squares. Rule 2 sees to where it lands."""
        move = record.move(board.turn)
        crossed = chess.msb(chess.between(move.from_square, move.to_square))
        return not (self.in_check(board, board.turn) or self.attackers(board, not board.turn, crossed))

    # What the record has to say

    def omits_promotion(self, board: chess.Board, record: Record) -> bool:
        """Tell whether the record of a pawn that reaches the last rank names no new piece."""
        return record.promotion is None

    def captures(self, board: chess.Board, record: Record) -> bool:
        return board.is_capture(record.move(board.turn))

    def is_en_passant(self, board: chess.Board, record: Record) -> bool:
        return record.target == board.ep_square and board.is_en_passant(record.move(board.turn))

    def omits_check(self, board: chess.Board, record: Record) -> bool:
        """Tell whether a move that gives check lacks a mark. Either mark will do, even for mate."""
        return not record.mark

    # Moving the pieces. python-chess treats the special moves alike; a mistake may spoil just one kind.

    def play(self, board: chess.Board, record: Record) -> None:
        """Play a record in which `first_broken` found nothing."""
        self.make_move(board, self.interpret(board, record))

    def make_move(self, board: chess.Board, record: Record) -> None:
        move = record.move(board.turn)
        if record.castling:
            self.castle(board, move)
        elif record.promotion:
            self.promote(board, move)
        elif self.is_en_passant(board, record):
            self.take_en_passant(board, move)
        else:
            board.push(move)

    def castle(self, board: chess.Board, move: chess.Move) -> None:
        board.push(move)

    def promote(self, board: chess.Board, move: chess.Move) -> None:
        board.push(move)

    def take_en_passant(self, board: chess.Board, move: chess.Move) -> None:
        board.push(move)

    # The output

    def message(self, board: chess.Board, rule: int) -> str:
        """Return the line that reports a rule broken by the side to move."""
        side = "белых" if board.turn == chess.WHITE else "черных"
        return f"Ход {side} #{self.move_number(board)}. {verdict.MESSAGES[rule]}.\n"

    def move_number(self, board: chess.Board) -> int:
        return board.fullmove_number

    def draw(self, board: chess.Board) -> str:
        """Return the position as the statement prints it."""
        cells = [self.cell(board, square) for square in chess.SQUARES]
        return "".join("".join(cells[8 * rank : 8 * rank + 8]) + "\n" for rank in reversed(range(8)))

    def cell(self, board: chess.Board, square: chess.Square) -> str:
        piece = board.piece_type_at(square)
        if piece is None:
            return "..."
        side = "Б" if board.color_at(square) == chess.WHITE else "Ч"
        return (side + (LETTERS[piece] or "п")).ljust(3, ".")
