"""A move on trial: what python-chess says of it, and so which families' recognisers must look at it."""

from enum import IntEnum, auto
from typing import NamedTuple

import chess

from fuzz.history import Attempt, PlayedGame
from fuzz.situations.geometry import (
    DOUBLE_STEP,
    OFFSET,
    PAWN_CAPTURES,
    PAWN_MOVES,
    PAWN_STRAYS,
    STEP,
    Offset,
    attacks,
    contains,
    king_square,
    reach,
    rectangle,
)
from fuzz.situations.values import KING, PAWN, SLIDERS, MoveKind, Side, kind_of


class Category(IntEnum):
    """A category of moves. Running every recogniser on every move would slow the search tenfold."""

    # An impossible move has one category, which names the only condition that fails.
    IMPOSSIBLE_IN_CHECK = auto()
    WRONG_PIECE = auto()
    STANDSTILL = auto()
    STRAY_PROMOTION = auto()
    KING_MOVE_AS_CASTLING = auto()
    ONTO_OWN_PIECE = auto()
    ROUND_THE_EDGE = auto()
    BLOCKED_PATH = auto()
    WRONG_SHAPE = auto()
    PAWN_TAKES_NOTHING = auto()
    PAWN_BLOCKED = auto()
    WRONG_DOUBLE_STEP = auto()
    PAWN_STRAYS = auto()
    SEVERAL_FAULTS = auto()
    """A program that missed one fault would still see the other, so such a move shows nothing."""

    # These moves can be carried out, but are illegal.
    ILLEGAL_CASTLING = auto()
    EXPOSING_KING_MOVE = auto()
    EXPOSING_OTHER_MOVE = auto()
    EXPOSING_EN_PASSANT = auto()
    EXPOSING_PROMOTION = auto()
    MISSING_PROMOTION = auto()

    # A legal move may have several categories. A plain move is no castling, en passant or promotion.
    CASTLING = auto()
    EN_PASSANT = auto()
    PROMOTION = auto()
    CHECK = auto()
    PLAIN_CHECK = auto()
    REPLY_TO_CHECK = auto()
    KING_MOVE = auto()
    ALONG_PIN = auto()
    PLAIN_CAPTURE = auto()
    PLAIN_PAWN_MOVE = auto()
    PLAIN_PIECE_MOVE = auto()


class Attacker(NamedTuple):
    square: chess.Square
    piece: chess.PieceType


class Trial:
    """An attempted move in the last position of a game. It is valid only until that game changes."""

    own_king: chess.Square
    enemy_king: chess.Square
    threats: list[Attacker]
    checks: list[Attacker]
    """These four describe the position after the move. They are set only if the move can be carried out."""

    def __init__(self, game: PlayedGame, attempt: Attempt) -> None:
        self.game, self.board, self.attempt = game, game.board, attempt
        self.piece, self.source, self.target, self.promotion, self.is_castling = attempt
        self.is_taken = contains(self.board.occupied, self.target)
        self.is_mate = False
        self.fault: Category | None = None
        """This says what makes the move impossible, even if its side is in check."""
        self.categories = self._categories()

    @property
    def kind(self) -> MoveKind:
        return kind_of(self.piece, self.source, self.target, self.is_castling, self.is_taken)

    @property
    def offset(self) -> Offset:
        return OFFSET[self.source][self.target]

    @property
    def pawn_offset(self) -> Offset:
        return self.forward_offset(self.source, self.target)

    @property
    def is_direct_check(self) -> bool:
        return len(self.checks) == 1 and self.checks[0].square == self.target

    @property
    def is_discovered_check(self) -> bool:
        return len(self.checks) == 1 and self.checks[0].square != self.target

    def checks_through(self, square: chess.Square) -> bool:
        """Say whether the move gives a single check, whose line passes through the square."""
        return len(self.checks) == 1 and contains(
            chess.between(self.checks[0].square, self.enemy_king), square
        )

    def forward_offset(self, start: chess.Square, end: chess.Square) -> Offset:
        """Return the offset between two squares as the side to move sees it."""
        if self.board.turn == chess.WHITE:
            return OFFSET[start][end]
        return OFFSET[chess.square_mirror(start)][chess.square_mirror(end)]

    def rank_of(self, square: chess.Square) -> int:
        """Return the square's rank, from 1 to 8, as the side to move counts them."""
        rank = chess.square_rank(square)
        return rank + 1 if self.board.turn == chess.WHITE else 8 - rank

    def piece_on(self, square: chess.Square) -> chess.PieceType | None:
        return self.board.piece_type_at(square)

    def owner_of(self, square: chess.Square) -> Side:
        return Side.OWN if self.is_own(square) else Side.ENEMY

    def is_own(self, square: chess.Square) -> bool:
        return contains(self.board.occupied_co[self.board.turn], square)

    def could_be_made_by(self, piece: chess.PieceType) -> bool:
        """Say whether the mover's piece of that kind could go to the target, if it stood on the source."""
        board = self.board
        if self.is_own(self.target):
            return False
        if piece != PAWN:
            return contains(reach(piece, self.source, board.occupied), self.target)
        return self.pawn_offset in PAWN_CAPTURES if self.is_taken else self.pawn_offset == STEP

    def _categories(self) -> list[Category]:
        if self.is_castling:
            if not self._can_castle():
                return [Category.ILLEGAL_CASTLING]
            self._play()
            return [Category.CASTLING]
        self.fault = self._fault()
        if self.fault:
            # A program that let an impossible move through would still object to the check.
            return [Category.IMPOSSIBLE_IN_CHECK if self.game.checkers else self.fault]
        self._play()
        return self._categories_of_possible_move()

    def _can_castle(self) -> bool:
        board = self.board
        return king_square(board, board.turn) == self.source and board.is_legal(self.attempt.move)

    def _fault(self) -> Category | None:
        """Say what makes the move impossible. Return None if the piece can make it, safely or not."""
        board, piece, source, target = self.board, self.piece, self.source, self.target
        if not contains(board.pieces_mask(piece, board.turn), source):
            return Category.SEVERAL_FAULTS if self.promotion else Category.WRONG_PIECE
        if source == target:
            return Category.STANDSTILL
        if self.promotion and (piece != PAWN or self.rank_of(target) != 8 or self.promotion == KING):
            return Category.STRAY_PROMOTION if self.could_be_made_by(piece) else Category.SEVERAL_FAULTS
        if piece == KING and board.is_castling(self.attempt.move) and board.is_legal(self.attempt.move):
            return Category.KING_MOVE_AS_CASTLING

        is_attacked, is_own = contains(board.attacks_mask(source), target), self.is_own(target)
        if is_own and is_attacked:
            return Category.ONTO_OWN_PIECE
        if not is_own and self._wraps():
            return Category.ROUND_THE_EDGE
        if piece == PAWN:
            return self._fault_of_pawn()
        if is_own:
            return Category.SEVERAL_FAULTS
        if is_attacked:
            return None
        if contains(reach(piece, source), target):
            return Category.BLOCKED_PATH
        if piece in SLIDERS and rectangle(source, target) & board.occupied:
            return Category.SEVERAL_FAULTS
        return Category.WRONG_SHAPE

    def _fault_of_pawn(self) -> Category | None:
        offset = self.pawn_offset
        is_path_blocked = chess.between(self.source, self.target) & self.board.occupied
        if offset in PAWN_CAPTURES:
            is_capture = self.is_taken or self.target == self.board.ep_square
            return None if is_capture else Category.PAWN_TAKES_NOTHING
        if offset == DOUBLE_STEP and (is_path_blocked or self.rank_of(self.source) != 2):
            return Category.SEVERAL_FAULTS if self.is_taken else Category.WRONG_DOUBLE_STEP
        if offset in PAWN_MOVES:
            return Category.PAWN_BLOCKED if self.is_taken else None
        if offset in PAWN_STRAYS and not is_path_blocked and not self.is_own(self.target):
            return Category.PAWN_STRAYS
        return Category.SEVERAL_FAULTS

    def _wraps(self) -> bool:
        """Say whether the move is one step to a program that numbers the squares in a row, from a1 or a8."""
        east, north = self.offset
        if abs(east) <= 5 or (self.piece != PAWN and contains(reach(self.piece, self.source), self.target)):
            return False
        steps = attacks(chess.Piece(self.piece, self.board.turn), chess.D4, chess.BB_ALL)
        wrapped_east = east - 8 if east > 0 else east + 8
        ends = [Offset(wrapped_east, north + carry).after(chess.D4) for carry in (1, -1)]
        return any(end is not None and contains(steps, end) for end in ends)

    def _play(self) -> None:
        board, mover = self.board, self.board.turn
        board.push(self.attempt.move)
        self.own_king, self.enemy_king = king_square(board, mover), king_square(board, not mover)
        self.threats = self._attackers(board.attackers_mask(not mover, self.own_king))
        self.checks = self._attackers(board.attackers_mask(mover, self.enemy_king) & ~board.kings)
        self.is_mate = bool(self.checks) and not self.threats and board.is_checkmate()
        board.pop()

    def _attackers(self, squares: chess.Bitboard) -> list[Attacker]:
        if not squares:
            return []
        return [Attacker(square, self.piece_on(square) or PAWN) for square in chess.scan_forward(squares)]

    def _categories_of_possible_move(self) -> list[Category]:
        check = [Category.CHECK] if self.checks else []
        if self.piece == PAWN and self.target == self.board.ep_square:
            return [Category.EXPOSING_EN_PASSANT] if self.threats else [Category.EN_PASSANT, *check]
        if self.piece == PAWN and contains(chess.BB_BACKRANKS, self.target):
            if self.promotion:
                return [Category.EXPOSING_PROMOTION] if self.threats else [Category.PROMOTION, *check]
            return [] if self.threats else [Category.MISSING_PROMOTION]
        # Only a lone attacker shows whether a program sees that kind of attack.
        if len(self.threats) > 1:
            return []
        if self.threats:
            return [Category.EXPOSING_KING_MOVE if self.piece == KING else Category.EXPOSING_OTHER_MOVE]

        categories = [Category.CHECK, Category.PLAIN_CHECK] if self.checks else []
        if self.game.checkers:
            categories.append(Category.REPLY_TO_CHECK)
        if self.piece == KING:
            categories.append(Category.KING_MOVE)
        elif self._keeps_pin():
            categories.append(Category.ALONG_PIN)
        return categories + self.movement_categories()

    def _keeps_pin(self) -> bool:
        is_along_line = contains(chess.ray(self.own_king, self.source), self.target)
        return is_along_line and self.board.is_pinned(self.board.turn, self.source)

    def movement_categories(self) -> list[Category]:
        """Return the categories that say only where a plain move goes and what it takes."""
        movement = Category.PLAIN_PAWN_MOVE if self.piece == PAWN else Category.PLAIN_PIECE_MOVE
        return [Category.PLAIN_CAPTURE, movement] if self.is_taken else [movement]
