"""A game as the shrinker edits it: a start position, and legal moves with holes among them."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Self

import chess

from fuzz.history import Attempt, History, PlayedGame, mirrored_move
from fuzz.search.random_play import Wish, wished_move
from fuzz.situations.geometry import mask_of

Moves = tuple[chess.Move | None, ...]
"""None is a hole: on that turn the side only waits, by whatever move is harmless."""


@dataclass(frozen=True)
class Draft:
    """A subclass may add something that follows the moves, as the referee's adds faulty records."""

    moves: Moves
    history: History = field(default_factory=History)
    """This gives the start position. In a settled draft it also has the moves, with the holes filled."""

    @property
    def size(self) -> tuple[int, ...]:
        """Drafts are compared by length, then by the moves that are not holes, and then by the start."""
        return (
            len(self.moves),
            sum(map(bool, self.moves)),
            self.history.is_chess960,
            *_size_of_start(self.history.start),
        )

    @property
    def outcome(self) -> Hashable:
        """Two settled drafts with equal outcomes are the same to the predicate."""
        return self.history

    def next_attempt(self) -> Attempt | None:
        """Return the move that is tried after the last one, if there is any. The holes keep off its path."""
        return None

    def with_moves(self, moves: Moves) -> Self:
        return replace(self, moves=moves)

    def with_start(self, board: chess.Board, moves: Moves) -> Self:
        return replace(self, moves=moves, history=self.history.from_position(board))

    def mirrored(self, moves: Moves) -> Self:
        """Return a draft with these moves, in which each side plays the other's part."""
        return self.with_moves(tuple(move and mirrored_move(move) for move in moves))

    def settled(self) -> Self | None:
        """Fill the holes with waiting moves, and return the draft that the game then follows.

        A move that an edit has made illegal becomes a hole. If that was the move on trial, return None.
        """
        attempt = self.next_attempt()
        busy = footprint(attempt.move) if attempt else 0
        for move in filter(None, self.moves):
            busy |= footprint(move)

        board = self.history.start_board()
        kept: list[chess.Move | None] = []
        for planned in self.moves:
            kept.append(planned if planned and board.is_legal(planned) else None)
            move_played = kept[-1] or _waiting_move(board, busy)
            if move_played is None:
                return None
            board.push(move_played)
        if attempt is None and kept[-1:] != list(self.moves[-1:]):
            return None
        return replace(self, moves=tuple(kept), history=replace(self.history, moves=tuple(board.move_stack)))

    def deciding_move(self) -> tuple[PlayedGame, Attempt] | None:
        """Return the move that a settled draft is about, and the game before it."""
        attempt, history = self.next_attempt(), self.history
        if attempt:
            return PlayedGame.of(history), attempt
        if not history.moves:
            return None
        game = PlayedGame.of(history.first(len(history) - 1))
        return game, Attempt.of(game.board, history.moves[-1])


def footprint(move: chess.Move) -> chess.Bitboard:
    return mask_of([move.from_square, move.to_square]) | chess.between(move.from_square, move.to_square)


def _waiting_move(board: chess.Board, busy: chess.Bitboard) -> chess.Move | None:
    """Return a quiet move that keeps off the busy squares.

    A rook's pawn is preferred, as it matters least.
    """
    free = chess.BB_ALL & ~busy
    movers = [board.pawns & (chess.BB_FILE_A | chess.BB_FILE_H), board.knights, board.pawns, chess.BB_ALL]

    def is_quiet(move: chess.Move) -> bool:
        return not board.gives_check(move)

    return wished_move(board, [Wish(pieces & free, free & ~board.occupied, is_quiet) for pieces in movers])


def _size_of_start(start: str | None) -> tuple[int, int]:
    """Count the pieces, and then all else that the FEN says."""
    pieces, _, rights, en_passant, clock, number = (start or chess.STARTING_FEN).split()
    details = len(rights.strip("-")) + (en_passant != "-") + int(clock) + int(number)
    return sum(map(str.isalpha, pieces)), details
