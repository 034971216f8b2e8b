"""Each kind of move with each set of rules that it can break at once, which is what priority is about."""

from functools import cache
from itertools import chain, product

import chess

from fuzz.search.situations.family import PIECES, Family, Trait
from oracle.notation import SHORT, Record

_OWN_RULES = {
    "pawn push": [(), (7,)],
    "pawn capture": [(), (5,)],
    "en passant": [(), (5,)],
    "promotion": [(), (5,), (7,), (4,), (4, 5), (4, 7)],
    "short castling": [(), (3,)],
    "long castling": [(), (3,)],
    **{f"{piece} move": [(), (5,), (7,)] for piece in PIECES[1:]},
}


def kind_of_move(board: chess.Board, record: Record) -> str:
    if record.castling:
        return "short castling" if record.castling == SHORT else "long castling"
    if record.piece != chess.PAWN:
        return f"{PIECES[record.piece - 1]} move"
    if chess.BB_SQUARES[record.target] & chess.BB_BACKRANKS:
        return "promotion"
    if (record.source - record.target) % 8 == 0:
        return "pawn push"
    return "en passant" if record.target == board.ep_square else "pawn capture"


def _listed(rules: tuple[int, ...]) -> str:
    return " and ".join(f"rule {rule}" for rule in rules) or "no rule"


_SETS = {
    kind: [_listed(tuple(sorted(sum(parts, ())))) for parts in product(own, [(), (2,)], [(), (6,), (8,)])]
    for kind, own in _OWN_RULES.items()
}
_BREAKS = Family(
    "{} breaks {}",
    _SETS,
    dict.fromkeys(chain(*_SETS.values())),
    possible=lambda kind, set: set in _SETS[kind],
)


@cache
def rule_set_trait(kind: str, rules: tuple[int, ...]) -> Trait:
    return _BREAKS(kind, _listed(rules))
