"""From a situation to a game that is in it: draw its scene, act it out, and spell the last move."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random

import chess

from fuzz.generation.directions import Offset, attacks
from fuzz.generation.scenes.planner import effort, stage
from fuzz.generation.scenes.script import NoRoom, Script
from fuzz.referee.classifier import Classifier
from fuzz.referee.records import LegalGame
from fuzz.situations.family import Situation
from oracle import Oracle
from oracle.game import MOST_PLIES
from oracle.notation import CHECK, MATE, Record

_CHOOSY = 0.85
_MOST_DRAWS = 400
"""Of a scene, before it counts as having no room."""


def draw_script(situation: Situation, board: chess.Board, rng: Random, choices: int) -> Script | None:
    """The one of so many that looks quickest to reach from this position."""
    # Now and then any will do, in case the quickest is one that never works.
    scripts = islice(_scripts(situation, rng), choices if rng.random() < _CHOOSY else 1)
    return min(scripts, key=lambda script: effort(board, script.steps), default=None)


def _scripts(situation: Situation, rng: Random) -> Iterator[Script]:
    scene, white = situation.family.scene, situation.colour
    values = [each if white or not isinstance(each, Offset) else each.mirrored() for each in situation.values]
    for _ in range(_MOST_DRAWS if scene else 0):
        with suppress(NoRoom):
            assert scene
            script = scene(rng, *values)
            yield script if white else script.mirrored()


def act_out(game: LegalGame, script: Script, situation: Situation, rng: Random) -> Record | None:
    """Play on until the returned record is in the situation. On failure the game is as it was."""
    plies = len(game.records)
    is_staged = stage(game, script.steps, situation.colour, rng)
    if is_staged and len(game.records) < MOST_PLIES and not game.board.is_checkmate():
        classifier = Classifier(game)
        for record in _spellings(game.board, script.last):
            if situation in classifier.situations(record, Oracle().broken_rules(game.board, record)):
                return record
    game.take_back_to(plies)
    return None


def staged(situation: Situation, rng: Random, choices: int = 8) -> tuple[LegalGame, Record] | None:
    """One attempt at a new game, and a record that is in the situation when played next."""
    game = LegalGame()
    script = draw_script(situation, game.board, rng, choices)
    record = script and act_out(game, script, situation, rng)
    return (game, record) if record else None


def _spellings(board: chess.Board, record: Record) -> Sequence[Record]:
    """First with the marks that the move deserves, or would if it were allowed, and then with others."""
    move = record.move(board.turn)
    if (
        record.piece == chess.PAWN
        and chess.BB_BACKRANKS >> record.target & 1
        and not record.promotion
        and not any(board.generate_pseudo_legal_moves(1 << record.source, 1 << record.target))
        and (record.target > record.source) == board.turn
    ):
        record = record._replace(promotion=chess.QUEEN)
    if (
        board.is_pseudo_legal(move)
        and board.piece_type_at(move.from_square) == record.piece
        and bool(record.castling) == board.is_castling(move)
    ):
        record = Record.of(board, move)
    elif not record.castling:
        piece, king = (
            chess.Piece(record.promotion or record.piece, board.turn),
            board.kings & ~board.occupied_co[board.turn],
        )
        checks = attacks(piece, record.target, board.occupied & ~(1 << record.source)) & king
        record = record._replace(
            capture=bool(board.occupied >> record.target & 1), mark=CHECK if checks else ""
        )
    marks = dict.fromkeys([record.mark, "", CHECK, MATE])
    return [signed.marked(mark) for mark in marks for signed in (record, record.with_other_sign())]
