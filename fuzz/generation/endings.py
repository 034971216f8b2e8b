"""Games that are over, or that some programs take to be over. A search by moves seldom stops in one."""

from collections.abc import Iterator
from random import Random

from fuzz.referee.records import LegalGame
from fuzz.search.random_play import capture, random_move
from oracle.game import MOST_PLIES, Game

_KNIGHTS_OUT_AND_BACK = "Кg1-f3 Кg8-f6 Кf3-g1 Кf6-g8 "
_MATES = ["f2-f3 e7-e5 g2-g4 Фd8-h4X", "e2-e4 f7-f6 d2-d4 g7-g5 Фd1-h5X"]
# Sam Loyd's, and the same with the colours changed.
_STALEMATES = [
    "e2-e3 a7-a5 Фd1-h5 Лa8-a6 Фh5:a5 h7-h5 h2-h4 Лa6-h6 Фa5:c7 f7-f6 Фc7:d7+ Крe8-f7 Фd7:b7 Фd8-d3 "
    "Фb7:b8 Фd3-h7 Фb8:c8 Крf7-g6 Фc8-e6",
    "a2-a3 e7-e6 a3-a4 Фd8-h4 Лa1-a3 Фh4:a4 h2-h4 h7-h5 Лa3-h3 Фa4:c2 f2-f3 Фc2:d2+ Крe1-f2 Фd2:b2 "
    "Фd1-d6 Фb2:b1 Фd6-h2 Фb1:c1 Крf2-g3 Фc1-e3",
]


def endings() -> Iterator[Game]:
    """Mate and stalemate of each side, repetitions, fifty and seventy-five quiet moves, and bare kings."""
    for moves in [*_MATES, *_STALEMATES, *(_KNIGHTS_OUT_AND_BACK * times for times in (2, 4, 25, 38))]:
        yield Game.of_words(moves.split())
    yield _too_little_to_mate(Random(0))


def _too_little_to_mate(rng: Random) -> Game:
    game = LegalGame()
    while not game.board.is_insufficient_material():
        move = capture(game.board, rng) or random_move(game.board, rng)
        if move and len(game.records) < MOST_PLIES // 4:
            game.push(move)
        else:
            game = LegalGame()
    return game.then()
