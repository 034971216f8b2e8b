"""A game as the shrinker edits it: legal moves with holes in them, and then the faulty records."""

from dataclasses import dataclass

import chess

from fuzz.referee.records import LegalGame, legal_start
from oracle.game import Game

Moves = tuple[chess.Move | None, ...]
"""None is a hole: that side only waits."""


@dataclass(frozen=True)
class Draft:
    moves: Moves
    faulty: Game
    """The first record that breaks a rule, and all after it."""

    @classmethod
    def of(cls, game: Game) -> "Draft":
        moves = tuple(legal_start(game).board.move_stack)
        return cls(moves, Game(game[len(moves) :]))

    @property
    def size(self) -> tuple[int, int, int]:
        """Shorter is smaller; then fewer moves that matter; then fewer marks."""
        signs = sum(len(str(record)) + record.capture for record in self.faulty)
        return len(self.moves) + len(self.faulty), sum(move is not None for move in self.moves), signs


def spell(draft: Draft) -> tuple[Game, Draft] | None:
    """The game, with waiting moves in the holes and true marks, and the draft that it really follows.

    A move that an edit has made illegal becomes a hole, unless it is the last. A faulty record that has
    become legal joins the moves.
    """
    game = LegalGame()
    busy = 0
    for record in draft.faulty[:1]:
        busy |= footprint(record.move(len(draft.moves) % 2 == 0))
    for move in filter(None, draft.moves):
        busy |= footprint(move)

    kept: list[chess.Move | None] = []
    for planned in draft.moves:
        kept.append(planned if planned and game.board.is_legal(planned) else None)
        step = kept[-1] or _waiting_move(game.board, busy)
        if step is None or (len(kept) == len(draft.moves) and not draft.faulty and kept[-1] != planned):
            return None
        game.push(step)
    whole = game.then(*draft.faulty)
    game.play_while_legal(draft.faulty)
    return whole, Draft((*kept, *game.board.move_stack[len(kept) :]), Game(whole[len(game.records) :]))


def footprint(move: chess.Move) -> chess.Bitboard:
    ends = chess.BB_SQUARES[move.from_square] | chess.BB_SQUARES[move.to_square]
    return ends | chess.between(move.from_square, move.to_square)


def _waiting_move(board: chess.Board, busy: chess.Bitboard) -> chess.Move | None:
    """A quiet move that keeps off the busy squares: a rook's pawn if it can be, as those matter least."""
    free = chess.BB_ALL & ~busy
    for movers in (
        board.pawns & (chess.BB_FILE_A | chess.BB_FILE_H),
        board.knights,
        board.pawns,
        chess.BB_ALL,
    ):
        for move in board.generate_legal_moves(movers & free, free & ~board.occupied):
            if not board.gives_check(move):
                return move
    return None
