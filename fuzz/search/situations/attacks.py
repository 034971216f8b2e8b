"""What a move that can be carried out does to the two kings."""

from typing import NamedTuple

import chess

from fuzz.situations.family import piece_on


class Attacks(NamedTuple):
    own_king: chess.Square
    enemy_king: chess.Square
    threats: list[tuple[chess.Square, str]]
    """The square and the name of each piece that attacks the mover's king afterwards."""
    checks: list[tuple[chess.Square, str]]
    """The same for the enemy's king."""
    mate: bool


def attacks_after(board: chess.Board, move: chess.Move) -> Attacks:
    mover = board.turn
    board.push(move)
    own_king, enemy_king = (chess.msb(board.kings & board.occupied_co[side]) for side in (mover, not mover))
    threats, checks = _attackers(board, not mover, own_king), _attackers(board, mover, enemy_king)
    mate = bool(checks) and not threats and board.is_checkmate()
    board.pop()
    return Attacks(own_king, enemy_king, threats, checks, mate)


def no_attacks(board: chess.Board, move: chess.Move) -> Attacks:
    own, enemy = (chess.msb(board.kings & board.occupied_co[side]) for side in (board.turn, not board.turn))
    return Attacks(move.to_square if own == move.from_square else own, enemy, [], [], False)


def _attackers(board: chess.Board, colour: chess.Color, square: chess.Square) -> list[tuple[int, str]]:
    attackers = board.attackers_mask(colour, square)
    return [(at, piece_on(board, at)) for at in chess.scan_forward(attackers)] if attackers else []
