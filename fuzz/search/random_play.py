"""Random legal play in several styles, since uniform play seldom castles, promotes or reaches an ending."""

from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

import chess

from fuzz.history import PlayedGame
from fuzz.situations.geometry import INNER_RANKS, king_square

_IN_STYLE = 0.75
"""This share of the moves follows the style. The others keep the games varied."""


class Wish(NamedTuple):
    """A set of legal moves that a side would like to make one of."""

    sources: chess.Bitboard = chess.BB_ALL
    targets: chess.Bitboard = chess.BB_ALL
    suits: Callable[[chess.Move], bool] = bool
    chance: float = 1
    """Random play heeds the wish only this often."""

    def moves(self, board: chess.Board) -> Iterable[chess.Move]:
        return filter(self.suits, board.generate_legal_moves(self.sources, self.targets))

    def random_move(self, board: chess.Board, rng: Random) -> chess.Move | None:
        """Pick the piece first, which is quicker than listing all moves and fairer to kings."""
        squares = list(chess.scan_forward(board.occupied_co[board.turn] & self.sources))
        while squares:
            square = squares.pop(rng.randrange(len(squares)))
            moves = list(board.generate_pseudo_legal_moves(chess.BB_SQUARES[square], self.targets))
            while moves:
                move = moves.pop(rng.randrange(len(moves)))
                if not board.is_into_check(move) and self.suits(move):
                    return move
        return None


ANY_MOVE = Wish()


def wished_move(board: chess.Board, wishes: Iterable[Wish], rng: Random | None = None) -> chess.Move | None:
    """Return a move of the first wish that has one: a random one, or without `rng` the first."""
    for wish in wishes:
        if rng is None:
            move = next(iter(wish.moves(board)), None)
        elif wish.chance == 1 or rng.random() < wish.chance:
            move = wish.random_move(board, rng)
        else:
            continue
        if move:
            return move
    return None


Style = Callable[[chess.Board], list[Wish]]
"""A style gives the wishes of the side to move, the strongest first."""


def play_anything(board: chess.Board) -> list[Wish]:
    return []


def castle(board: chess.Board) -> list[Wish]:
    """Clear the back rank, and put castling off more often than not, so that threats to it arise."""
    in_the_way = chess.BB_BACKRANKS & ~board.kings & ~board.rooks
    castling = Wish(board.kings, chess.BB_BACKRANKS, board.is_castling, chance=0.3)
    return [castling, Wish(in_the_way, INNER_RANKS), Wish(board.pawns)]


def race_pawns(board: chess.Board) -> list[Wish]:
    skipped = 0 if board.ep_square is None else chess.BB_SQUARES[board.ep_square]
    advanced = board.pawns & ~(chess.BB_RANK_2 if board.turn == chess.WHITE else chess.BB_RANK_7)
    return [Wish(board.pawns if skipped else 0, skipped), Wish(advanced), Wish(board.pawns)]


def capture(board: chess.Board) -> list[Wish]:
    return [Wish(targets=board.occupied_co[not board.turn])]


def march_king(board: chess.Board) -> list[Wish]:
    rank = chess.square_rank(king_square(board, board.turn))
    not_behind = chess.BB_RANKS[rank:] if board.turn == chess.WHITE else chess.BB_RANKS[: rank + 1]
    return [Wish(board.kings, sum(not_behind))]


def give_check(board: chess.Board) -> list[Wish]:
    return [Wish(suits=board.gives_check)]


def shuffle(board: chess.Board) -> list[Wish]:
    """Capture nothing, move no pawn, and mostly go back and forth, which leads to the draws."""
    quiet = Wish(chess.BB_ALL & ~board.pawns, chess.BB_ALL & ~board.occupied)
    if len(board.move_stack) < 2:
        return [quiet]
    last = board.move_stack[-2]
    back = Wish(
        chess.BB_SQUARES[last.to_square], quiet.targets & chess.BB_SQUARES[last.from_square], chance=0.6
    )
    return [back, quiet]


STYLES: list[Style] = [play_anything, castle, race_pawns, capture, march_king, give_check, shuffle]


def styled_move(board: chess.Board, style: Style, rng: Random) -> chess.Move | None:
    """Return a random legal move that mostly follows the style, or None if the game is over."""
    # One stray pawn move would restart the count of fifty moves.
    is_in_style = style is shuffle or rng.random() < _IN_STYLE
    return wished_move(board, [*style(board), ANY_MOVE] if is_in_style else [ANY_MOVE], rng)


def play_randomly(game: PlayedGame, plies: int, style: Style, rng: Random) -> None:
    """Play `plies` more plies, or fewer if the game ends."""
    for _ in range(plies):
        move = styled_move(game.board, style, rng)
        if move is None:
            return
        game.push(move)
