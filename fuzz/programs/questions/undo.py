"""Does taking a move back restore all that the library says of the position?"""

from collections.abc import Iterator

import chess

from fuzz.programs.library import Call, Library
from fuzz.programs.program import Ability
from fuzz.programs.questions.question import (
    Fault,
    FaultKind,
    Question,
    Visit,
    move_keys,
    move_named,
    telling_moves,
)
from fuzz.situations.family import FindingKey

_LONGEST_UNDONE = 40


class Undo(Question[Library]):
    name = "undo"
    needs = (Ability.UNDO,)
    every = 6

    def faults(self, visit: Visit[Library]) -> Iterator[Fault]:
        history, library = visit.history, visit.program
        if len(history) > _LONGEST_UNDONE or not visit.has_position(history) or not visit.view(history).count:
            return
        moves, readers = telling_moves(visit.board, 1), library.readers
        before = library.call(history, readers).values()

        # One request plays and undoes them all, twice, since a library may count the positions it has seen.
        round_trips = [call for move in moves * 2 for call in _round_trip(move)]
        answers = library.call(history, [*round_trips, *readers])
        # A badly undone move may make the next one raise, so an exception here is looked into as well.
        if answers.results[len(round_trips) :] != before or any(answers.results[: len(round_trips)]):
            trials = [(move, _round_trip(move) * times) for times in (1, 2) for move in moves]
            yield from _first_failure(visit, before, [*trials, (None, round_trips)])
            return

        last = history.then(moves[0])
        again: list[Call] = [*_round_trip(moves[0]) * 2, ("play", moves[0].uci())]
        answers, due = library.call(history, [*again, *readers]), library.call(last, readers).values()
        if notes := _changes(readers, due, answers.values()[len(again) :]):
            headline = f"gives another answer after {moves[0]} if that move was played and undone before"
            yield Fault(FaultKind.WRONG_UNDO, history, answers.sent, headline, notes, "again")
            return

        answers = library.call(last, [*[("undo",)] * len(last), *readers])
        if notes := _changes(
            readers, library.call(history.first(0), readers).values(), answers.values()[len(last) :]
        ):
            keys = [FindingKey("several-moves")]
            for plies, move in enumerate(last.moves):
                keys += move_keys(last.first(plies).board(), move)
            headline = "does not restore the start when all the moves are undone"
            yield Fault(
                FaultKind.WRONG_UNDO,
                history,
                answers.sent,
                headline,
                notes,
                "back",
                keys,
                keys_are_guess=True,
            )


def _round_trip(move: chess.Move) -> list[Call]:
    return [("play", move.uci()), ("undo",)]


def _first_failure(
    visit: Visit[Library], before: list[object], trials: list[tuple[chess.Move | None, list[Call]]]
) -> Iterator[Fault]:
    """Yield a fault for the first of these series of calls that leaves the position changed."""
    library = visit.program
    for move, calls in trials:
        # If the library cannot play the move at all, this raises, and the fault is named for that.
        library.call(visit.history.then(*filter(None, [move])), [])
        answers = library.call(visit.history, [*calls, *library.readers])
        if notes := _changes(library.readers, before, answers.values()[len(calls) :]):
            what = f"{move_named(visit.board, move)} is" if move else "several moves are played and"
            headline = f"does not restore the position when {what} undone"
            keys = move_keys(visit.board, move) if move else [FindingKey("several-moves")]
            yield Fault(
                FaultKind.WRONG_UNDO,
                visit.history,
                answers.sent,
                headline,
                notes,
                "back",
                keys,
                str(move or ""),
            )
            return


def _changes(readers: list[Call], due: list[object], given: list[object]) -> list[str]:
    return [
        f"{name} gives {value}, where {due_value} is due."
        for (name, *_), due_value, value in zip(readers, due, given, strict=True)
        if value != due_value
    ][-1:]
