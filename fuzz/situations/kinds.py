"""A script for a legal move of any given kind."""

from random import Random

from fuzz.situations.checks import discovered_check
from fuzz.situations.en_passant import Passing, en_passant_with_check
from fuzz.situations.geometry import DOUBLE_STEP, FORWARD_DIAGONALS, STEP, attacks
from fuzz.situations.legal_castling import castling_with_check
from fuzz.situations.promotion import any_promotion
from fuzz.situations.scenes import any_move, pawn_move
from fuzz.situations.script import Script, black, clear_between, pick_square, some_piece, white
from fuzz.situations.values import KING, PAWN, PROMOTIONS, Line, MoveKind, Side
from fuzz.situations.wings import LONG, SHORT

WING_OF = {MoveKind.SHORT_CASTLING: SHORT, MoveKind.LONG_CASTLING: LONG}


def move_of_kind(rng: Random, kind: MoveKind, gives_check: bool = False) -> Script:
    prey = some_piece(rng, Side.ENEMY) if kind.is_capture else None
    if kind in WING_OF:
        return castling_with_check(rng, WING_OF[kind], Line.FILE) if gives_check else WING_OF[kind].castles()
    if kind == MoveKind.EN_PASSANT:
        return en_passant_with_check(rng) if gives_check else Passing.drawn(rng).script({})
    if kind.piece == KING and gives_check:
        script = discovered_check(rng, KING)
        return script.placing({script.last.target: prey})

    if kind in PROMOTIONS:
        script = any_promotion(rng, kind.is_capture)
    elif kind.piece == PAWN:
        diagonal = rng.choice(FORWARD_DIAGONALS)
        script = pawn_move(rng, {MoveKind.STEP: STEP, MoveKind.DOUBLE_STEP: DOUBLE_STEP}.get(kind, diagonal))
    else:
        script = any_move(rng, kind.piece, prey)
    if not gives_check:
        return script
    last = script.last
    king = pick_square(rng, attacks(white(last.promotion or last.piece), last.target))
    return script.adding(clear_between(last.target, king) | {king: black(KING)})
