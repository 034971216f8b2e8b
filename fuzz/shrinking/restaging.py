"""The boldest pass: forget how the game got there, and bring only the pieces that matter into place."""

from collections.abc import Iterator
from random import Random

import chess

from fuzz.diagrams import culprits
from fuzz.neighbours import neighbours
from fuzz.scenes import AIMS, staged_game
from fuzz.scenes.script import Script
from fuzz.scenes.stagehand import stage
from fuzz.shrinking.draft import Draft, footprint, spell
from fuzz.situations import Observer, situation
from fuzz.trail import Trail
from oracle import Oracle
from oracle.notation import Record, read_record, to_move
from oracle.rules import castling_squares

_ATTEMPTS = 12
_SHORT_ENOUGH = 8


def restage(draft: Draft) -> Iterator[Draft]:
    spelled = spell(draft)
    ply = len(draft.moves) - (not draft.faulty)
    if spelled is not None and ply >= _SHORT_ENOUGH:
        trail, word = Trail(spelled[0][:ply]), spelled[0][ply]
        yield from _same_situation(trail, word)
        for staged in _same_squares(trail.board, read_record(word)):
            yield Draft((*staged.board.move_stack, *draft.moves[ply:]), draft.faulty)


def _same_situation(trail: Trail, word: str) -> Iterator[Draft]:
    """Games from the scenes, if there are any for the deciding move's situations."""
    chance = Random(len(trail.words))
    for aim in [name for name in _situations(trail, word) if name in AIMS] * (_ATTEMPTS // 2):
        if staged := staged_game(aim, chance):
            words = [each for each in neighbours(staged.board, chance) if aim in _situations(staged, each)]
            yield from (Draft.of((*staged.words, each)) for each in words[:1])


def _situations(trail: Trail, word: str) -> list[str]:
    record = read_record(word)
    rules = tuple(Oracle().broken_rules(trail.board, record))
    return [situation(trail.board.turn, trait) for trait in Observer(trail).traits(record, rules)]


def _same_squares(board: chess.Board, record: Record) -> Iterator[Trail]:
    move, turn = to_move(board, record), board.turn
    last = board.peek()

    others = culprits(board, record, move)
    near = (
        footprint(move)
        | others
        | (footprint(chess.Move(*castling_squares(board, record))) if record.castling else 0)
    )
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

    chance = Random(board.ply())
    for script in scripts * (_ATTEMPTS // len(scripts)):
        if trail := stage(script, turn, chance):
            yield trail
