"""Games that are over, nearly over, or very long. Neither a scene nor random play often stops in one."""

from collections.abc import Iterator
from random import Random

import chess

from fuzz.history import History
from fuzz.search.cornering import cornered
from fuzz.search.random_play import ANY_MOVE, Wish, capture, wished_move
from fuzz.search.set_up import board_with, random_position
from fuzz.situations.geometry import mask_of
from fuzz.situations.script import Placement, pick_square

MOST_MOVES = History("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1")
"""This position by Nenad Petrović has 218 legal moves. No position from a game is known to have more."""

# The first is the fool's mate, and the second is Sam Loyd's stalemate.
FROM_INITIAL_POSITION = [
    History.of(None, moves)
    for moves in (
        "f2f3 e7e5 g2g4 d8h4",
        "e2e3 a7a5 d1h5 a8a6 h5a5 h7h5 h2h4 a6h6 a5c7 f7f6 c7d7 e8f7 d7b7 d8d3 b7b8 d3h7 b8c8 f7g6 c8e6",
        "g1f3 g8f6 f3g1 f6g8 " * 5,
    )
]

# A lower-case letter is the other side's piece. D and L stand for bishops on dark and on light squares.
_MATERIALS = ["", "N", "D", "L", "Dd", "Ll", "Dl", "Ld", "P", "R", "Q", "DL", "DN", "Np", "Dp", "Nr"]
_SQUARES_FOR = {
    "D": chess.BB_DARK_SQUARES,
    "L": chess.BB_LIGHT_SQUARES,
    "P": chess.BB_ALL & ~chess.BB_BACKRANKS,
}

_CLOCKS = [49, 50, 97, 98, 99, 100]


def stalemate(rng: Random) -> History | None:
    return cornered(History(random_position(rng, rng.randint(3, 8)).fen()), rng)


def little_material(rng: Random, round_number: int) -> Iterator[History]:
    """Yield positions with too little to mate and with just enough, some of them reached by a capture."""
    for material in _MATERIALS[round_number % 2 :: 2]:
        while True:
            colour = rng.choice(chess.COLORS)
            board = board_with(_placed(material, colour, rng), rng.choice(chess.COLORS), rng)
            if board.is_valid():
                break
        yield History(board.fen())
        if move := wished_move(board, capture(board), rng):
            yield History(board.fen(), (move,))


def _placed(material: str, colour: chess.Color, rng: Random) -> Placement:
    placement: Placement = {}
    for letter in material:
        square = pick_square(rng, _SQUARES_FOR.get(letter.upper(), chess.BB_ALL) & ~mask_of(placement))
        kind = chess.PIECE_SYMBOLS.index("b" if letter in "DLdl" else letter.lower())
        placement[square] = chess.Piece(kind, colour == letter.isupper())
    return placement


def near_fifty_moves(rng: Random, round_number: int) -> Iterator[History]:
    """Yield one move from each of several clocks: mostly a quiet one, but also those that reset the clock."""
    for turn, clock in enumerate(_CLOCKS, start=round_number):
        board = random_position(rng, rng.randint(6, 14))
        board.halfmove_clock, board.fullmove_number = clock, 80
        quiet = Wish(chess.BB_ALL & ~board.pawns, chess.BB_ALL & ~board.occupied)
        wishes = [[quiet], [quiet], [Wish(board.pawns)], capture(board)][turn % 4]
        if move := wished_move(board, [*wishes, ANY_MOVE], rng):
            yield History(board.fen(), (move,))


def long_game(rng: Random, plies: int) -> History:
    """Return a game of `plies` plies that no rule has drawn, so that any program should play it through."""
    board = chess.Board()
    while len(board.move_stack) < plies:
        quiet = Wish(chess.BB_ALL & ~board.pawns, chess.BB_ALL & ~board.occupied)
        resetting = [Wish(board.pawns), *capture(board)] if board.halfmove_clock > 70 else []
        move = wished_move(board, [*resetting, quiet, ANY_MOVE], rng)
        if move and not board.is_repetition(2) and board.halfmove_clock < 99:
            board.push(move)
        else:
            for _ in range(min(2, len(board.move_stack))):
                board.pop()
    return History(None, tuple(board.move_stack))
