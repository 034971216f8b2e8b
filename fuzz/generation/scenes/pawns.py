"""Scenes for a pawn's moves, en passant and promotion."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import chess
from chess import Move

from fuzz.generation.directions import (
    AROUND,
    BACK_DIAGONALS,
    DIRECTION,
    EAST,
    FORWARD_DIAGONALS,
    LINES,
    OFFICERS,
    SOUTH,
    WEST,
    Offset,
    reach,
)
from fuzz.generation.scenes.moves import go, go_by
from fuzz.generation.scenes.script import (
    NoRoom,
    Placement,
    Script,
    Step,
    attack_on,
    black,
    clear_between,
    empty,
    line_through,
    pick,
    pick_square,
    shifted,
    some,
    together,
    white,
)
from oracle.notation import Record

STEP, DOUBLE_STEP = Offset(0, 1), Offset(0, 2)


def moves(rng: Random, offset: Offset, sources: chess.Bitboard) -> Script:
    """A real move: a diagonal one has something to take."""
    sources &= chess.BB_RANK_2 if offset == DOUBLE_STEP else ~chess.BB_RANK_7 & ~chess.BB_BACKRANKS
    return go_by(rng, "pawn", offset, some(rng, "enemy") if offset.east else None, sources)


def strays(rng: Random, offset: Offset, onto: str) -> Script:
    """From its home rank if it goes two forward or more, where a judge's double step may let it through."""
    sources = chess.BB_RANK_2 if offset.north > 1 else chess.BB_RANK_3 | chess.BB_RANK_4 | chess.BB_RANK_5
    return go_by(rng, "pawn", offset, None if onto == "nothing" else some(rng, onto.split()[1]), sources)


def jumps(rng: Random, side: str) -> Script:
    script = moves(rng, DOUBLE_STEP, chess.BB_ALL)
    return script.placing({script.last.source + 8: some(rng, side)})


def late_double_step(rng: Random, rank: int, arrival: str) -> Script:
    path = [rng.randrange(8, 16)]
    before: list[Step] = []
    for _ in range(rank - 2):
        path.append(shifted(path[-1], rng.choice(FORWARD_DIAGONALS) if arrival == "captures" else STEP))
        prey = black("knight" if len(before) % 4 else "bishop") if arrival == "captures" else None
        before += go("pawn", path[-2], path[-1], {path[-1]: prey}).as_steps()
    return go("pawn", path[-1], path[-1] + 16).after(*before)


# En passant


class Passing(NamedTuple):
    """The squares of one capture en passant."""

    source: chess.Square
    victim: chess.Square

    @classmethod
    def drawn(cls, rng: Random, file: int | None = None, way: Offset | None = None) -> "Passing":
        victim = chess.square(rng.randrange(8) if file is None else file, 4)
        return cls(shifted(victim, (way or rng.choice([EAST, WEST])).times(-1)), victim)

    @property
    def target(self) -> chess.Square:
        return self.victim + 8

    @property
    def pawns(self) -> Placement:
        """Just before the double step."""
        return {self.source: white("pawn"), self.victim + 16: black("pawn")} | empty(self.victim, self.target)

    def script(self, around: Placement, *between: Step) -> Script:
        """With `around` in place, the double step, any steps between, and then the capture."""
        steps = [together(around, self.pawns), Move(self.victim + 16, self.victim), *between]
        return Script(steps, Record(chess.PAWN, self.source, self.target))


Surroundings = Callable[[Random, Passing], Placement]


def en_passant(rng: Random, surroundings: Surroundings) -> Script:
    passing = Passing.drawn(rng)
    return passing.script(surroundings(rng, passing))


def on_line(king: chess.Piece, line: str, through_victim: bool = False) -> Surroundings:
    def place(rng: Random, passing: Passing) -> Placement:
        pivot = passing.victim if through_victim else passing.source
        return line_through(rng, pivot, rng.choice(LINES[line]), king, passing.pawns)

    return place


def along_pin(rng: Random, passing: Passing) -> Placement:
    way = DIRECTION[passing.source][passing.target]
    return line_through(rng, passing.source, way, white("king"), passing.pawns)


def victim_checks(rng: Random, passing: Passing) -> Placement:
    return attack_on(rng, passing.victim, white("king"), *BACK_DIAGONALS)


def capture_checks(rng: Random, passing: Passing) -> Placement:
    return attack_on(rng, passing.target, black("king"), *FORWARD_DIAGONALS)


def double_check(rng: Random, passing: Passing) -> Placement:
    return line_through(
        rng,
        passing.source,
        SOUTH,
        black("king"),
        passing.pawns | empty(passing.source + 8, passing.source + 24),
    )


def second_pawn(rng: Random, passing: Passing) -> Placement:
    return {shifted(passing.victim, DIRECTION[passing.source][passing.victim]): white("pawn")}


def third_shield(rng: Random, passing: Passing) -> Placement:
    placement = on_line(white("king"), "rank")(rng, passing)
    gap = pick(rng, [at for at, piece in placement.items() if piece is None and at not in passing.pawns])
    return placement | {gap: rng.choice([white, black])("pawn")}


def double_step_discovers(rng: Random, passing: Passing) -> Placement:
    return line_through(rng, passing.victim + 16, rng.choice(FORWARD_DIAGONALS), white("king"), passing.pawns)


def beside_newcomer(rng: Random, piece: str, arrival: str) -> Script:
    """An enemy piece comes alongside in some other way than a pawn's double step."""
    passing = Passing.drawn(rng)
    victim, sideways = passing.victim, DIRECTION[passing.source][passing.victim].east
    origin = {"one square down": victim + 8, "two squares down": victim + 16}.get(arrival)
    prey = white("knight") if origin is None and piece == "pawn" else None
    if origin is None:
        origins = reach(black(piece).piece_type, victim) & ~chess.BB_FILES[victim & 7]
        origin = shifted(victim, Offset(sideways, 1)) if piece == "pawn" else pick_square(rng, origins)
    squares = empty(passing.target) | clear_between(origin, victim) | {origin: black(piece), victim: prey}
    return passing.script({})._replace(
        steps=[together(squares, {passing.source: white("pawn")}), Move(origin, victim)]
    )


def beside_stepping_pawn(rng: Random, rank: int) -> Script:
    script = go_by(rng, "pawn", rng.choice(FORWARD_DIAGONALS), None, chess.BB_RANKS[rank - 1])
    target = script.last.target
    return Script(
        [script.placement | {target: black("pawn"), target - 8: None}, Move(target, target - 8)], script.last
    )


def beside_other_pawn(rng: Random, way: Offset) -> Script:
    """The pawn alongside came earlier, and the double step is on a file further that way."""
    passing = Passing.drawn(rng)
    home = shifted(passing.victim + 16, way.times(rng.randint(1, 4)))
    pawns = {passing.source: white("pawn"), passing.victim: black("pawn"), passing.target: None}
    steps: list[Step] = [
        together(pawns, {home: black("pawn")}, empty(home - 8, home - 16)),
        Move(home, home - 16),
    ]
    return passing.script({})._replace(steps=steps)


def after_double_step(rng: Random, piece: str, offset: Offset, rank: int = 6) -> Script:
    """A piece goes by the offset to that rank of the file on which a pawn has just made a double step."""
    home = rng.randrange(48, 56)
    target = home - 8 * (7 - rank)
    script = go(piece, shifted(target, offset.times(-1)), target)
    placement = script.placement
    squares = together(
        {at: each for at, each in placement.items() if at != home},
        {home: black("pawn")},
        empty(home - 8, home - 16),
    )
    return Script([squares, Move(home, home - 16)], script.last)


def takes_past_pawn(rng: Random) -> Script:
    passing = Passing.drawn(rng)
    return go(
        "pawn",
        passing.source,
        passing.target,
        {passing.target: some(rng, "enemy"), passing.victim: black("pawn")},
    )


# Promotion


def promotes(
    rng: Random, piece: str | None = "", captures: bool | None = None, file: int | None = None
) -> Script:
    """To the piece, to any if its name is empty, or to none."""
    target = chess.square(rng.randrange(8) if file is None else file, 7)
    captures = bool(rng.getrandbits(1)) if captures is None else captures
    source = shifted(target, rng.choice(BACK_DIAGONALS) if captures else SOUTH)
    script = go("pawn", source, target, {target: black(rng.choice(OFFICERS)) if captures else None})
    promotion = None if piece is None else white(piece or rng.choice(OFFICERS)).piece_type
    return Script(script.steps, script.last._replace(promotion=promotion))


def promotes_near_king(rng: Random, piece: str | None, *ways: Offset) -> Script:
    script = promotes(rng, piece)
    source, target = script.last.source, script.last.target
    # Whatever attacks the new piece's square along a line stands where that piece will attack.
    line = attack_on(rng, target, black("knight" if ways[0] in LINES["jump"] else "queen"), *ways)
    if line.get(source):
        raise NoRoom
    return script.placing({at: each and black("king") for at, each in line.items() if at != source})


def promotes_off_line(rng: Random, king: chess.Piece, captures: bool | None = None) -> Script:
    script = promotes(rng, "", captures)
    placement = script.placement
    return Script([line_through(rng, script.last.source, rng.choice(AROUND), king, placement)], script.last)


def promoted_moves(rng: Random, piece: str) -> Script:
    script = promotes(rng, piece)
    square = script.last.target
    onward = go(piece, square, pick_square(rng, reach(white(piece).piece_type, square)))
    return onward.after(*script.as_steps())
