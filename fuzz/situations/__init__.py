"""Names for what makes a move interesting. They describe chess and the statement, never a known bug."""

from functools import cache

import chess

from fuzz.situations import kings
from fuzz.situations.castling import castling_traits
from fuzz.situations.family import PIECES, TRAITS
from fuzz.situations.history import HISTORY, circumstances
from fuzz.situations.impossible import impossible_traits
from fuzz.situations.movement import movement_traits
from fuzz.situations.outcome import outcome_of
from fuzz.situations.pawns import en_passant_traits, promotion_traits
from fuzz.situations.rule_sets import kind_of_move, rule_set_trait
from fuzz.trail import Trail
from oracle.notation import Record


@cache
def situation(colour: chess.Color, trait: str) -> str:
    return f"{chess.COLOR_NAMES[colour]}: {trait}"


SITUATIONS = tuple(situation(colour, trait) for trait in TRAITS for colour in chess.COLORS)


class Observer:
    """Names the traits of records in one position."""

    def __init__(self, trail: Trail) -> None:
        self._trail = trail
        self._checkers = trail.board.checkers_mask()
        when = circumstances(trail.board, trail.words)
        self._legal = [HISTORY("legal move", each) for each in when]
        self._violation = [HISTORY("violation", each) for each in when]

    def traits(self, record: Record, rules: tuple[int, ...]) -> list[str]:
        """`rules` are all that the record breaks."""
        board = self._trail.board
        if rules == (1,):
            return impossible_traits(board, record, bool(self._checkers))
        kind = kind_of_move(board, record)
        traits = [rule_set_trait(kind, rules)]
        if rules == (8,):
            traits.append(kings.false_mark_trait(record.mark))
        # With a wrong mark as well, a judge that missed the point would still find fault with the move.
        if not rules or rules[-1] <= 4:
            traits += self._violation if rules else self._legal
            traits += castling_traits(self._trail, record) if record.castling else self._deeds(record, kind)
        elif rules == (6,) and not record.castling:
            move = chess.Move(record.source, record.target, record.promotion)
            traits.append(kings.mark_trait(move, "", outcome_of(board, move)))
        return traits

    def _deeds(self, record: Record, kind: str) -> list[str]:
        board, checkers = self._trail.board, self._checkers
        move = chess.Move(record.source, record.target, record.promotion)
        piece = PIECES[record.piece - 1]
        outcome = outcome_of(board, move)
        if kind == "en passant":
            return en_passant_traits(board, move, outcome, checkers)
        if kind == "promotion":
            return promotion_traits(board, move, outcome, checkers)
        if outcome.threats:
            return kings.exposure_traits(board, move, piece, outcome, checkers)
        traits = movement_traits(board, move, piece) + kings.safety_traits(
            board, move, piece, outcome, checkers
        )
        if outcome.checks:
            traits += [
                *kings.check_traits(board, move, outcome),
                kings.mark_trait(move, record.mark, outcome),
            ]
        return traits
