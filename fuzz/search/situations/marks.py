"""Each kind of move with each set of rules that it can break at once: the marks, and the priority."""

from functools import cache
from itertools import product

import chess

from fuzz.generation.scenes import kinds, kings
from fuzz.generation.scenes.kinds import CAPTURE, CASTLINGS, MOVE, PROMOTIONS, Kind
from fuzz.search.situations.attacks import Attacks
from fuzz.situations.family import Family, Illegal, Legal, Theme, Trait
from oracle.notation import MATE, Record


class Rules(tuple[int, ...]):
    def __str__(self) -> str:
        return " and ".join(f"rule {rule}" for rule in self)


def _rule_sets(kind: Kind) -> list[Rules]:
    special = [(), (3,)] if kind in CASTLINGS else [(), (4,)] if kind in PROMOTIONS else [()]
    sign = [()] if kind in CASTLINGS else [(), (5,) if kind.captures else (7,)]
    choices = product([(), (2,)], special, sign, [(), (6,), (8,)])
    return [Rules(sorted(sum(parts, ()))) for parts in choices if any(parts)]


def _theme(kind: Kind, rules: Rules) -> Theme:
    alone = {
        2: Illegal.KING_IN_CHECK,
        3: Illegal.CASTLING_HISTORY,
        4: Illegal.PROMOTION,
        5: Illegal.CAPTURE_MARK,
        7: Illegal.CAPTURE_MARK,
    }
    return Illegal.PRIORITY if len(rules) > 1 else alone.get(rules[0], Illegal.CHECK_MARK)


_SHORT, _LONG = CASTLINGS
_FOR_EACH_COLOUR = [(PROMOTIONS[0], (4,)), (PROMOTIONS[1], (4,)), (MOVE["bishop"], (6, 7))]
_FOR_ONE_COLOUR = {
    (2,): [PROMOTIONS[1]],
    (5,): [CAPTURE["knight"], CAPTURE["king"], kinds.PAWN_CAPTURE, kinds.EN_PASSANT, PROMOTIONS[1]],
    (6,): [MOVE["queen"], kinds.STEP, kinds.EN_PASSANT, PROMOTIONS[1], _SHORT, _LONG],
    (7,): [MOVE["bishop"], MOVE["king"], kinds.STEP, kinds.DOUBLE_STEP, PROMOTIONS[0]],
    (8,): [MOVE["rook"], kinds.DOUBLE_STEP, kinds.EN_PASSANT],
    # Between them, these put each rule before each later one.
    (2, 3): [_LONG],
    (2, 8): [_SHORT],
    (2, 4, 5, 8): [PROMOTIONS[1]],
    (2, 6, 7): [MOVE["queen"]],
    (3, 6): [_LONG],
    (3, 8): [_SHORT],
    (4, 5): [PROMOTIONS[1]],
    (4, 7, 8): [PROMOTIONS[0]],
    (5, 6): [CAPTURE["bishop"]],
    (5, 8): [CAPTURE["knight"]],
    (7, 8): [MOVE["knight"]],
}
_SETS = {kind: _rule_sets(kind) for kind in kinds.KINDS}
BREAKS = Family(
    _theme,
    "{} breaks {}",
    _SETS,
    sorted(set().union(*_SETS.values())),
    sentence="Each message is due for each kind of move, alone and with other faults.",
    is_general=True,
    possible=lambda kind, rules: rules in _SETS[kind],
    each=_FOR_EACH_COLOUR,
    once=lambda kind, rules: kind in _FOR_ONE_COLOUR.get(rules, ()),
    scene=kinds.breaking,
)
UNMARKED = Family(
    Illegal.CHECK_MARK,
    "{} is not marked",
    ["discovered check", "double check", "mate"],
    sentence="A discovered check, a double check and a mate must be marked too.",
    once=["discovered check", "mate"],
    scene=lambda rng, check: (
        kings.mates(rng) if check == "mate" else kings.discovers(rng, double=check == "double check")
    ),
)
FALSE_MATE = Family(
    Illegal.CHECK_MARK,
    "{} gives no check and is marked with X",
    kinds.KINDS,
    sentence="X may not be written after a move that gives no check.",
    once=[_SHORT, _LONG, PROMOTIONS[1]],
    scene=kinds.of_kind,
)
_MATE = Family(
    Legal.MATES,
    "mate is marked with {}",
    "X+",
    sentence="The move mates, and may be marked with either X or +.",
    once=True,
    scene=lambda rng, mark: kings.mates(rng),
)
_CHECK_AS_MATE = Family(
    lambda kind: {_SHORT: Legal.SHORT_CASTLING, _LONG: Legal.LONG_CASTLING}.get(kind, Legal.MATES),
    "{} gives check and is marked with X",
    kinds.KINDS,
    sentence="The move gives a check that is marked with X.",
    once=[MOVE["queen"]],
    scene=lambda rng, kind: kinds.of_kind(rng, kind, checks=True),
)
GAME_ENDS = [_MATE, _CHECK_AS_MATE]
"""No move follows these in a test."""


@cache
def rule_set_trait(kind: Kind, rules: tuple[int, ...]) -> Trait:
    return BREAKS(kind, Rules(rules))


def check_mark_traits(record: Record, kind: Kind, move: chess.Move, after: Attacks) -> list[Trait]:
    """Of a move that gives check, and has nothing wrong with it but perhaps no mark."""
    if record.mark:
        return [_MATE(record.mark)] if after.mate else [_CHECK_AS_MATE(kind)] if record.mark == MATE else []
    if after.mate or len(after.checks) == 2:
        return [UNMARKED("mate" if after.mate else "double check")]
    return [] if record.castling or after.checks[0][0] == move.to_square else [UNMARKED("discovered check")]
