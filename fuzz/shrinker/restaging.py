"""The boldest pass: forget how the game got there, and bring only the pieces that matter into place."""

from collections.abc import Iterator
from random import Random

import chess

from fuzz.generation.scenes.planner import stage
from fuzz.generation.scenes.script import Step
from fuzz.referee.classifier import situations_of
from fuzz.referee.records import LegalGame
from fuzz.search.staging import staged
from fuzz.shrinker.draft import Draft, footprint, spell
from oracle.notation import Record
from oracle.rules import castling_squares

_ATTEMPTS = 4
"""At each script, since the planner's games differ in length."""

_MOST_SITUATIONS, _RELATIVES, _SCRIPTS = 2, 24, 16
"""Of the last move; of each one's family; and drawn for each of those, to act out the quickest."""

_SHORT_ENOUGH = 4
"""Plies that the planner would hardly beat."""


def restage(draft: Draft) -> Iterator[Draft]:
    spelled = spell(draft)
    ply = len(draft.moves) - (not draft.faulty)
    if spelled is None or ply < _SHORT_ENOUGH:
        return
    game, record, rng = LegalGame(spelled[0][:ply]), spelled[0][ply], Random(ply)
    for situation in situations_of(game, record)[:_MOST_SITUATIONS]:
        # The bug may show as well on another piece, direction or side, where the game is shorter.
        members = [each for trait in situation.family.members for each in trait]
        others = rng.sample(members, min(len(members), _RELATIVES))
        stagings = filter(None, (staged(each, rng, _SCRIPTS) for each in [situation] * _ATTEMPTS + others))
        games = sorted((start.then(last) for start, last in stagings), key=len)
        yield from map(Draft.of, games[: 2 * _ATTEMPTS])
    for steps in _scripts(game.board, record) * _ATTEMPTS:
        if stage(anew := LegalGame(), steps, game.board.turn, rng):
            yield Draft((*anew.board.move_stack, *draft.moves[ply:]), draft.faulty)


def _scripts(board: chess.Board, record: Record) -> list[list[Step]]:
    """The squares of the move as they are now: alone, with the attacks on either king, and with both."""
    move, before = record.move(board.turn), board.copy()
    squares = footprint(move)
    if record.castling:
        squares |= footprint(chess.Move(*castling_squares(board, record)))
        for square in chess.scan_forward(footprint(move)):
            squares |= _attacks_on(board, square, not board.turn)

    after = board.copy(stack=False)
    after.push(move if board.color_at(move.from_square) == board.turn else chess.Move.null())
    own, enemy = (_king_and_attacks(board, side) | _king_and_attacks(after, side) for side in chess.COLORS)
    double_step = [before.pop()] if board.ep_square is not None else []
    squares |= sum(map(footprint, double_step))
    return [
        [{at: before.piece_at(at) for at in chess.scan_forward(squares | kings)}, *double_step]
        for kings in (0, own, enemy, own | enemy)
    ]


def _king_and_attacks(board: chess.Board, side: chess.Color) -> chess.Bitboard:
    king = board.king(side)
    return 0 if king is None else chess.BB_SQUARES[king] | _attacks_on(board, king, not side)


def _attacks_on(board: chess.Board, square: chess.Square, side: chess.Color) -> chess.Bitboard:
    """The attackers, and the squares that must stay empty before them."""
    attackers = board.attackers_mask(side, square)
    return attackers | sum(chess.between(at, square) for at in chess.scan_forward(attackers))
