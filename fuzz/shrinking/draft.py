"""A game as the shrinker edits it: legal moves with holes in them, and then the faulty records."""

from dataclasses import dataclass

import chess

from fuzz.trail import Game, Trail, follow_while_legal, legal_start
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


def spell(draft: Draft) -> tuple[Game, Draft] | None:
    """The game, with waiting moves in the holes and true marks, and the draft that it really follows.

    A move that an edit has made illegal becomes a hole, unless it is the last. A faulty record that has
    become legal joins the moves.
    """
    trail = Trail()
    busy = 0
    for word in draft.faulty[:1]:
        move = to_move(trail.board, read_record(word))
        busy |= footprint(move) | footprint(mirror(move)) * word.startswith("0")
    for move in filter(None, draft.moves):
        busy |= footprint(move)

    kept: list[chess.Move | None] = []
    for planned in draft.moves:
        kept.append(planned if planned and trail.board.is_legal(planned) else None)
        step = kept[-1] or _waiting_move(trail.board, busy)
        if step is None or (len(kept) == len(draft.moves) and not draft.faulty and kept[-1] != planned):
            return None
        trail.push(step)
    game = (*trail.words, *draft.faulty)
    follow_while_legal(trail, draft.faulty)
    return game, Draft((*kept, *trail.board.move_stack[len(kept) :]), game[len(trail.words) :])


def mirror(move: chess.Move) -> chess.Move:
    return chess.Move(
        chess.square_mirror(move.from_square), chess.square_mirror(move.to_square), move.promotion
    )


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
