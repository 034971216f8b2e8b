"""Is every field of the FEN that the program gives right?"""

from collections.abc import Iterator
from random import Random

import chess

from fuzz.history import History
from fuzz.programs.comparing import FIELDS, Aspect, board_in
from fuzz.programs.program import Ability, Program, View
from fuzz.programs.questions.question import Fault, FaultKind, Question, Visit
from fuzz.search.random_play import play_anything, shuffle, styled_move
from fuzz.search.set_up import random_position

# A counter outgrows a digit, a rule's limit or a small integer within two plies of each of these. No game has
# a clock above 150, so a program may refuse one.
_CLOCKS = [9, 49, 63, 98, 99, 127, 148]
_MOVE_NUMBERS = [9, 99, 127, 255, 999, 4095]


class Fen(Question[Program]):
    name = "fen"
    needs = (Ability.SHOWS_FEN,)

    def faults(self, visit: Visit[Program]) -> Iterator[Fault]:
        # Without a FEN to start from, a wrong field comes from some move, and another question finds which.
        if not visit.plainest.moves:
            view = visit.view(visit.plainest)
            wrong = visit.wrong_aspects(visit.plainest)
            # With other pieces it is another position, and its other fields tell nothing more.
            for field in [Aspect.PIECES] if Aspect.PIECES in wrong else wrong:
                if field in FIELDS:
                    headline = f"gives back a FEN with the wrong {field.value}"
                    notes = fen_notes(visit.board, view, field)
                    yield Fault(kind_for(field), visit.plainest, view.sent, headline, notes, field.name)

    def positions(self, program: Program, rng: Random, round_number: int) -> Iterator[History]:
        """Yield positions in which a counter has just passed a limit."""
        for turn in range(2 * round_number, 2 * round_number + 2):
            board = random_position(rng, rng.randint(4, 10))
            board.fullmove_number = _MOVE_NUMBERS[turn % len(_MOVE_NUMBERS)]
            board.halfmove_clock = min(_CLOCKS[turn % len(_CLOCKS)], 2 * board.fullmove_number - 2)
            start = board.fen()
            for style in (shuffle, play_anything):
                if move := styled_move(board, style, rng):
                    board.push(move)
            yield History(start, tuple(board.move_stack))


def kind_for(field: Aspect) -> FaultKind:
    return FaultKind.WRONG_BOARD if field in (Aspect.PIECES, Aspect.TURN) else FaultKind.WRONG_FEN


def fen_notes(board: chess.Board, view: View, field: Aspect) -> list[str]:
    notes = [f"Its FEN: {view.fen}"]
    theirs = board_in(view, board.chess960)
    if theirs and field == Aspect.PIECES:
        squares = [square for square in chess.SQUARES if theirs.piece_at(square) != board.piece_at(square)]
        if squares:
            notes.append(f"The boards differ on {', '.join(map(chess.square_name, squares))}.")
    return notes
