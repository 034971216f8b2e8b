"""Moves after the deciding one, which a judge must read and then ignore."""

from random import Random

import chess

from fuzz.referee.records import LegalGame
from fuzz.search.random_play import random_move
from oracle.game import MOST_PLIES, Game
from oracle.notation import Record

_MOST_FURTHER_PLIES = 5


def with_continuation(game: LegalGame, record: Record, rng: Random, second_fault: bool) -> Game:
    """The game, then the record, then a few moves that look as though play went on."""
    board = game.board.copy(stack=False)
    meant = record.move(board.turn)
    # Where the record is no legal move, play goes on as if the player had passed.
    board.push(meant if board.is_legal(meant) else chess.Move.null())
    further = []
    for _ in range(rng.randint(1, _MOST_FURTHER_PLIES)):
        if move := random_move(board, rng, targets=chess.BB_ALL & ~board.kings):
            further.append(Record.of(board, move))
            board.push(move)
    if second_fault and further:
        index = rng.randrange(len(further))
        spoilt = further[index].with_other_mark(), further[index].with_other_sign()
        further[index] = spoilt[0] if further[index].castling else rng.choice(spoilt)
    return game.then(record, *further).first(MOST_PLIES)
