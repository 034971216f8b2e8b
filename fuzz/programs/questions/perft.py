"""Does the engine count rightly at depths 2 and 3, where it makes and unmakes moves itself?"""

from collections.abc import Iterator
from dataclasses import replace

import chess

from fuzz.programs.comparing import Aspect, draws_in, in_uci, perft
from fuzz.programs.engine import Engine, Perft
from fuzz.programs.program import Ability
from fuzz.programs.questions.check import Check
from fuzz.programs.questions.fen import Fen
from fuzz.programs.questions.legal_moves import LegalMoves
from fuzz.programs.questions.playing import Playing
from fuzz.programs.questions.question import Fault, FaultKind, Question, Visit, move_named


class PerftTwo(Question[Engine]):
    name = "perft-2"
    needs = (Ability.PERFT,)
    every = 10
    depth = 2

    def faults(self, visit: Visit[Engine]) -> Iterator[Fault]:
        if not visit.has_position(visit.plainest):
            return
        engine, before = visit.program, visit.view(visit.plainest)
        counted = engine.perft(visit.plainest, self.depth)
        after = (
            engine.look_again(before)
            if engine.speech.board and "{fen}" not in engine.speech.perft
            else before
        )
        if after != before:
            notes = [f"Before: {before.fen or before.key}", f"After: {after.fen or after.key}"]
            if after.fen == before.fen:
                notes = [f"Its key was {before.key}, and is then {after.key}."]
            sent = (*counted.sent, engine.speech.board)
            yield Fault(
                FaultKind.WRONG_UNDO, visit.plainest, sent, "has another position after a perft", notes
            )
        elif counted.total != perft(visit.board, self.depth):
            yield from _descend(Visit(engine, visit.plainest), self.depth, counted)


class PerftThree(PerftTwo):
    name = "perft-3"
    every = 150
    depth = 3


def _descend(visit: Visit[Engine], depth: int, counted: Perft) -> Iterator[Fault]:
    """Follow a wrong count down to the position where it first differs."""
    engine, board = visit.program, visit.board
    due = {}
    for move in list(board.legal_moves):
        board.push(move)
        due[move] = perft(board, depth - 1)
        board.pop()
    suspects = list(due)
    if counted.by_move is not None:
        listed = in_uci(board, [move for move, _ in counted.by_move])
        counts = dict(zip(listed, (count for _, count in counted.by_move), strict=True))
        suspects = [move for move in due if counts.get(move.uci(), 0) != due[move]]

    for move in suspects:
        child = Visit(engine, visit.history.then(move))
        is_check_wrong = Aspect.CHECK in child.wrong_aspects(child.history)
        if is_check_wrong or not (child.has_position(child.history) and child.has_position(child.plainest)):
            for question in (Playing(), LegalMoves(), Fen(), Check()):
                yield from question.faults(child)
            return
        if depth > 2:
            below = engine.perft(child.history, depth - 1)
            if below.total != due[move]:
                yield from _descend(child, depth - 1, below)
                return
    if not _reaches_draw(board, depth):
        yield _wrong_only_in_perft(visit, depth, counted, sum(due.values()), suspects)


def _reaches_draw(board: chess.Board, depth: int) -> bool:
    """Say whether the tree has a position at which some programs stop counting."""
    if depth == 0 or any(draws_in(board)):
        return depth > 0
    for move in list(board.legal_moves):
        board.push(move)
        is_reached = _reaches_draw(board, depth - 1)
        board.pop()
        if is_reached:
            return True
    return False


def _wrong_only_in_perft(
    visit: Visit[Engine], depth: int, counted: Perft, due: int, suspects: list[chess.Move]
) -> Fault:
    notes = [
        "It counts rightly below each move when that move is given in `position`, so look at make and unmake."
    ]
    headline = f"counts {counted.total} at depth {depth} where there are {due}"
    fault = Fault(FaultKind.WRONG_COUNT, visit.history, counted.sent, headline, notes)
    if counted.by_move is None or not suspects:
        return fault
    # A move that is badly unmade spoils the counts of those that come after it.
    order = in_uci(visit.board, [move for move, _ in counted.by_move])
    first = min(suspects, key=lambda move: order.index(move.uci()) if move.uci() in order else len(order))
    where = move_named(visit.board, first)
    notes = [f"The first wrong count is below {where}.", *notes]
    return replace(fault, notes=notes, move=str(first))
