"""Does the library refuse an illegal move, and leave the game as it was?"""

from collections.abc import Iterator
from random import Random

import chess

from fuzz.programs.legality import nearly_legal_moves, why_illegal
from fuzz.programs.library import Call, Library
from fuzz.programs.process import Trouble
from fuzz.programs.program import Ability
from fuzz.programs.questions.question import Fault, FaultKind, Question, Visit, situation_keys
from fuzz.referee.near_misses import records_to_try
from fuzz.situations.family import FindingKey

_MOST_MOVES = 12


class Refusing(Question[Library]):
    name = "refusing"
    needs = (Ability.REFUSES_ILLEGAL,)
    every = 4

    def faults(self, visit: Visit[Library]) -> Iterator[Fault]:
        library, history, board = visit.program, visit.plainest, visit.board
        if history.is_chess960 or not visit.has_position(history):
            return
        moves, before = _illegal_moves(visit), library.call(history, library.readers).values()
        # Most libraries refuse them all, which one request shows.
        results = library.call(history, [*(("play", move.uci()) for move in moves), *library.readers]).results
        if (
            all(isinstance(result, Trouble) for result in results[: len(moves)])
            and results[len(moves) :] == before
        ):
            return
        for move in moves:
            calls: list[Call] = [("play", move.uci()), *library.readers]
            answers = library.call(history, calls)
            result, *after = answers.results
            situations = visit.situations(move)
            keys = situation_keys(situations) or [FindingKey("several-faults")]
            notes = [f"It is illegal: {why_illegal(board, move)}."]
            if not isinstance(result, Trouble):
                headline = f"plays the illegal move {move}" + (
                    f": {situations[0].label}" if situations else ""
                )
                sent = answers.sent[: -len(after)]
                yield Fault(
                    FaultKind.ACCEPTED_ILLEGAL, history, sent, headline, notes, "played", keys, move.uci()
                )
            elif after != before:
                headline = f"refuses the illegal move {move}, but the game has changed"
                yield Fault(
                    FaultKind.ACCEPTED_ILLEGAL,
                    history,
                    answers.sent,
                    headline,
                    notes,
                    "changed",
                    (),
                    move.uci(),
                )


def _illegal_moves(visit: Visit[Library]) -> list[chess.Move]:
    """Return one illegal move for each family of situations that this position's near misses are in."""
    board = visit.board
    records = records_to_try(board, Random(board.occupied))
    near_misses = [record.move(board.turn) for record in records if record.source != record.target]
    by_family: dict[object, chess.Move] = {}
    for move in [*nearly_legal_moves(board), *dict.fromkeys(near_misses)]:
        if not _may_be_taken_for_legal(board, move):
            situations = visit.situations(move)
            by_family.setdefault(situations[0].key if situations else None, move)
    return list(by_family.values())[:_MOST_MOVES]


def _may_be_taken_for_legal(board: chess.Board, move: chess.Move) -> bool:
    """A needless promotion letter may be ignored, and a missing one may mean a queen."""
    promotions = [None, chess.QUEEN] if move.promotion != chess.KING else [None]
    return any(board.is_legal(chess.Move(move.from_square, move.to_square, piece)) for piece in promotions)
