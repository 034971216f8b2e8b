"""Scenes for each condition of castling, and for what merely looks like a breach of one."""

from random import Random
from typing import NamedTuple

import chess
from chess import A1, C1, D1, E1, F1, G1, H1, Move

from fuzz.generation.directions import attacks
from fuzz.generation.scenes.kings import checks
from fuzz.generation.scenes.moves import go
from fuzz.generation.scenes.script import (
    NoRoom,
    Placement,
    Script,
    Step,
    attack_on,
    black,
    clear_between,
    empty,
    pick_square,
    together,
    white,
)
from oracle.notation import LONG_CASTLING, SHORT_CASTLING, Record

_KING: Placement = {E1: white("king")}


class Wing(NamedTuple):
    name: str
    rook: chess.Square
    crossed: chess.Square
    goal: chess.Square
    record: Record

    @property
    def other(self) -> "Wing":
        return LONG if self == SHORT else SHORT

    @property
    def home(self) -> Placement:
        return _KING | {self.rook: white("rook")}

    @property
    def ready(self) -> Placement:
        return self.home | clear_between(E1, self.rook)

    def castles(self, *steps: Step) -> Script:
        """After these steps, with both pieces at home and the way clear."""
        return Script([*steps, self.ready], self.record)

    def __str__(self) -> str:
        return self.name


SHORT, LONG = Wing("short", H1, F1, G1, SHORT_CASTLING), Wing("long", A1, D1, C1, LONG_CASTLING)


def _minor(rng: Random) -> str:
    return rng.choice(["knight", "bishop"])


def _then(script: Script, placement: Placement) -> Script:
    """One more placement, like the script's last but for these squares."""
    return Script([*script.steps, script.placement | placement], script.last)


# The two pieces are at home, and the way is clear


def king_away(rng: Random, wing: Wing, where: str) -> Script:
    way = wing.ready | empty(E1)
    if where == "castled":
        return Script([*wing.other.castles(wing.home).as_steps(), way], wing.record)
    king = E1 + 16 if where == "further off" else E1 + rng.choice([7, 8, 9])
    return Script(
        [way | {king: white("king"), E1: white("queen") if where == "replaced" else None}], wing.record
    )


def rook_away(rng: Random, wing: Wing, corner: str) -> Script:
    pieces = {"nothing": None, "an own piece": white("queen"), "an enemy piece": black(_minor(rng))}
    return Script([wing.ready | empty(wing.rook), wing.ready | {wing.rook: pieces[corner]}], wing.record)


def away_into_check(rng: Random, wing: Wing, what: str) -> Script:
    if what == "an enemy rook in the corner":
        return _then(attacked(rng, wing, wing.goal, "bishop"), {wing.rook: black("rook")})
    if what == "the rook gone":
        return attacked(rng, wing, wing.goal, "bishop", rook_away(rng, wing, "nothing"))
    script = attacked(rng, wing, wing.goal, "bishop", king_away(rng, wing, "further off"))
    return script.adding(attack_on(rng, E1 + 16, black("knight")))


def blocked(rng: Random, wing: Wing, file: str, side: str) -> Script:
    square = chess.FILE_NAMES.index(file)
    at_home = chess.Board().piece_at(square)
    return wing.castles().placing({square: at_home if side == "own" else black(_minor(rng))})


def rook_taken(rng: Random, wing: Wing, captor: str, corner: str) -> Script:
    both = wing.home | wing.other.home
    steps: list[Step]
    if captor == "pawn":
        steps = [
            both | {(wing.rook ^ 1) + 8: black("pawn")},
            Move((wing.rook ^ 1) + 8, wing.rook, chess.BISHOP),
        ]
    elif captor == "corner rook":
        steps = [*_open_file(wing.rook, both), Move(wing.rook + 56, wing.rook)]
    else:
        steps = [wing.other.home | {wing.rook: black(captor)}]
    # A king that stayed near the corner would attack the way.
    gone = empty(wing.rook, *(square + 8 for square in wing.ready if captor == "king"))
    endings: dict[str, list[Step]] = {
        "the captor": [_KING | clear_between(E1, wing.rook)],
        "nothing": [_KING | gone, wing.ready | gone],
        "an own piece": [wing.ready | {wing.rook: white("queen")}],
        "the rook that took back": [wing.ready],
        "a rook that came later": [_KING | gone, gone | wing.ready],
    }
    return Script([*steps, *endings[corner]], wing.record)


# Neither has moved


def returns(rng: Random, wing: Wing, piece: str, how: str) -> Script:
    start = E1 if piece == "king" else wing.rook
    stop = (
        start + 8 if how == "steps up and back" else start + (1 if (start == E1) == (wing == SHORT) else -1)
    )
    prey = [black("bishop"), black("knight")] if how == "captures" else [None, None]
    away = wing.home | {stop: white(piece), start: prey[1]}
    return wing.castles(wing.home | {stop: prey[0]}, Move(start, stop), away, Move(stop, start))


def returns_after_castling(rng: Random, wing: Wing) -> Script:
    return wing.castles(*wing.other.castles(wing.home).as_steps())


def rooks_swapped(rng: Random, wing: Wing) -> Script:
    aside = {wing.rook + rng.choice([16, 24]): white("rook")}
    return Script([wing.other.home | aside | empty(wing.rook), aside | wing.ready], wing.record)


# Not out of, through or into check


def attacked(
    rng: Random, wing: Wing, square: chess.Square, piece: str, script: Script | None = None
) -> Script:
    script = script or wing.castles()
    attack = attack_on(rng, square, black(piece))
    if attack.keys() & wing.ready.keys():
        raise NoRoom
    return _then(script, attack)


def two_faults(rng: Random, wing: Wing, first: str, second: str) -> Script:
    script = wing.castles()
    for fault in (first, second):
        if fault == "a piece away":
            script = rook_away(rng, wing, "nothing")
        elif fault == "a past move":
            script = script.after(*returns(rng, wing, "rook", "steps up and back").steps[:-1])
        elif fault == "a blocked way":
            script = script.placing({rng.choice([wing.crossed, wing.rook ^ 1]): white(_minor(rng))})
        else:
            square = {"a check": E1, "an attacked way": wing.crossed, "an attacked goal": wing.goal}[fault]
            script = attacked(rng, wing, square, _minor(rng), script)
    return script


# Legal twins


def other_rook_visits(rng: Random, wing: Wing, square: chess.Square) -> Script:
    stop: Placement = {square: white("rook")}
    return wing.castles(wing.home | stop, wing.home | empty(square))


def other_rook_taken(rng: Random, wing: Wing) -> Script:
    corner = wing.other.rook
    return wing.castles(wing.home | wing.other.home, wing.home | {corner: black(_minor(rng))})


def pawns_moved(rng: Random, wing: Wing) -> Script:
    return wing.castles(wing.home | empty(*range(8, 16)))


def enemy_moved(rng: Random, wing: Wing, piece: str) -> Script:
    return wing.castles(wing.home | empty(*([chess.E8] if piece == "king" else [chess.A8, chess.H8])))


def took_enemy_rook(rng: Random, wing: Wing) -> Script:
    corner = wing.rook + 56
    return wing.castles(wing.home | {corner: black("rook")}, wing.home | {corner: white(_minor(rng))})


def enemy_castled(rng: Random, wing: Wing, enemy_wing: Wing) -> Script:
    enemy = enemy_wing.castles().mirrored().placing(wing.home)
    return wing.castles(*enemy.steps, enemy.last.move(chess.BLACK))


def after_capture(rng: Random, wing: Wing) -> Script:
    """By a bishop that then attacks the rook, which is one more twin."""
    attack = attacked(rng, wing, wing.rook, "bishop").placement
    prey = {at: white("knight") for at, piece in attack.items() if piece == black("bishop")}
    return Script([attack | prey, attack], wing.record)


def checked_earlier(rng: Random, wing: Wing) -> Script:
    return wing.castles(together(attack_on(rng, E1, black(rng.choice(["bishop", "queen"]))), wing.home))


def gives_check(rng: Random, wing: Wing, line: str) -> Script:
    if line == "file":
        king = wing.crossed + 8 * rng.randint(5, 7)
        script = wing.castles(*_open_file(wing.crossed, wing.home))
    else:
        king = rng.choice([wing.other.rook, wing.other.rook ^ 1])
        script = wing.castles(wing.home | {king: black("king")})
    return script.placing(clear_between(wing.crossed, king) | _KING | {king: black("king")})


def checks_castled_king(rng: Random, wing: Wing) -> Script:
    king, piece = wing.goal + 56, rng.choice(["knight", "bishop", "queen"])
    check = checks(rng, piece, king, pick_square(rng, attacks(black(piece), king)))
    return _after_castling(rng, wing, check.mirrored()).mirrored()


def enters_square_of(rng: Random, wing: Wing, piece: str) -> Script:
    if piece == "king":
        return _after_castling(rng, wing, go("rook", wing.crossed, wing.other.crossed))
    return _after_castling(rng, wing, go("king", wing.rook ^ 1, wing.rook))


def _after_castling(rng: Random, wing: Wing, script: Script) -> Script:
    """With the castling, or only with its result: whichever is quicker suits the game so far."""
    result: Placement = {wing.goal: white("king"), wing.crossed: white("rook")}
    return script.after(*wing.castles().as_steps()) if rng.getrandbits(1) else script.after(result)


def _open_file(foot: chess.Square, still: Placement) -> list[Step]:
    """Each side's pawn leaves the file by taking the other's pawn on the next one."""
    side = foot + (1 if foot in (A1, F1) else -1)
    pawns = {foot + 24: white("pawn"), side + 24: white("pawn")}
    pawns |= {foot + 32: black("pawn"), side + 32: black("pawn")}
    far_rook = {foot + 56: black("rook")} if foot in (A1, H1) else {}
    lane = empty(*(foot + 8 * rank for rank in (1, 2, 5, 6)))
    return [still | far_rook | lane | pawns, Move(foot + 24, side + 32), Move(foot + 32, side + 24)]
