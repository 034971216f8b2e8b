"""Does the engine's score show that it knows the draws, and that mate outranks the fifty-move rule?"""

from collections.abc import Iterator
from enum import Enum
from random import Random
from typing import NamedTuple

import chess

from fuzz.history import History
from fuzz.programs.comparing import draws_in
from fuzz.programs.engine import MATE_SCORE, Engine
from fuzz.programs.program import Ability
from fuzz.programs.questions.question import Fault, FaultKind, Question, Visit
from fuzz.programs.repetition import Trait, traits_of_repetition
from fuzz.search.cornering import cornered
from fuzz.search.random_play import Wish
from fuzz.search.repetitions import Twist, repeating_game
from fuzz.search.set_up import random_position

_DRAWN = 50
"""A score counts as a draw if it is at most this many centipawns from zero."""

_WINNING = 10_000
_LIMITS = ["depth 4", "movetime 200"]
"""A wrong score counts only if a search with each of these limits gives it."""

_TWISTS = [Twist.START, Twist.AFTER_PAWN_MOVE, Twist.EN_PASSANT_ABSENT, Twist.FAR_APART, Twist.RIGHT_KEPT]
_FULL_ROUNDS, _THEN_EVERY = 4, 8
"""A search costs as much as twenty other questions, so only some of the later rounds have one."""


class Outcome(Enum):
    """An engine's score is tested on these three ways in which a move can end the game."""

    MATE = "a mate on the 100th ply"
    FIFTY_MOVES = "a draw by the fifty-move rule"
    REPETITION = "a draw by repetition"


class DueScore(NamedTuple):
    outcome: Outcome
    reason: str
    lowest: int
    highest: int = MATE_SCORE


class Score(Question[Engine]):
    name = "score"
    needs = (Ability.SCORES, Ability.READS_FEN)
    every = 0

    def faults(self, visit: Visit[Engine]) -> Iterator[Fault]:
        board, history = visit.board, visit.history
        outcomes = {move: _outcome(board, move) for move in list(board.legal_moves)}
        # Many engines play an only move without a search.
        if len(outcomes) < 2 or any(draws_in(board)) or _has_pinned_en_passant(history):
            return
        due = _due(visit, outcomes)
        if due is None or not visit.has_position(history):
            return
        for limit in _LIMITS:
            search = visit.program.search(history, limit)
            if search.score is None or due.lowest <= search.score <= due.highest:
                return
        score = "a mate" if abs(search.score or 0) == MATE_SCORE else f"{search.score} cp"
        notes = [f"It scores {score}, but {due.reason}."]
        traits = _traits(board, due.outcome, outcomes)
        headline = f"misses {due.outcome.value}" + (f", {traits[0].words}" if traits else "")
        keys = [trait.key for trait in traits]
        yield Fault(FaultKind.WRONG_SCORE, history, search.sent, headline, notes, due.outcome.name, keys)

    def positions(self, program: Engine, rng: Random, round_number: int) -> Iterator[History]:
        if round_number >= _FULL_ROUNDS and round_number % _THEN_EVERY:
            return
        for turn in (2 * round_number, 2 * round_number + 1):
            history, returns = repeating_game(_TWISTS[turn % len(_TWISTS)], rng)
            yield history.first(returns[1] - 1)
        # The clock comes from the FEN alone, from a few moves after it, and from the moves alone.
        for plies in (0, rng.randint(1, 6), 99)[: 3 if round_number % 2 == 0 else 2]:
            yield _before_hundredth_ply(rng, plies)
        yield _before_hundredth_ply_with_pawn(rng)
        yield _mate_on_hundredth_ply(rng)


def _outcome(board: chess.Board, move: chess.Move) -> Outcome | None:
    board.push(move)
    ends = {
        Outcome.MATE: board.is_checkmate(),
        Outcome.FIFTY_MOVES: board.halfmove_clock >= 100,
        Outcome.REPETITION: board.is_repetition(3),
    }
    board.pop()
    return next((outcome for outcome in ends if ends[outcome]), None)


def _due(visit: Visit[Engine], outcomes: dict[chess.Move, Outcome | None]) -> DueScore | None:
    if Outcome.MATE in outcomes.values():
        if visit.board.halfmove_clock != 99 or not _finds_mate_with_new_clock(visit):
            return None
        return DueScore(Outcome.MATE, "it has a mate in one, which it finds with the clock at 0", _WINNING)
    if set(outcomes.values()) == {Outcome.FIFTY_MOVES}:
        return DueScore(Outcome.FIFTY_MOVES, "every move draws", -_DRAWN, _DRAWN)
    for move, outcome in outcomes.items():
        if outcome:
            return DueScore(outcome, f"{move} draws at once", -_DRAWN)
    return None


def _traits(board: chess.Board, missed: Outcome, outcomes: dict[chess.Move, Outcome | None]) -> list[Trait]:
    if missed == Outcome.FIFTY_MOVES and board.halfmove_clock > len(board.move_stack):
        return [Trait("clock-from-fen", "when the clock comes from a FEN")]
    if missed != Outcome.REPETITION:
        return []
    after = board.copy()
    after.push(next(move for move in outcomes if outcomes[move] == missed))
    return traits_of_repetition(after)


def _has_pinned_en_passant(history: History) -> bool:
    """Say whether the game has a position in which only a pinned pawn could take en passant.

    Many engines miss the repetitions of such a position, and that is tolerated.
    """
    board = history.start_board()
    for move in history.moves:
        if board.has_pseudo_legal_en_passant() and not board.has_legal_en_passant():
            return True
        board.push(move)
    return False


def _finds_mate_with_new_clock(visit: Visit[Engine]) -> bool:
    board = visit.board.copy(stack=False)
    board.halfmove_clock = 0
    scores = (visit.program.search(visit.history.from_position(board), limit).score for limit in _LIMITS)
    return any(score is not None and score > _WINNING for score in scores)


def _before_hundredth_ply(rng: Random, plies: int) -> History:
    """Return a game of that many plies, after which the clock is 99. One side has a queen more."""
    while True:
        board = random_position(
            rng, 0, {rng.choice(chess.SQUARES): chess.Piece(chess.QUEEN, rng.choice(chess.COLORS))}
        )
        board.halfmove_clock, board.fullmove_number = 99 - plies, 80
        start = board.fen()
        for _ in range(plies):
            move = Wish(targets=chess.BB_ALL & ~board.occupied).random_move(board, rng)
            if move is None or board.is_repetition(2):
                break
            board.push(move)
        if (
            board.halfmove_clock == 99
            and not any(board.generate_legal_captures())
            and not board.is_game_over()
        ):
            return History(start, tuple(board.move_stack))


def _before_hundredth_ply_with_pawn(rng: Random) -> History:
    """Return a position with the clock at 99, in which the side with the queen has just moved and has a pawn.

    An engine that draws one ply late expects the pawn to reset the clock.
    """
    while True:
        board = _before_hundredth_ply(rng, 0).board()
        board.set_piece_at(rng.choice(chess.SQUARES[16:48]), chess.Piece(chess.PAWN, not board.turn))
        has_queen = board.pieces_mask(chess.QUEEN, not board.turn)
        if has_queen and board.is_valid() and not any(board.generate_legal_captures()):
            return History(board.fen())


def _mate_on_hundredth_ply(rng: Random) -> History:
    """Return a position with the clock at 99, in which a quiet move mates.

    No move resets the clock, since after such a move the engine would find a later mate.
    """
    while True:
        board = random_position(rng, 3)
        board.halfmove_clock, board.fullmove_number = 99, 80
        check = Wish(chess.BB_ALL & ~board.pawns, chess.BB_ALL & ~board.occupied, board.gives_check)
        move = check.random_move(board, rng)
        mate = cornered(History(board.fen(), (move,)), rng) if move else None
        if mate and not any(map(mate.start_board().is_zeroing, mate.start_board().legal_moves)):
            return mate.first(0)
