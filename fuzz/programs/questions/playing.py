"""Does the program reach the right position when it is given moves?"""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import chess

from fuzz.history import History
from fuzz.programs.comparing import FIELDS, Aspect, wrong_aspects, wrong_moves
from fuzz.programs.process import Trouble
from fuzz.programs.program import Program, View
from fuzz.programs.questions.fen import fen_notes, kind_for
from fuzz.programs.questions.legal_moves import LegalMoves
from fuzz.programs.questions.question import Fault, FaultKind, Question, Visit, move_keys, move_named

_PLIES_LOOKED_BACK = 60
_COUNTERS = {Aspect.CLOCK, Aspect.NUMBER}


class Misplay(NamedTuple):
    """A wrong way to carry out a move."""

    name: str
    board: chess.Board
    headline: str
    """The move is put in at the headline's placeholder."""


class Playing(Question[Program]):
    name = "playing"

    def faults(self, visit: Visit[Program]) -> Iterator[Fault]:
        lost = _lost_by_moves(visit)
        # The first thing that is wrong with the position explains the others, but not a wrong counter.
        in_position = [aspect for aspect in lost if aspect not in _COUNTERS]
        for aspect in in_position[:1] + [aspect for aspect in lost if aspect in _COUNTERS]:
            first = _first_without(visit, aspect)
            if unlisted := faults_before_refusal(visit.program, first.history):
                yield from unlisted
                return
            yield _fault(first, aspect)
            if aspect in (Aspect.PIECES, Aspect.TURN):
                return


def faults_before_refusal(program: Program, history: History) -> list[Fault]:
    """Return the fault of not listing the last move, if any. It explains why that move was refused."""
    before = Visit(program, history.first(len(history) - 1))
    return [fault for fault in LegalMoves().faults(before) if history.moves[-1].uci() in fault.missing]


def _first_without(visit: Visit[Program], aspect: Aspect) -> Visit[Program]:
    """Return the earliest position of the game in which the moves have spoilt this aspect."""

    def after(plies: int) -> Visit[Program]:
        return Visit(visit.program, visit.history.first(plies))

    length = len(visit.history)
    return after(
        bisect_left(range(length), True, lo=1, key=lambda plies: aspect in _lost_by_moves(after(plies)))
    )


def _lost_by_moves(visit: Visit[Program]) -> list[Aspect]:
    """Return what the program gets wrong after the moves, but right from the position's FEN.

    If there is no answer from a FEN to compare with, return the wrong fields of the FEN that it gives.
    """
    if not visit.history.moves:
        return []
    wrong = visit.wrong_aspects(visit.history)
    if wrong and visit.plainest != visit.history:
        with suppress(Trouble):
            return [aspect for aspect in wrong if aspect not in visit.wrong_aspects(visit.plainest)]
    return [aspect for aspect in wrong if aspect in FIELDS]


def _fault(visit: Visit[Program], aspect: Aspect) -> Fault:
    history, view = visit.history, visit.view(visit.history)
    before, move = history.first(len(history) - 1).board(), history.moves[-1]
    notes = fen_notes(visit.board, view, aspect) if aspect in FIELDS else []
    missing, extra = wrong_moves(visit.board, view)

    found = _explanation(visit, view) if aspect not in _COUNTERS and aspect != Aspect.CHECK else None
    if found:
        before, move, misplay = found
        kind = FaultKind.REFUSED_MOVE if misplay.name == "not-played" else FaultKind.WRONG_BOARD
        if misplay.name.startswith(("right", "en-passant-square")) and view.fen:
            kind = FaultKind.WRONG_FEN
        headline = misplay.headline.format(move)
        if view.fen is None and view.moves is None:
            headline = f"counts the wrong number of moves, as if it {headline}"
        elif view.fen is None:
            notes.append("Its moves are exactly those of the position that this would leave.")
        return Fault(
            kind,
            history,
            view.sent,
            headline,
            notes,
            misplay.name,
            move_keys(before, move),
            "",
            missing,
            extra,
        )

    played = move_named(before, move)
    if aspect in FIELDS:
        kind, headline = kind_for(aspect), f"has the wrong {aspect.value} after {played}"
    elif aspect == Aspect.CHECK:
        kind, headline = FaultKind.WRONG_CHECK, f"is wrong about check after {played}"
    else:
        is_short = missing or view.count < visit.board.legal_moves.count()
        kind = FaultKind.MISSING_MOVE if is_short else FaultKind.EXTRA_MOVE
        headline = f"has the wrong moves after {played}"
        notes.append(f"It has {view.count} moves, and there are {visit.board.legal_moves.count()}.")
        notes += [
            f"{title}: {' '.join(moves)}"
            for title, moves in (("Missing", missing), ("Extra", extra))
            if moves
        ]
    # The move that has spoilt the list of moves may be an earlier one, so then the last one tells nothing.
    keys = [] if aspect == Aspect.MOVES else move_keys(before, move)
    return Fault(
        kind, history, view.sent, headline, notes, f"after-moves-{aspect.name}", keys, "", missing, extra
    )


def _explanation(visit: Visit[Program], view: View) -> tuple[chess.Board, chess.Move, Misplay] | None:
    """Find a move that, if it were misplayed, would lead to just what the program shows."""
    before, later = visit.board.copy(), list[chess.Move]()
    while before.move_stack and len(later) < _PLIES_LOOKED_BACK:
        move = before.pop()
        for misplay in _misplays(before, move):
            # A program that cannot read a move mostly stops there.
            for further in [] if misplay.name == "not-played" else later:
                if misplay.board.color_at(further.from_square) != misplay.board.turn:
                    break
                misplay.board.push(further)
            with suppress(ValueError):
                if set(wrong_aspects(misplay.board, view)) <= _COUNTERS:
                    return before, move, misplay
        later.insert(0, move)
    return None


def _misplays(before: chess.Board, move: chess.Move) -> Iterator[Misplay]:
    def after(move_played: chess.Move = move) -> chess.Board:
        board = before.copy(stack=False)
        board.push(move_played)
        return board.copy(stack=False)

    if before.is_castling(move) or before.is_en_passant(move) or move.promotion:
        board = after()
        board.set_piece_map(before.piece_map())
        board.set_piece_at(move.to_square, board.remove_piece_at(move.from_square))
        special = (
            "castling" if before.is_castling(move) else "a promotion" if move.promotion else "en passant"
        )
        yield Misplay("played-as-plain", board, f"did not play {{}} as {special}")
    for piece in (chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT) if move.promotion else ():
        if piece != move.promotion:
            board = after(chess.Move(move.from_square, move.to_square, piece))
            yield Misplay("other-promotion", board, f"made a {chess.piece_name(piece)} on {{}}")

    ended = before.castling_rights & ~after().castling_rights
    for kept in {ended, *(chess.BB_SQUARES[rook] for rook in chess.scan_forward(ended))} - {0}:
        board = after()
        board.castling_rights |= kept
        yield Misplay("right-kept", board, "kept a right to castle that {} ends")
    for rook in chess.scan_forward(after().castling_rights):
        board = after()
        board.castling_rights &= ~chess.BB_SQUARES[rook]
        yield Misplay("right-lost", board, f"lost the right to castle with {chess.square_name(rook)} on {{}}")
    board = after()
    if board.has_legal_en_passant():
        board.ep_square = None
        yield Misplay("en-passant-square-lost", board, "did not allow en passant after {}")
    yield Misplay("not-played", before.copy(stack=False), "did not play the legal move {}")
