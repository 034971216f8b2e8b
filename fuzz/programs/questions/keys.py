"""Does a position have one key however it is reached, and another position another key?"""

from collections.abc import Iterator

import chess

from fuzz.history import History
from fuzz.programs.program import Ability, Program
from fuzz.programs.questions.question import Fault, FaultKind, Question, Visit, move_keys, move_named
from fuzz.search.set_up import is_plausible
from fuzz.situations.family import FindingKey


class SameKey(Question[Program]):
    name = "same-key"
    needs = (Ability.SHOWS_KEY,)

    def faults(self, visit: Visit[Program]) -> Iterator[Fault]:
        history = visit.history
        if not _has_other_key(visit):
            return
        # A key that has gone wrong stays wrong, so the first move after which it differs is the cause.
        visits = (Visit(visit.program, history.first(plies)) for plies in range(1, len(history)))
        visit = next(filter(_has_other_key, visits), visit)
        history, other = visit.history, _other_way(visit)
        assert other is not None
        before, move = history.first(len(history) - 1).board(), history.moves[-1]
        keys = move_keys(before, move)
        if before.ep_square is not None and not before.is_en_passant(move):
            keys.insert(0, FindingKey("after-double-step"))
        if before.castling_rights != visit.board.castling_rights and not before.is_castling(move):
            keys.insert(0, FindingKey("right-lost"))
        way = "the same moves in another order" if other.moves else "the position's FEN"
        headline = f"has another key after {move_named(before, move)} than after {way}"
        views = visit.view(history), visit.view(other)
        notes = [f"The keys are {views[0].key} and {views[1].key}."]
        yield Fault(
            FaultKind.WRONG_KEY, history, views[0].sent + views[1].sent, headline, notes, "differs", keys
        )


def _has_other_key(visit: Visit[Program]) -> bool:
    other = _other_way(visit)
    # If the two views differ in anything else, the key is only a sign of that.
    if other is None or visit.wrong_aspects(visit.history) != visit.wrong_aspects(other):
        return False
    return visit.view(visit.history).key != visit.view(other).key and visit.has_position(other)


def _other_way(visit: Visit[Program]) -> History | None:
    """Return the position's FEN, or for a program that reads none the last moves in another order."""
    history = visit.history
    if visit.plainest != history:
        return visit.plainest
    if len(history) < 3:
        return None
    *earlier, first, reply, second = history.moves
    board = history.first(len(earlier)).board()
    for move in (second, reply, first):
        if not board.is_legal(move):
            return None
        board.push(move)
    is_same = board.fen(en_passant="fen") == visit.from_fen.start
    return history.first(len(earlier)).then(second, reply, first) if is_same else None


class OtherKey(Question[Program]):
    name = "other-key"
    needs = (Ability.SHOWS_KEY, Ability.READS_FEN)
    every = 12

    def faults(self, visit: Visit[Program]) -> Iterator[Fault]:
        view = visit.view(visit.from_fen)
        for matter, what, board in _neighbours(visit.board):
            if is_plausible(board):
                other = visit.view(visit.history.from_position(board))
                if other.key == view.key and (view.fen is None or other.fen != view.fen):
                    headline = f"gives one key to two positions that differ in {what}"
                    notes = [f"The other position: {board.fen(en_passant='fen')}"]
                    yield Fault(
                        FaultKind.WRONG_KEY, visit.from_fen, view.sent + other.sent, headline, notes, matter
                    )


def _neighbours(board: chess.Board) -> Iterator[tuple[str, str, chess.Board]]:
    """Yield the positions that differ from this one in one thing other than the pieces."""
    for rook in chess.scan_forward(board.clean_castling_rights()):
        other = board.copy(stack=False)
        other.castling_rights = board.clean_castling_rights() & ~chess.BB_SQUARES[rook]
        yield "rights", "a right to castle", other
    other = board.copy(stack=False)
    if board.has_legal_en_passant():
        other.ep_square = None
        yield "en-passant", "a legal capture en passant", other
    elif board.ep_square is None:
        other.turn = not board.turn
        yield "turn", "the side to move", other
