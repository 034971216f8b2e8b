"""Message 1 for a pawn: its shapes, its double step, and all that only looks like en passant."""

from itertools import product

import chess

from fuzz.generation.directions import EAST, PIECES, SOUTH, WEST, PawnOffset
from fuzz.generation.scenes import kinds, moves, pawns
from fuzz.generation.scenes.script import some
from fuzz.referee.records import LegalGame
from fuzz.search.situations.movement import PAWN_MOVES, pawn_offset
from fuzz.situations.family import SIDES, Family, Illegal, Trait, piece_on, rank_of, whose
from oracle.notation import Record

_SIGNS = ["dash", "colon"]
_NOTHING, _ENEMY = "nothing", "an enemy piece"
_STRAYS = [
    PawnOffset(*each) for each in product(range(-2, 3), range(-2, 4)) if any(each) and each not in PAWN_MOVES
]

_SHAPE = Family(
    Illegal.PAWN_MOVE,
    "pawn goes {} onto {}",
    _STRAYS,
    [_NOTHING, _ENEMY],
    sentence="A pawn does not move in this way.",
    possible=lambda offset, onto: (offset, onto) != (SOUTH, _NOTHING),
    each=[
        ((0, 3), _NOTHING),
        ((1, -1), _ENEMY),
        ((-1, 2), _ENEMY),
        ((1, 2), _NOTHING),
        ((-1, 2), _NOTHING),
        ((2, 1), _ENEMY),
    ],
    once=[((0, -2), _NOTHING), ((-1, 0), _ENEMY), ((-2, 1), _ENEMY)],
    scene=pawns.strays,
)
_BACK = Family(
    Illegal.PAWN_MOVE,
    "pawn steps back from its rank {}",
    range(2, 8),
    sentence="A pawn does not move backward.",
    each=[2, 5],
    scene=lambda rng, rank: moves.go_by(rng, "pawn", SOUTH, None, chess.BB_RANKS[rank - 1]),
)
_BLOCKED = Family(
    Illegal.PAWN_MOVE,
    "pawn goes {} onto an {} piece, with a {}",
    PAWN_MOVES[:2],
    SIDES,
    _SIGNS,
    sentence="A pawn moves straight ahead only onto an empty square.",
    each=[((0, 1), "enemy", "dash"), ((0, 1), "enemy", "colon"), ((0, 2), "enemy", "dash")],
    once=[((0, 1), "own", "dash")],
    scene=lambda rng, offset, side, sign: pawns.strays(rng, offset, f"an {side} piece"),
)
_JUMPS = Family(
    Illegal.PAWN_MOVE,
    "pawn's double step jumps an {} piece",
    SIDES,
    sentence="A pawn's double step may not jump over a piece.",
    each=True,
    scene=pawns.jumps,
)
_LATE_DOUBLE_STEP = Family(
    Illegal.PAWN_MOVE,
    "pawn makes a double step from its rank {}, reached by {}",
    [3, 4, 5, 6],
    ["steps", "captures"],
    sentence="A pawn may go two squares only on its first move.",
    possible=lambda rank, arrival: arrival == "steps" or rank < 5,
    each=[(3, "steps")],
    once=[(3, "captures"), (4, "steps")],
    scene=pawns.late_double_step,
)
_NOTHING_TO_TAKE = Family(
    Illegal.PAWN_MOVE,
    "pawn goes {} with nothing to take, with a {}",
    PAWN_MOVES[2:],
    _SIGNS,
    sentence="A pawn moves diagonally only to capture.",
    each=[((1, 1), "dash"), ((-1, 1), "colon")],
    scene=lambda rng, offset, sign: moves.go_by(rng, "pawn", offset),
)

# The look-alikes of en passant are written with a colon, as a player who believed in them would.
_LAPSED = Family(
    Illegal.EN_PASSANT,
    "en passant too late, after a {} by each side",
    kinds.KINDS,
    sentence="En passant is allowed only at once.",
    possible=lambda kind: kind != kinds.EN_PASSANT,
    each=[kinds.MOVE["knight"], *kinds.CASTLINGS],
    once=[
        kinds.STEP,
        kinds.DOUBLE_STEP,
        kinds.CAPTURE["knight"],
        kinds.MOVE["king"],
        kinds.PROMOTIONS[1],
    ],
    scene=kinds.en_passant_after,
)
_LONG_LAPSED = Family(
    Illegal.EN_PASSANT,
    "en passant too late, after various moves",
    sentence="The right to take en passant does not come back later.",
)
_ARRIVALS = ["one square down", "two squares down", "from another file"]
_NEWCOMER = Family(
    Illegal.EN_PASSANT,
    "en passant on a {} that has just come {}",
    PIECES[:5],
    _ARRIVALS,
    sentence="Only a pawn that has just gone two squares can be taken en passant.",
    possible=lambda piece, arrival: (
        arrival == _ARRIVALS[2] or piece in ("rook", "queen") or (piece, arrival) == ("pawn", _ARRIVALS[0])
    ),
    each=[("pawn", _ARRIVALS[0])],
    once=[("pawn", _ARRIVALS[2]), ("queen", _ARRIVALS[1])],
    scene=pawns.beside_newcomer,
)
_JUST_STEPPED = Family(
    Illegal.EN_PASSANT,
    "en passant on a pawn that has just stepped to rank {}",
    [3, 4, 6],
    sentence="A pawn that has gone one square cannot be taken en passant.",
    once=[4, 6],
    scene=pawns.beside_stepping_pawn,
)
_OTHER_FILE = Family(
    Illegal.EN_PASSANT,
    "en passant on a pawn, just after a double step further {}",
    [EAST, WEST],
    sentence="En passant takes the pawn that has just made a double step, and no other.",
    each=[EAST],
    once=True,
    scene=pawns.beside_other_pawn,
)
_OTHER_RANK = Family(
    Illegal.EN_PASSANT,
    "en passant on the right file, but onto rank {}",
    [3, 4, 7],
    sentence="En passant goes only onto the square that the pawn has skipped.",
    each=[4, 7],
    scene=lambda rng, rank: pawns.after_double_step(rng, "pawn", rng.choice(PAWN_MOVES[2:]), rank),
)
_FROM_AFAR = Family(
    Illegal.EN_PASSANT,
    "pawn goes {} onto the square that a pawn has just skipped",
    _STRAYS,
    sentence="En passant is made only by a pawn that attacks the skipped square.",
    possible=lambda offset: offset.east and offset.north > -2,
    once=[(2, 1)],
    scene=lambda rng, offset: pawns.after_double_step(rng, "pawn", offset),
)
_BESIDE = Family(
    Illegal.EN_PASSANT,
    "en passant on an {} {} that stands on rank {}",
    SIDES,
    ["pawn", "piece"],
    range(2, 8),
    sentence="A neighbour that has not just made a double step cannot be taken en passant.",
    scene=lambda rng, side, piece, rank: (
        script := moves.go_by(rng, "pawn", rng.choice(PAWN_MOVES[2:]), None, chess.BB_RANKS[rank - 1])
    ).placing({script.last.target - 8: some(rng, side)}),
)


def pawn_traits(game: LegalGame, record: Record) -> list[Trait]:
    board, source, target = game.board, record.source, record.target
    offset, sign = pawn_offset(board, source, target), _SIGNS[record.capture]
    taken, passed = board.occupied >> target & 1, chess.between(source, target) & board.occupied
    rank = rank_of(board, source)
    if offset in PAWN_MOVES[2:]:
        traits = _like_en_passant(game, record) if record.capture else []
        is_plain = board.color_at(source + offset.east) != (not board.turn) and board.ep_square is None
        return [_NOTHING_TO_TAKE(offset, sign), *traits] if is_plain or not traits else traits
    if offset == (0, 2) and rank != 2:
        return [] if taken or passed else _late_double_step(game, source, rank)
    if offset in PAWN_MOVES and not passed:
        return [_BLOCKED(offset, whose(board, target), sign)]
    if offset == (0, 2):
        return [] if taken else [_JUMPS(whose(board, chess.msb(passed)))]
    if offset not in _STRAYS or passed or board.occupied_co[board.turn] >> target & 1:
        return []
    if target == board.ep_square and offset.east:
        return [_FROM_AFAR(offset)] if record.capture else []
    if offset == SOUTH and not taken:
        return [] if record.capture else [_BACK(rank)]
    is_natural = bool(taken) == record.capture and (offset.north < 2 or rank == 2)
    return [_SHAPE(offset, _ENEMY if taken else _NOTHING)] if is_natural else []


def _late_double_step(game: LegalGame, square: chess.Square, rank: int) -> list[Trait]:
    captures = []
    for record in reversed(game.records):
        if record.target == square and record.piece == chess.PAWN and rank_of(game.board, square) > 2:
            square = record.source
            captures.append(record.capture)
    return [_LATE_DOUBLE_STEP(rank, "captures" if all(captures) and rank < 5 else "steps")]


def _like_en_passant(game: LegalGame, record: Record) -> list[Trait]:
    board, records = game.board, game.records
    beside, rank = record.source & 56 | record.target & 7, rank_of(board, record.source)
    skipped = board.ep_square
    if skipped is not None and skipped & 7 == record.target & 7 and rank in (2, 3, 6):
        return [_OTHER_RANK(rank + 1)]
    if not board.occupied >> beside & 1:
        return []
    piece = piece_on(board, beside)
    traits = []
    if (
        rank in (3, 4, 6)
        and piece == "pawn"
        and records
        and board.peek().to_square == beside
        and not records[-1].capture
    ):
        traits.append(_JUST_STEPPED(rank))
    if rank == 5 and whose(board, beside) == "enemy":
        ago, arrival = next(
            each for each in enumerate(reversed(board.move_stack)) if each[1].to_square == beside
        )
        down = {8: _ARRIVALS[0], 16: _ARRIVALS[1]}.get(
            (arrival.from_square - beside) * (1 if board.turn else -1)
        )
        if ago == 0 and piece != "king" and (down or (arrival.from_square - beside) % 8):
            traits.append(_NEWCOMER(piece, down or _ARRIVALS[2]))
        elif piece == "pawn" and down == _ARRIVALS[1]:
            since = {kinds.kind_of(each, each.capture) for each in records[-ago:]}
            traits.append(_LAPSED(*since) if len(since) == 1 and ago == 2 else _LONG_LAPSED())
        if piece == "pawn" and skipped is not None:
            traits.append(_OTHER_FILE(EAST if skipped & 7 > beside & 7 else WEST))
    return [*traits, _BESIDE(whose(board, beside), "pawn" if piece == "pawn" else "piece", rank)]
