"""Legal moves, other than castling, that end a right to castle."""

from itertools import product
from random import Random

import chess

from fuzz.situations.family import Family, Found, Legal, Theme
from fuzz.situations.geometry import contains
from fuzz.situations.scenes import go, go_from, go_to
from fuzz.situations.script import Placement, Script, black
from fuzz.situations.trial import Category, Trial
from fuzz.situations.values import BUT_PAWN, KING, KNIGHT, OFFICERS, PAWN, ROOK, Piece
from fuzz.situations.wings import LONG, SHORT, Wing


def _wing_of(rook: chess.Square) -> Wing:
    return SHORT if contains(chess.BB_FILE_H, rook) else LONG


def _enemy_ready(wing: Wing) -> Placement:
    return wing.castles().mirrored().placement


class _EndsRight(Family):
    """The base of the families in which a right is lost. The first value of each is the wing."""

    def theme_of(self, wing: Wing, *_: object) -> Theme:
        return Legal.SHORT_CASTLING if wing == SHORT else Legal.LONG_CASTLING


class TakesRookWithRight(_EndsRight):
    """A piece takes a rook that could still have castled."""

    label = "the rook for {} castling is taken by a {}"
    among = Category.PLAIN_CAPTURE
    members = product(Wing, BUT_PAWN)

    def scene(self, rng: Random, wing: Wing, piece: Piece) -> Script:
        return go_to(rng, piece, chess.square_mirror(wing.rook), _enemy_ready(wing))

    def recognise(self, trial: Trial) -> Found:
        if contains(trial.board.castling_rights, trial.target):
            yield _wing_of(trial.target), trial.piece


class PromotesOntoRookWithRight(_EndsRight):
    """A pawn is promoted by taking a rook that could still have castled."""

    label = "the rook for {} castling is taken by a promotion"
    among = Category.PROMOTION
    members = Wing

    def scene(self, rng: Random, wing: Wing) -> Script:
        script = go(
            PAWN, chess.square_mirror(wing.knight) - 8, chess.square_mirror(wing.rook), _enemy_ready(wing)
        )
        return Script(script.steps, script.last._replace(promotion=int(rng.choice(OFFICERS))))

    def recognise(self, trial: Trial) -> Found:
        if contains(trial.board.castling_rights, trial.target):
            yield _wing_of(trial.target)


class TakesRookFromOwnCorner(_EndsRight):
    """A rook takes the rook in the opposite corner, so that both sides lose a right to castle."""

    label = "the rooks for {} castling meet, and both rights end"
    among = Category.PLAIN_CAPTURE
    members = Wing

    def scene(self, rng: Random, wing: Wing) -> Script:
        return go(ROOK, wing.rook, chess.square_mirror(wing.rook), wing.ready, _enemy_ready(wing))

    def recognise(self, trial: Trial) -> Found:
        rights = trial.board.castling_rights
        if contains(rights, trial.source) and contains(rights, trial.target):
            yield _wing_of(trial.target)


class CapturesFromHome(_EndsRight):
    """A king or a rook that could still have castled makes a capture."""

    label = "with the right to {} castling, the {} captures"
    among = Category.PLAIN_CAPTURE
    members = product(Wing, [KING, ROOK])

    def scene(self, rng: Random, wing: Wing, piece: Piece) -> Script:
        source = chess.E1 if piece == KING else wing.rook
        script = go_from(rng, piece, source, chess.BB_RANK_2, wing.ready)
        return script.placing({script.last.target: black(KNIGHT)})

    def recognise(self, trial: Trial) -> Found:
        for rook in chess.scan_forward(
            trial.board.castling_rights & trial.board.occupied_co[trial.board.turn]
        ):
            if trial.piece == KING or trial.source == rook:
                yield _wing_of(rook), trial.piece
