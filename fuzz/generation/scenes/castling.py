"""Scenes for each condition of castling."""

from functools import partial
from random import Random

import chess
from chess import E1, Move

from fuzz.generation.scenes.script import (
    Placement,
    Scene,
    Script,
    attack_on,
    black,
    clear_between,
    empty,
    white,
)
from fuzz.search.situations import castling as families
from fuzz.search.situations.family import PIECES, Trait


class _Wing:
    def __init__(self, name: str) -> None:
        self.name = name
        self.rook, self.crossed, self.goal = (
            (chess.H1, chess.F1, chess.G1) if name == "short" else (chess.A1, chess.D1, chess.C1)
        )
        self.other_rook = self.rook ^ 7
        self.home: Placement = {E1: white("king"), self.rook: white("rook")}
        self.ready = self.home | clear_between(E1, self.rook)

    def attacked(self, square: chess.Square, piece: str, rng: Random) -> Script:
        return [self.ready, attack_on(square, black(piece), rng) | self.ready]

    def occupied(self, square: chess.Square, rng: Random) -> Script:
        intruder = black(rng.choice(["knight", "bishop"]))
        return [self.ready, self.ready | {square: intruder}]

    def there_and_back(self, start: chess.Square, rng: Random) -> Script:
        return [self.ready, Move(start, self.crossed), Move(self.crossed, start)]

    def rooks_swapped(self, rng: Random) -> Script:
        king: Placement = {E1: white("king")}
        aside = {self.rook + 16 + rng.choice([0, 8]): white("rook")}
        return [king | aside | empty(self.rook), aside | self.ready]

    def rook_taken(self, captor: str, replaced: bool, rng: Random) -> Script:
        still: Placement = {E1: white("king"), self.other_rook: white("rook")}
        script: Script
        if captor == "pawn":
            pawn = (self.rook ^ 1) + 8
            script = [still | self.home | {pawn: black("pawn")}, Move(pawn, self.rook, chess.BISHOP)]
        elif captor == "rook from its corner":
            script = [*_open_file(self.rook, still | self.home), Move(self.rook + 56, self.rook)]
        else:
            script = [still | {self.rook: black(captor)}]
        # A king that stayed near the corner would attack the way.
        gone = empty(self.rook)
        if captor == "king":
            gone |= empty(*(square + 8 for square in self.ready))
        return [*script, still | gone, gone | self.ready if replaced else self.ready | gone]

    def other_rook_goes(self, fate: str, rng: Random) -> Script:
        if fate == "taken":
            return [self.home | {self.other_rook: black(rng.choice(["knight", "bishop"]))}, self.ready]
        stop = (self.rook if fate == "across" else self.other_rook) + 16
        return [self.home | {stop: white("rook")}, self.home | empty(stop), self.ready]

    def checked_earlier(self, rng: Random) -> Script:
        check = attack_on(E1, black(rng.choice(["bishop", "queen"])), rng, nearest=3)
        return [check | self.home, self.ready]

    def checks_along_file(self, rng: Random) -> Script:
        king = self.crossed + 8 * rng.randint(5, 7)
        target = clear_between(self.crossed, king) | {king: black("king")}
        return [*_open_file(self.crossed, self.home), self.ready | target]

    def checks_along_rank(self, rng: Random) -> Script:
        king = rng.choice([self.other_rook, self.other_rook ^ 1])
        return [
            self.home | {king: black("king")},
            self.ready | clear_between(E1, king) | {king: black("king")},
        ]


def _open_file(foot: chess.Square, still: Placement) -> Script:
    """Each side's pawn leaves the file by taking the other's pawn on the next one."""
    side = foot + (1 if foot in (chess.A1, chess.F1) else -1)
    pawns = {foot + 24: white("pawn"), side + 24: white("pawn")}
    pawns |= {foot + 32: black("pawn"), side + 32: black("pawn")}
    far_rook = {foot + 56: black("rook")} if foot in (chess.A1, chess.H1) else {}
    lane = empty(*(foot + 8 * rank for rank in (1, 2, 5, 6)))
    return [still | far_rook | lane | pawns, Move(foot + 24, side + 32), Move(foot + 32, side + 24)]


def _scenes(wing: _Wing) -> dict[Trait, Scene]:
    name = wing.name
    scenes: dict[Trait, Scene] = {
        families.MOVED(name, "the king came back"): partial(wing.there_and_back, E1),
        families.MOVED(name, "the rook came back"): partial(wing.there_and_back, wing.rook),
        families.MOVED(name, "the rooks changed places"): wing.rooks_swapped,
        families.ALLOWED(name, "after the other rook moved"): partial(wing.other_rook_goes, "up"),
        families.ALLOWED(name, "after the other rook was taken"): partial(wing.other_rook_goes, "taken"),
        families.ALLOWED(name, "after the other rook left this one's file"): partial(
            wing.other_rook_goes, "across"
        ),
        families.ALLOWED(name, "after an earlier check"): wing.checked_earlier,
        families.ALLOWED(name, "and checks along the file"): wing.checks_along_file,
        families.ALLOWED(name, "and checks along the rank"): wing.checks_along_rank,
        families.ALLOWED(name, "with the rook attacked"): partial(wing.attacked, wing.rook, "bishop"),
    }
    if name == "long":
        scenes[families.ALLOWED(name, "with the b-file square attacked")] = partial(
            wing.attacked, chess.B1, "bishop"
        )
    for square in chess.scan_forward(chess.between(E1, wing.rook)):
        scenes[families.BLOCKED(name, chess.FILE_NAMES[square], "enemy")] = partial(wing.occupied, square)
    for captor in families.CAPTORS:
        scenes[families.ROOK_CAPTURED(name, captor)] = partial(wing.rook_taken, captor, False)
        scenes[families.REPLACED(name, captor)] = partial(wing.rook_taken, captor, True)
    for where, square in zip(families.ATTACKED_PLACES, [E1, wing.crossed, wing.goal], strict=True):
        for piece in PIECES:
            scenes[families.ATTACKED(name, where, piece)] = partial(wing.attacked, square, piece)
    return scenes


SCENES = _scenes(_Wing("short")) | _scenes(_Wing("long"))
