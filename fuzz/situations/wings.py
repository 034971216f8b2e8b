"""What the families of castling share: each wing's squares and scripts, and the state of its conditions."""

from enum import StrEnum
from functools import cached_property, lru_cache
from random import Random

import chess

from fuzz.history import Attempt, Ply
from fuzz.situations.geometry import contains, king_square
from fuzz.situations.script import (
    NoRoom,
    Placement,
    Script,
    Step,
    attack_on,
    black,
    clear_between,
    empty,
    white,
)
from fuzz.situations.trial import Trial
from fuzz.situations.values import KING, PAWN, ROOK, Manner, Piece

KING_AT_HOME: Placement = {chess.E1: white(KING)}


class Wing(StrEnum):
    """One of the two castlings. Its squares are White's."""

    SHORT = "short"
    LONG = "long"

    @staticmethod
    def of(castling: Attempt | Ply) -> "Wing":
        return SHORT if castling.target > castling.source else LONG

    @property
    def other(self) -> "Wing":
        return LONG if self == SHORT else SHORT

    @property
    def rook(self) -> chess.Square:
        return chess.H1 if self == SHORT else chess.A1

    @property
    def knight(self) -> chess.Square:
        return chess.G1 if self == SHORT else chess.B1

    @property
    def crossed(self) -> chess.Square:
        return chess.F1 if self == SHORT else chess.D1

    @property
    def goal(self) -> chess.Square:
        return chess.G1 if self == SHORT else chess.C1

    @property
    def attempt(self) -> Attempt:
        return Attempt(chess.KING, chess.E1, self.goal, is_castling=True)

    @property
    def home(self) -> Placement:
        """In this placement the king and the rook are at home."""
        return KING_AT_HOME | {self.rook: white(ROOK)}

    @property
    def ready(self) -> Placement:
        """In this placement the way between them is clear too."""
        return self.home | clear_between(chess.E1, self.rook)

    def castles(self, *earlier: Step) -> Script:
        return Script([*earlier, self.ready], self.attempt)


SHORT, LONG = Wing


def under_attack(rng: Random, script: Script, square: chess.Square, piece: Piece) -> Script:
    """Add a step to a script that castles, in which the enemy's piece comes to attack the square."""
    attack = attack_on(rng, square, black(piece))
    if attack.keys() & Wing.of(script.last).ready.keys():
        raise NoRoom
    return script.then_placing(attack)


def opening_file(foot: chess.Square, kept: Placement) -> list[Step]:
    """Return steps that open the file above the square: each side's pawn captures onto the next file."""
    beside = foot + 1 if foot in (chess.A1, chess.F1) else foot - 1
    pawns = {
        foot + 24: white(PAWN),
        beside + 24: white(PAWN),
        foot + 32: black(PAWN),
        beside + 32: black(PAWN),
    }
    far_rook = {chess.square_mirror(foot): black(ROOK)} if foot in (chess.A1, chess.H1) else {}
    lane = empty(*(foot + 8 * rank for rank in (1, 2, 5, 6)))
    captures = [chess.Move(foot + 24, beside + 32), chess.Move(foot + 32, beside + 24)]
    return [kept | far_rook | lane | pawns, *captures]


class Fault(Manner):
    """A condition of castling that fails."""

    AWAY = "a piece away"
    BLOCKED = "a blocked way"
    MOVED = "a past move"
    CHECK = "a check"
    ATTACKED_WAY = "an attacked way"
    ATTACKED_GOAL = "an attacked goal"


class Castling:
    """The facts of one attempt to castle. Its squares are those of the side to move."""

    def __init__(self, trial: Trial) -> None:
        self.board, self.plies, self.wing = trial.board, trial.game.plies, Wing.of(trial.attempt)
        self.king, self.goal = trial.source, trial.target
        self.rook, self.crossed = self.own(self.wing.rook), self.own(self.wing.crossed)
        self.other_rook = self.own(self.wing.other.rook)

        board = self.board
        self.is_king_home = king_square(board, board.turn) == self.king
        self.is_rook_home = contains(board.pieces_mask(ROOK, board.turn), self.rook)
        self.blockers = chess.between(self.king, self.rook) & board.occupied
        # The enemy's king cannot attack the crossed square without attacking the goal, so it counts once.
        self.attackers = {
            Fault.CHECK: board.attackers_mask(not board.turn, self.king) & ~board.kings,
            Fault.ATTACKED_WAY: board.attackers_mask(not board.turn, self.crossed) & ~board.kings,
            Fault.ATTACKED_GOAL: board.attackers_mask(not board.turn, self.goal),
        }

    def own(self, white_square: chess.Square) -> chess.Square:
        return white_square if self.board.turn == chess.WHITE else chess.square_mirror(white_square)

    @cached_property
    def faults(self) -> list[Fault]:
        is_home = self.is_king_home and self.is_rook_home
        fails = {
            Fault.AWAY: not is_home,
            Fault.BLOCKED: self.blockers,
            Fault.MOVED: is_home and not contains(self.board.clean_castling_rights(), self.rook),
            **self.attackers,
        }
        return [fault for fault in fails if fails[fault]]

    def visits(self, square: chess.Square) -> list[Ply]:
        """Return the moves from the square and the moves to it."""
        return [ply for ply in self.plies if square in (ply.source, ply.target)]

    def plies_of(self, colour: chess.Color) -> list[Ply]:
        return [ply for ply in self.plies if ply.colour == colour]

    def wing_castled_on(self, colour: chess.Color) -> Wing | None:
        return next((Wing.of(ply) for ply in self.plies if ply.is_castling and ply.colour == colour), None)

    def capture_of_rook(self) -> Ply | None:
        """Return the move that took the rook, if it was taken before it ever moved."""
        visits = self.visits(self.rook)
        return visits[0] if visits and visits[0].colour != self.board.turn and visits[0].is_capture else None

    def route(self, start: chess.Square) -> list[chess.Square]:
        """Return the squares on which the piece that began on `start` has stood."""
        route = [start]
        for ply in self.plies:
            if ply.target == route[-1]:
                break
            if ply.source == route[-1]:
                route.append(ply.target)
        return route


@lru_cache(maxsize=1)
def castling_in(trial: Trial) -> Castling:
    """Return the facts of the trial's castling. They are kept, since a dozen recognisers ask in turn."""
    return Castling(trial)
