"""Moves after the deciding one, which a judge must read and then ignore."""

from random import Random

import chess

from fuzz.trail import LONGEST, Game, Trail, any_move
from oracle.notation import SHORT_CASTLING, read_record, to_move, write_move


def with_sequel(trail: Trail, word: str, chance: Random, second_fault: bool) -> Game:
    """The game, then `word`, then a few moves that look as though play went on."""
    board = trail.board.copy(stack=False)
    meant = to_move(board, read_record(word))
    # Where the record is no legal move, play goes on as if the player had passed.
    board.push(meant if board.is_legal(meant) else chess.Move.null())
    sequel = []
    for _ in range(chance.randint(1, 5)):
        move = any_move(board, chance, targets=chess.BB_ALL & ~board.kings)
        if move is None:
            break
        sequel.append(write_move(board, move))
        board.push(move)
    if second_fault and sequel:
        index = chance.randrange(len(sequel))
        sequel[index] = _spoil_marks(sequel[index], chance)
    return (*trail.words, word, *sequel)[:LONGEST]


def _spoil_marks(word: str, chance: Random) -> str:
    if word.startswith(SHORT_CASTLING) or chance.random() < 0.5:
        return word[:-1] if word[-1] in "+X" else word + "+"
    return word.translate(str.maketrans("-:", ":-"))
