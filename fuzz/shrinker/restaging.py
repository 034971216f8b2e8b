"""The boldest pass forgets how the game got there, and brings only the pieces that matter into place."""

from collections.abc import Iterator
from random import Random

import chess

from fuzz.history import Attempt, PlayedGame
from fuzz.search.planner import play_out
from fuzz.shrinker.draft import footprint
from fuzz.shrinker.shrinker import AnyDraft
from fuzz.situations.geometry import king_square
from fuzz.situations.script import Step

TRIES = 4
"""Each script is played out this many times, since the planner's games differ in length."""

SHORT_ENOUGH = 4
"""The planner would hardly beat a game of fewer plies than this."""


def restage(draft: AnyDraft) -> Iterator[AnyDraft]:
    deciding = draft.deciding_move()
    if deciding is None or draft.history.start:
        return
    game, attempt = deciding
    length = len(game.plies)
    if length < SHORT_ENOUGH:
        return
    rng = Random(length)
    for steps in _scripts(game.board, attempt) * TRIES:
        anew = PlayedGame()
        if play_out(anew, steps, game.board.turn, rng):
            yield draft.with_moves((*anew.board.move_stack, *draft.moves[length:]))


def _scripts(board: chess.Board, attempt: Attempt) -> list[list[Step]]:
    """Return scripts for the move's squares as they are now: alone, and with the attacks on the kings."""
    move = attempt.move
    squares = footprint(move)
    if attempt.is_castling:
        corner = chess.square(7 if attempt.target > attempt.source else 0, chess.square_rank(attempt.source))
        squares |= footprint(chess.Move(attempt.source, corner))
        for square in chess.scan_forward(footprint(move)):
            squares |= _attacks_on(board, square, not board.turn)

    after = board.copy(stack=False)
    after.push(move if board.color_at(move.from_square) == board.turn else chess.Move.null())
    white, black = (_king_and_attacks(board, side) | _king_and_attacks(after, side) for side in chess.COLORS)

    before, double_step = board.copy(), []
    if board.ep_square is not None:
        double_step = [before.pop()]
        squares |= footprint(double_step[0])
    return [
        [{square: before.piece_at(square) for square in chess.scan_forward(squares | kings)}, *double_step]
        for kings in (0, white, black, white | black)
    ]


def _king_and_attacks(board: chess.Board, side: chess.Color) -> chess.Bitboard:
    # An impossible move may have taken the king.
    if not board.pieces_mask(chess.KING, side):
        return 0
    king = king_square(board, side)
    return chess.BB_SQUARES[king] | _attacks_on(board, king, not side)


def _attacks_on(board: chess.Board, square: chess.Square, side: chess.Color) -> chess.Bitboard:
    """Return that side's attackers of the square, and the squares between, which must stay empty."""
    squares = board.attackers_mask(side, square)
    for attacker in chess.scan_forward(squares):
        squares |= chess.between(attacker, square)
    return squares
