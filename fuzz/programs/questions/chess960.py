"""Does the program castle rightly in Chess960?"""

from collections.abc import Iterator
from random import Random

import chess

from fuzz.history import History
from fuzz.programs.program import Ability, Program
from fuzz.programs.questions.playing import Playing
from fuzz.programs.questions.question import Fault, Question, Visit
from fuzz.search.chess960 import back_ranks, open_start, position_with, with_rook_arriving
from fuzz.search.random_play import Wish, castle, styled_move

_OF_EACH_KIND = [8, 6, 6, 6, 4, 2]
"""For each kind of obstacle, this is the number of castlings in a round."""

_GAME_PLIES = 8


class Chess960(Question[Program]):
    """The other questions are asked of these positions too. This one adds the board after each castling."""

    name = "chess960"
    needs = (Ability.CHESS960,)
    every = 0
    also = ("perft-2", "undo", "write-san", "read-san", "own-fen")

    def faults(self, visit: Visit[Program]) -> Iterator[Fault]:
        if visit.history.is_chess960 and visit.has_position(visit.plainest):
            for move in visit.board.generate_castling_moves():
                yield from Playing().faults(Visit(visit.program, visit.plainest.then(move)))

    def positions(self, program: Program, rng: Random, round_number: int) -> Iterator[History]:
        forms = [form for form in (Ability.X_FEN, Ability.SHREDDER_FEN) if form in program.abilities]

        def start_on(board: chess.Board) -> History:
            return History.of_chess960(board, rng.choice(forms) == Ability.SHREDDER_FEN)

        for ranks, count in zip(back_ranks(), _OF_EACH_KIND, strict=True):
            for index in range(round_number * count, (round_number + 1) * count):
                if board := position_with(ranks[index % len(ranks)], rng):
                    game = with_rook_arriving(board, rng) if index % 2 else None
                    yield start_on(game.root()).then(*game.move_stack) if game else start_on(board)

        # In a short game the rooks move and are captured, and the rights must follow.
        board = open_start(rng)
        history = start_on(board)
        for _ in range(_GAME_PLIES):
            move = Wish(board.rooks).random_move(board, rng) if rng.getrandbits(1) else None
            move = move or styled_move(board, castle, rng)
            if move is None:
                return
            board.push(move)
            history = history.then(move)
            yield history
