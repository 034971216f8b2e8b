"""Asking a program the questions about one position, and turning what goes wrong into faults."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import chess

from fuzz.history import History
from fuzz.programs.comparing import draws_in, wrong_aspects
from fuzz.programs.process import Trouble, TroubleKind
from fuzz.programs.program import Program
from fuzz.programs.questions.new_position import NewPosition
from fuzz.programs.questions.playing import faults_before_refusal
from fuzz.programs.questions.question import Fault, FaultKind, Question, Visit, move_keys
from fuzz.situations.family import FindingKey

_LONG_GAME, _MANY_MOVES = SIZES = FindingKey("long-game"), FindingKey("many-moves")
_LARGE = 100
"""A game of this many plies is long, and a position with this many legal moves has many."""

_KINDS = {
    TroubleKind.CRASH: (FaultKind.CRASH, "crashes"),
    TroubleKind.EXCEPTION: (FaultKind.CRASH, "raises an exception"),
    TroubleKind.HANG: (FaultKind.HANG, "hangs"),
    TroubleKind.GARBLED: (FaultKind.GARBLED_REPLY, "gives a garbled reply"),
}

Asked = tuple[Question[Any], Fault]


def examine(program: Program, history: History, questions: Sequence[Question[Any]]) -> list[Asked]:
    """Return each fault with the question that found it. Trouble in one question does not stop the others."""
    visit = Visit(program, history)
    found: list[Asked] = []
    for question in questions:
        try:
            found += [(question, fault) for fault in question.faults(visit)]
        except Trouble as trouble:
            for fault in _faults_of(trouble, program, history):
                if all(fault != earlier for _, earlier in found):
                    found.append((question, fault))
    found = [
        (question, _with_size(fault))
        for question, fault in found
        if not _has_stopped_at_draw(program, fault.history)
    ]

    # What is left over from an earlier position spoils the answers to every other question.
    has_wrong_answer = any(fault.kind not in (FaultKind.CRASH, FaultKind.HANG) for _, fault in found)
    if has_wrong_answer and program.reads_fen and not history.is_chess960:
        with suppress(Trouble):
            for fault in NewPosition().faults(visit):
                return [(NewPosition(), fault)]
    return found


def is_right_by_moves(program: Program, history: History, board: chess.Board) -> bool:
    """Say whether the history brings the program to that board, which takes one query."""
    try:
        return not wrong_aspects(board, program.look(history))
    except Trouble:
        return False


def _faults_of(trouble: Trouble, program: Program, asked: History) -> list[Fault]:
    history = asked if trouble.history is None else trouble.history
    kind, headline = _KINDS[trouble.kind]
    keys: list[FindingKey] = []
    if trouble.kind == TroubleKind.EXCEPTION and trouble.is_in_set_up:
        headline = "cannot read a FEN"
        if history.moves:
            with suppress(Trouble):
                if unlisted := faults_before_refusal(program, history):
                    return unlisted
            kind, headline = FaultKind.REFUSED_MOVE, f"refuses the legal move {history.moves[-1]}"
            keys = move_keys(history.first(len(history) - 1).board(), history.moves[-1])
    elif trouble.function:
        headline += f" in {trouble.what.split()[0]}"
    notes = [f"What happened: {trouble.what}"]
    return [
        Fault(
            kind, history, trouble.sent, headline, notes, trouble.function, keys, received=trouble.last_lines
        )
    ]


def _with_size(fault: Fault) -> Fault:
    """Name what is unusual about the fault's game. If shrinking cannot take that away, it is the cause."""
    history = fault.history
    moves = history.board().legal_moves.count()
    if len(history) >= _LARGE:
        key, words = _LONG_GAME, f"in a game of {len(history)} plies"
    elif moves >= _LARGE:
        key, words = _MANY_MOVES, f"in a position with {moves} legal moves"
    elif history.is_chess960:
        key, words = FindingKey("chess960"), "in Chess960"
    else:
        return fault
    return replace(fault, headline=f"{fault.headline}, {words}", keys=[key, *fault.keys], keys_are_guess=True)


def _has_stopped_at_draw(program: Program, history: History) -> bool:
    """Say whether the game goes on past a draw at which the program, by its convention, plays no further."""
    board, met = history.start_board(), set[int]()
    for plies, move in enumerate(history.moves):
        draws = {number for number, applies in enumerate(draws_in(board)) if applies}
        if draws - met:
            met |= draws
            if _stops(program, history.first(plies), history.first(plies + 1)):
                return True
        board.push(move)
    return False


def _stops(program: Program, drawn: History, onward: History) -> bool:
    try:
        view = program.look(drawn)
    except Trouble:
        return False
    try:
        return view.count == 0 or replace(program.look(onward), sent=view.sent) == view
    except Trouble:
        return True
