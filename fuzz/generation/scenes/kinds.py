"""The kinds of move that a program may handle on separate paths, and scenes that take any of them."""

from random import Random
from typing import NamedTuple

import chess
from chess import E1

from fuzz.generation.directions import FORWARD_DIAGONALS, PIECES, attacks
from fuzz.generation.scenes import castling, kings, pawns
from fuzz.generation.scenes.moves import any_move, go
from fuzz.generation.scenes.script import (
    NoRoom,
    Script,
    WaitFor,
    attack_on,
    black,
    clear_between,
    pick_square,
    some,
    white,
)
from oracle.notation import SHORT, Record


class Kind(NamedTuple):
    name: str
    piece: str
    captures: bool = False

    def __str__(self) -> str:
        return self.name


STEP, DOUBLE_STEP = Kind("pawn step", "pawn"), Kind("double step", "pawn")
PAWN_CAPTURE, EN_PASSANT = Kind("pawn capture", "pawn", True), Kind("en passant", "pawn", True)
PROMOTIONS = [Kind("promotion", "pawn"), Kind("promotion by capture", "pawn", True)]
CASTLINGS = {Kind(f"{wing} castling", "king"): wing for wing in (castling.SHORT, castling.LONG)}
SHORT_CASTLING, LONG_CASTLING = CASTLINGS
MOVE = {piece: Kind(f"{piece} move", piece) for piece in PIECES[1:]}
CAPTURE = {piece: Kind(f"{piece} capture", piece, True) for piece in PIECES[1:]}
SPECIAL = [EN_PASSANT, *PROMOTIONS, *CASTLINGS]
KINDS = [
    STEP,
    DOUBLE_STEP,
    PAWN_CAPTURE,
    EN_PASSANT,
    *PROMOTIONS,
    *CASTLINGS,
    *MOVE.values(),
    *CAPTURE.values(),
]


def kind_of(record: Record, captures: bool, en_passant: bool = False) -> Kind:
    """Of a move that can be carried out."""
    if record.castling:
        return SHORT_CASTLING if record.castling == SHORT else LONG_CASTLING
    if record.piece != chess.PAWN:
        return (CAPTURE if captures else MOVE)[PIECES[record.piece - 1]]
    if chess.BB_BACKRANKS >> record.target & 1:
        return PROMOTIONS[captures]
    if (record.target - record.source) % 8:
        return EN_PASSANT if en_passant else PAWN_CAPTURE
    return STEP if abs(record.target - record.source) == 8 else DOUBLE_STEP


def of_kind(rng: Random, kind: Kind, checks: bool = False) -> Script:
    prey = some(rng, "enemy") if kind.captures else None
    if kind in CASTLINGS:
        return castling.gives_check(rng, CASTLINGS[kind], "file") if checks else CASTLINGS[kind].castles()
    if kind == EN_PASSANT:
        return pawns.en_passant(rng, pawns.capture_checks if checks else lambda rng, passing: {})
    if kind in PROMOTIONS:
        script = pawns.promotes(rng, "", kind.captures)
    elif kind.piece == "pawn":
        offsets = {
            STEP: pawns.STEP,
            DOUBLE_STEP: pawns.DOUBLE_STEP,
            PAWN_CAPTURE: rng.choice(FORWARD_DIAGONALS),
        }
        script = pawns.moves(rng, offsets[kind], chess.BB_ALL)
    elif kind.piece == "king" and checks:
        script = kings.discovers(rng, "king")
        return script.placing({script.last.target: prey})
    else:
        script = any_move(rng, kind.piece, prey)
    if not checks:
        return script
    target = script.last.target
    king = pick_square(
        rng, attacks(chess.Piece(script.last.promotion or script.last.piece, chess.WHITE), target)
    )
    return script.adding(clear_between(target, king) | {king: black("king")})


def breaking(rng: Random, kind: Kind, rules: tuple[int, ...]) -> Script:
    """A move of the kind that can be written so as to break these rules and no other."""
    # A pawn that stays a pawn on the last rank can give only a discovered check.
    is_discovered = 4 in rules and 6 in rules
    script = (
        pawns.promotes_off_line(rng, black("king"), kind.captures)
        if is_discovered
        else of_kind(rng, kind, checks=6 in rules)
    )
    if 3 in rules:
        script = script.after(*castling.returns(rng, CASTLINGS[kind], "rook", "steps up and back").steps)
    if 4 in rules:
        script = script._replace(last=script.last._replace(promotion=None))
    if 2 in rules and kind == EN_PASSANT:
        passing = pawns.Passing(script.last.source, script.last.target - 8)
        script = script.adding(pawns.on_line(white("king"), rng.choice(["file", "diagonal"]))(rng, passing))
    elif 2 in rules:
        king = script.last.target if kind.piece == "king" else E1
        check = attack_on(rng, king, black(rng.choice(["knight", "bishop"])))
        script = script.adding(check if kind.piece == "king" else check | {king: white("king")})
    return script


def en_passant_after(rng: Random, kind: Kind) -> Script:
    """Each side makes a move of the kind between the double step and the capture."""
    own, enemy, passing = of_kind(rng, kind), of_kind(rng, kind).mirrored(), pawns.Passing.drawn(rng)
    around = own.placement | enemy.placement
    if len(around | passing.pawns) < len(own.placement) + len(enemy.placement) + len(passing.pawns):
        raise NoRoom
    return passing.script(around, own.last.move(chess.WHITE), enemy.last.move(chess.BLACK))


def at_move(rng: Random, number: int) -> Script:
    file = rng.randrange(8)
    script = go("pawn", chess.square(file, 1), chess.square(file, 2))
    return Script([*script.steps, WaitFor(number)], script.last)
