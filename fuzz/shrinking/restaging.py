"""The boldest pass: forget how the game got there, and bring only the pieces that matter into place."""

from collections.abc import Iterator
from random import Random

import chess

from fuzz.diagrams import culprits
from fuzz.scenes.script import Script
from fuzz.scenes.stagehand import stage
from fuzz.shrinking.draft import Draft, footprint, spell
from fuzz.trail import Trail
from oracle.notation import read_record, to_move

_ATTEMPTS = 12
_SHORT_ENOUGH = 8


def restage(draft: Draft) -> Iterator[Draft]:
    spelled = spell(draft)
    ply = len(draft.moves) - (not draft.faulty)
    if spelled is None or ply < _SHORT_ENOUGH:
        return
    game = spelled[0]
    board, record = Trail(game[:ply]).board, read_record(game[ply])
    move, turn = to_move(board, record), board.turn
    last = board.peek()

    others = culprits(board, record, move)
    near = footprint(move) | others | (chess.BB_RANKS[move.to_square >> 3] if record.castling else 0)
    # What attacks a king now may matter as much as what attacks one afterwards.
    lines = board.kings
    for king in chess.scan_forward(board.kings):
        attackers = board.attackers_mask(not board.color_at(king), king)
        for square in chess.scan_forward(others | attackers | chess.BB_SQUARES[move.to_square]):
            lines |= (chess.between(king, square) | chess.BB_SQUARES[square]) * bool(chess.ray(king, square))
        lines |= attackers

    own, enemy = (board.kings & board.occupied_co[side] for side in (turn, not turn))
    masks = [near, near | lines & ~enemy, near | lines & ~own, near | lines]
    scripts: list[Script] = [[{at: board.piece_at(at) for at in chess.scan_forward(mask)}] for mask in masks]
    if board.ep_square is not None:
        board.pop()
        scripts = [
            [{at: board.piece_at(at) for at in chess.scan_forward(mask | footprint(last))}, last]
            for mask in masks
        ]

    chance = Random(ply)
    for script in scripts * (_ATTEMPTS // len(scripts)):
        if trail := stage(script, turn, chance):
            yield Draft((*trail.board.move_stack, *draft.moves[ply:]), draft.faulty)
