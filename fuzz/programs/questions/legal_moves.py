"""Does the program list the legal moves, and no others?"""

from collections import Counter
from collections.abc import Iterator
from random import Random

import chess

from fuzz.history import History
from fuzz.programs.comparing import Aspect, board_in, has_wrong_moves, in_uci, wrong_moves
from fuzz.programs.legality import as_move, nearly_legal_moves, why_illegal, why_legal
from fuzz.programs.program import Ability, Program, View
from fuzz.programs.questions.question import Fault, FaultKind, Question, Visit, move_keys, situation_keys
from fuzz.situations.family import FindingKey

_MOST_GUESSES = 4

_PINNED_AND_HEMMED_IN = History.of(None, "e2e4 b7b6 a2a3 c8a6 a3a4 e7e6 a4a5 d8h4")
"""Here the pawn on f2 is pinned, and the king may not step to e2."""


class LegalMoves(Question[Program]):
    name = "moves"

    def faults(self, visit: Visit[Program]) -> Iterator[Fault]:
        view, wrong = visit.view(visit.plainest), visit.wrong_aspects(visit.plainest)
        if Aspect.MOVES not in wrong:
            # A library may list a move twice, but an engine would search it twice.
            if Ability.PERFT in visit.program.abilities:
                yield from _repeated_moves(visit, view)
            return
        # If its moves suit the wrong position that it shows, the question about its FEN has the cause.
        believed = board_in(view, visit.history.is_chess960)
        if believed and not has_wrong_moves(believed, view):
            return
        # The moves that a wrong idea of check lets through or bars are that same bug.
        if Aspect.CHECK in wrong:
            return
        if view.count > visit.board.legal_moves.count() and _is_pseudo_legal(visit.program):
            sent = visit.program.look(_PINNED_AND_HEMMED_IN).sent
            headline = "lists pseudo-legal moves: it does not test whether a move leaves its king in check"
            yield Fault(FaultKind.EXTRA_MOVE, _PINNED_AND_HEMMED_IN, sent, headline, matter="pseudo-legal")
            return
        if view.moves is None:
            yield _wrong_total(visit, view)
            return
        missing, extra = wrong_moves(visit.board, view)
        if _is_other_position(visit.board, missing, extra):
            yield _other_position(visit, view, missing, extra)
            return
        for uci in missing + extra:
            yield _wrong_move(visit, view, uci, missing, extra)

    def positions(self, program: Program, rng: Random, round_number: int) -> Iterator[History]:
        """Yield castlings past an enemy pawn on each file in turn, first for White and then for Black.

        A pawn attacks other squares than it can move to, so programs often treat each side of it apart.
        """
        for turn in range(2 * round_number, 2 * round_number + 2):
            board = chess.Board("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1")
            board.set_piece_at(chess.square(turn % 8, 1), chess.Piece(chess.PAWN, chess.BLACK))
            yield History((board.mirror() if turn // 8 % 2 else board).fen())


def _is_pseudo_legal(program: Program) -> bool:
    return (
        program.look(_PINNED_AND_HEMMED_IN).count == _PINNED_AND_HEMMED_IN.board().pseudo_legal_moves.count()
    )


def _is_other_position(board: chess.Board, missing: list[str], extra: list[str]) -> bool:
    """Say whether legal moves are missing, and listed ones start where the mover has no piece."""
    sources = {board.color_at(chess.parse_square(uci[:2])) for uci in extra if uci[0] != "O"}
    return bool(missing) and bool(sources - {board.turn})


def _other_position(visit: Visit[Program], view: View, missing: list[str], extra: list[str]) -> Fault:
    passed = visit.board.copy(stack=False)
    passed.push(chess.Move.null())
    whose = "another position" if has_wrong_moves(passed, view) else "the side that is not to move"
    headline = f"lists the moves of {whose}"
    return Fault(FaultKind.WRONG_BOARD, visit.plainest, view.sent, headline, missing=missing, extra=extra)


def _wrong_move(visit: Visit[Program], view: View, uci: str, missing: list[str], extra: list[str]) -> Fault:
    board, move = visit.board, as_move(visit.board, uci)
    situations = visit.situations(move)
    keys = situation_keys(situations) + move_keys(board, move) or [FindingKey("other")]
    particular = [situation for situation in situations if not situation.family.is_general]
    about = f": {particular[0].label}" if particular else ""
    if uci in missing:
        kind, headline = FaultKind.MISSING_MOVE, f"leaves out the legal move {uci}{about}"
        note = f"Missing: {uci} ({board.san(move)}). It is legal: {why_legal(board, move)}."
    else:
        kind, headline = FaultKind.EXTRA_MOVE, f"allows the illegal move {uci}{about}"
        note = f"Extra: {uci}. It is illegal: {why_illegal(board, move)}."
    notes = [note]
    for title, moves in (("Also missing", missing), ("Also extra", extra)):
        if others := [other for other in moves if other != uci]:
            notes.append(f"{title}: {' '.join(others)}")
    return Fault(kind, visit.plainest, view.sent, headline, notes, "", keys, str(move), missing, extra)


def _wrong_total(visit: Visit[Program], view: View) -> Fault:
    board = visit.board
    due = board.legal_moves.count()
    if view.count < due:
        kind, suspects = (
            FaultKind.MISSING_MOVE,
            [move for move in board.legal_moves if _is_special(board, move)],
        )
    else:
        kind, suspects = FaultKind.EXTRA_MOVE, nearly_legal_moves(board)
    notes = ["It prints only a total, so the move is not known."]
    if suspects:
        notes.append(f"As a guess, it may be {' or '.join(map(str, suspects[:_MOST_GUESSES]))}.")
    headline = f"counts {view.count} moves where there are {due}"
    keys = move_keys(board, suspects[0])[:1] if suspects else []
    return Fault(kind, visit.plainest, view.sent, headline, notes, "total", keys, keys_are_guess=True)


def _repeated_moves(visit: Visit[Program], view: View) -> Iterator[Fault]:
    if view.moves is None or len(set(view.moves)) == len(view.moves):
        return
    for uci, count in Counter(in_uci(visit.board, list(view.moves))).items():
        if count > 1:
            headline = f"lists the move {uci} more than once"
            keys = move_keys(visit.board, as_move(visit.board, uci))
            yield Fault(
                FaultKind.EXTRA_MOVE, visit.plainest, view.sent, headline, (), "twice", keys, uci, extra=[uci]
            )


def _is_special(board: chess.Board, move: chess.Move) -> bool:
    is_pinned = board.is_pinned(board.turn, move.from_square)
    return bool(board.is_castling(move) or board.is_en_passant(move) or move.promotion or is_pinned)
