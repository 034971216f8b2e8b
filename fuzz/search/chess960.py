"""Castling in Chess960: every file of the king and of the rook, with every blocker and every attacker."""

from functools import cache
from itertools import permutations, product
from random import Random
from typing import NamedTuple

import chess

from fuzz.search.set_up import board_with, is_plausible
from fuzz.situations.geometry import mask_of
from fuzz.situations.script import NoRoom, Placement, attack_on, black, minor_piece, white
from fuzz.situations.values import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

_TRIES = 20


class BackRank(NamedTuple):
    """One castling by White. Every value is a square of the first rank."""

    king: chess.Square
    rook: chess.Square
    blocker: chess.Square | None = None
    attacked: chess.Square | None = None
    enemy_slider: chess.Square | None = None
    """An enemy rook or queen stands here. The castling rook may be what shields the king from it."""
    second_rook: chess.Square | None = None
    """A rook with no right stands here, on the same side of the king."""


@cache
def back_ranks() -> list[list[BackRank]]:
    """List every castling, in one shuffled list for each kind of obstacle."""
    files = range(8)
    plain = [
        BackRank(king, rook) for king, rook in permutations(files, 2) if king not in (chess.A1, chess.H1)
    ]
    with_free_square = [(rank, at) for rank, at in product(plain, files) if at not in (rank.king, rank.rook)]
    on_rooks_side = [
        (rank, at) for rank, at in with_free_square if (at < rank.king) == (rank.rook < rank.king)
    ]
    blocked = [rank._replace(blocker=square) for rank, square in with_free_square]
    kinds = [
        plain,
        blocked,
        [rank._replace(attacked=square) for rank, square in product(plain, files)],
        [
            rank._replace(enemy_slider=at)
            for rank, at in on_rooks_side
            if abs(at - rank.king) > abs(rank.rook - rank.king)
        ],
        [rank._replace(second_rook=square) for rank, square in on_rooks_side],
        [rank._replace(attacked=square) for rank, square in product(blocked, files)],
    ]
    return [Random(0).sample(kind, len(kind)) for kind in kinds]


def position_with(rank: BackRank, rng: Random) -> chess.Board | None:
    """Set up the castling for a random colour. The king may have the right on its other side too."""
    for _ in range(_TRIES):
        try:
            placement, rights = _placement(rank, rng)
            board = board_with(placement, chess.WHITE, rng, chess.BB_RANK_1, rng.randint(0, 3))
        except NoRoom:
            continue
        board.chess960, board.castling_rights = True, rights
        if is_plausible(board):
            return board.mirror() if rng.getrandbits(1) else board
    return None


def _placement(rank: BackRank, rng: Random) -> tuple[Placement, chess.Bitboard]:
    placement: Placement = {}
    if rank.attacked is not None:
        placement = attack_on(rng, rank.attacked, black(rng.choice([PAWN, KNIGHT, BISHOP, ROOK])))
        if mask_of(placement) & chess.BB_RANK_1:
            raise NoRoom
    placement |= {rank.king: white(KING), rank.rook: white(ROOK)}
    if rank.blocker is not None:
        placement[rank.blocker] = rng.choice([white, black])(minor_piece(rng))
    if rank.enemy_slider is not None:
        placement[rank.enemy_slider] = black(rng.choice([ROOK, QUEEN]))
    if rank.second_rook is not None:
        placement[rank.second_rook] = white(ROOK)
        return placement, chess.BB_SQUARES[rank.rook]

    other_side = range(rank.king) if rank.rook > rank.king else range(rank.king + 1, 8)
    other_rook = rng.choice(other_side)
    if other_rook in placement or rng.random() < 0.3:
        return placement, chess.BB_SQUARES[rank.rook]
    return placement | {other_rook: white(ROOK)}, mask_of([rank.rook, other_rook])


def with_rook_arriving(board: chess.Board, rng: Random) -> chess.Board | None:
    """Return a game in which the mover's rook with no right comes to its square, and the other side replies.

    Which rook has the right must then be remembered, since the letters K and Q no longer tell it.
    """
    home_rank, forward = (chess.BB_RANK_1, 8) if board.turn == chess.WHITE else (chess.BB_RANK_8, -8)
    idle_rooks = board.pieces_mask(chess.ROOK, board.turn) & home_rank & ~board.castling_rights
    if not idle_rooks:
        return None
    arrival = chess.Move(chess.msb(idle_rooks) + forward, chess.msb(idle_rooks))
    game = board.copy()
    game.set_piece_at(arrival.from_square, game.remove_piece_at(arrival.to_square))
    if not is_plausible(game) or not game.is_legal(arrival):
        return None
    game.push(arrival)
    replies = list(game.legal_moves)
    if not replies:
        return None
    game.push(rng.choice(replies))
    return game


def open_start(rng: Random) -> chess.Board:
    """Return a random initial position from which many pieces are gone, so that castling soon comes up."""
    while True:
        board = chess.Board.from_chess960_pos(rng.randrange(960))
        for square in chess.scan_forward(board.occupied & ~board.kings & ~board.rooks):
            if rng.random() < 0.7:
                board.remove_piece_at(square)
        if is_plausible(board):
            return board
