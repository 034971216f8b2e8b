"""What every question is made of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from random import Random
from typing import Generic, TypeVar

import chess

from fuzz.history import Attempt, History, PlayedGame
from fuzz.programs.comparing import Aspect, wrong_aspects
from fuzz.programs.process import Trouble
from fuzz.programs.program import Ability, Program, View
from fuzz.situations import chess_situations
from fuzz.situations.family import FindingKey, Situation
from fuzz.situations.trial import Category, Trial
from fuzz.situations.values import MoveKind, kind_of


class FaultKind(StrEnum):
    """The value is a finding's `kind` in report.json."""

    MISSING_MOVE = "missing-move"
    EXTRA_MOVE = "extra-move"
    WRONG_BOARD = "wrong-board"
    WRONG_CHECK = "wrong-check"
    WRONG_FEN = "wrong-fen"
    WRONG_COUNT = "wrong-count"
    WRONG_KEY = "wrong-key"
    WRONG_SCORE = "wrong-score"
    WRONG_STATUS = "wrong-status"
    WRONG_SAN = "wrong-san"
    REFUSED_MOVE = "refused-move"
    ACCEPTED_ILLEGAL = "accepted-illegal"
    WRONG_UNDO = "wrong-undo"
    CRASH = "crash"
    HANG = "hang"
    GARBLED_REPLY = "garbled-reply"


@dataclass(frozen=True)
class Fault:
    """One wrong answer."""

    kind: FaultKind
    history: History
    sent: tuple[str, ...]
    headline: str
    """This ends a sentence that begins with "The program", and it names the cause where that is known."""
    notes: Sequence[str] = ()
    matter: str = ""
    """Faults of one kind with different matters are different bugs. It is a name, never a sentence."""
    keys: Sequence[FindingKey] = ()
    """These name what is special about the position, the most particular first."""
    move: str = ""
    missing: list[str] = field(default_factory=list)
    extra: list[str] = field(default_factory=list)
    received: str = ""
    keys_are_guess: bool = False
    """If so, the keys may change in any way while the game is shrunk."""


_Asked = TypeVar("_Asked", bound=Program, covariant=True)
_Able = TypeVar("_Able", bound=Program, contravariant=True)


class Visit(Generic[_Asked]):
    """A program and one position. What several questions need is asked and worked out only once."""

    def __init__(self, program: _Asked, history: History) -> None:
        self.program, self.history = program, history
        self.board = history.board()
        self._views: dict[History, View | Trouble] = {}
        self._wrong: dict[History, list[Aspect]] = {}

    @cached_property
    def from_fen(self) -> History:
        """This is the same position with no moves before it."""
        return self.history.from_position(self.board) if self.history.moves else self.history

    @cached_property
    def plainest(self) -> History:
        """This is the position as a FEN if the program reads one, so that no earlier move can matter."""
        return self.from_fen if self.program.reads_fen else self.history

    @cached_property
    def _game(self) -> PlayedGame:
        return PlayedGame.of(self.plainest)

    def view(self, history: History) -> View:
        if history not in self._views:
            try:
                self._views[history] = self.program.look(history)
            except Trouble as trouble:
                self._views[history] = trouble
        view = self._views[history]
        if isinstance(view, Trouble):
            raise view
        return view

    def wrong_aspects(self, history: History) -> list[Aspect]:
        """Return what the program gets wrong when it is brought to this position by that history."""
        if history not in self._wrong:
            true_fen = None if history.is_chess960 else self.from_fen.start
            self._wrong[history] = wrong_aspects(self.board, self.view(history), true_fen)
        return self._wrong[history]

    def has_position(self, history: History) -> bool:
        """Say whether the program has the right board and moves, so that a further question is fair."""
        return not {Aspect.PIECES, Aspect.TURN, Aspect.MOVES} & set(self.wrong_aspects(history))

    def situations(self, move: chess.Move) -> list[Situation]:
        """Return the situations of a move here, legal or not. They do not cover Chess960."""
        if self.history.is_chess960:
            return []
        game = self._game
        attempt = Attempt.of(game.board, move)
        if attempt.is_castling and chess.square_file(move.to_square) not in (2, 6):
            attempt = attempt._replace(is_castling=False)
        trial = Trial(game, attempt)
        categories = [trial.fault] if trial.fault else trial.categories
        if (
            categories in ([Category.EXPOSING_EN_PASSANT], [Category.EXPOSING_PROMOTION])
            and len(trial.threats) == 1
        ):
            # A bug that lets any pawn expose its king explains these special moves too.
            categories = [*categories, Category.EXPOSING_OTHER_MOVE]
        return chess_situations(trial, categories)


class Question(Generic[_Able]):
    """The base of all questions. To add one, write a module with a subclass and list it in `__init__.py`."""

    name: str
    needs: Sequence[Ability] = ()
    every = 1
    """The question is asked of every nth position, and of those that are made for it.

    With 0 it is asked only of the positions that are made for it.
    """
    also: Sequence[str] = ()
    """The questions with these names are asked of this one's own positions too."""

    def faults(self, visit: Visit[_Able]) -> Iterator[Fault]:
        """Ask the program, and yield what it gets wrong. This must work for any position."""
        raise NotImplementedError

    def positions(self, program: _Able, rng: Random, round_number: int) -> Iterator[History]:
        """Yield a few positions that are made for this question. Later rounds should yield others."""
        yield from ()


def kind_of_move(board: chess.Board, move: chess.Move) -> MoveKind:
    attempt = Attempt.of(board, move)
    is_taken = board.piece_at(move.to_square) is not None
    return kind_of(attempt.piece, attempt.source, attempt.target, attempt.is_castling, is_taken)


def move_keys(board: chess.Board, move: chess.Move) -> list[FindingKey]:
    """Return keys for what is special about a legal move."""
    traits = {
        "castling": board.is_castling(move),
        "en-passant": board.is_en_passant(move),
        "promotion": move.promotion,
        "double-step": kind_of_move(board, move) == MoveKind.DOUBLE_STEP,
        "capture": board.is_capture(move),
    }
    return [FindingKey(name) for name in traits if traits[name]]


def situation_keys(situations: Sequence[Situation]) -> list[FindingKey]:
    """Return a key for each situation's family.

    All the families in which en passant leaves the king in check share one key.
    """
    families = [situation.family for situation in situations]
    return [
        FindingKey("en-passant-leaves-check" if family.among is Category.EXPOSING_EN_PASSANT else family.name)
        for family in families
    ]


def move_named(board: chess.Board, move: chess.Move) -> str:
    return f"{move} ({kind_of_move(board, move)})" if move_keys(board, move) else str(move)


def telling_moves(board: chess.Board, others: int) -> list[chess.Move]:
    """Return one legal move of each kind that has code of its own in most programs, and a few other moves."""
    chosen: dict[object, chess.Move] = {}
    plain = []
    for move in board.legal_moves:
        touches_rights = board.castling_rights & (
            chess.BB_SQUARES[move.from_square] | chess.BB_SQUARES[move.to_square]
        )
        if move.promotion or touches_rights or move_keys(board, move):
            chosen.setdefault((kind_of_move(board, move), move.promotion, bool(touches_rights)), move)
        else:
            plain.append(move)
    return [*chosen.values(), *plain[:: 1 + len(plain) // others]]
