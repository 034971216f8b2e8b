"""A game as the shrinker edits it: legal moves with holes in them, and then the faulty records."""

from dataclasses import dataclass

import chess

from fuzz.trail import Game, Trail, legal_start
from oracle.notation import read_record, to_move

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
        return cls(moves, game[len(moves) :])

    @property
    def size(self) -> tuple[int, int, int]:
        """Shorter is smaller; then fewer moves that matter; then fewer marks."""
        signs = sum(len(word) + (":" in word) for word in self.faulty)
        return len(self.moves) + len(self.faulty), sum(move is not None for move in self.moves), signs


def spell(draft: Draft) -> Game | None:
    """The game, with waiting moves in the holes and true marks. None if a move has become illegal."""
    trail = Trail()
    busy = 0
    for word in draft.faulty[:1]:
        move = to_move(trail.board, read_record(word))
        busy |= _footprint(move) | _footprint(mirror(move)) * word.startswith("0")
    for planned in filter(None, draft.moves):
        busy |= _footprint(planned)
    for planned in draft.moves:
        step = planned or _waiting_move(trail.board, busy)
        if step is None or not trail.board.is_legal(step):
            return None
        trail.push(step)
    return (*trail.words, *draft.faulty)


def mirror(move: chess.Move) -> chess.Move:
    return chess.Move(chess.square_mirror(move.from_square), chess.square_mirror(move.to_square), move.promotion)


def _footprint(move: chess.Move) -> chess.Bitboard:
    ends = chess.BB_SQUARES[move.from_square] | chess.BB_SQUARES[move.to_square]
    return ends | chess.between(move.from_square, move.to_square)


def _waiting_move(board: chess.Board, busy: chess.Bitboard) -> chess.Move | None:
    """A quiet move that keeps off the busy squares: a rook's pawn if it can be, as those matter least."""
    free = chess.BB_ALL & ~busy
    for movers in (board.pawns & (chess.BB_FILE_A | chess.BB_FILE_H), board.knights, board.pawns, chess.BB_ALL):
        for move in board.generate_legal_moves(movers & free, free & ~board.occupied):
            if not board.gives_check(move):
                return move
    return None
