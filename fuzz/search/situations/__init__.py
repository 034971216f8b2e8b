"""Names for what makes a move interesting. They describe chess and the statement, never a known bug."""

import chess

from fuzz.generation.legal_game import LegalGame
from fuzz.search.situations import kings
from fuzz.search.situations.attacks import attacks_after
from fuzz.search.situations.castling import castling_traits
from fuzz.search.situations.family import FAMILIES, PIECES, Situation, Trait
from fuzz.search.situations.history import HISTORY, circumstances
from fuzz.search.situations.impossible import impossible_traits
from fuzz.search.situations.movement import movement_traits
from fuzz.search.situations.pawns import en_passant_traits, promotion_traits
from fuzz.search.situations.rule_sets import kind_of_move, rule_set_trait
from oracle import Oracle
from oracle.notation import Record

SITUATIONS = [trait[colour] for family in FAMILIES for trait in family.members for colour in chess.COLORS]


class Classifier:
    """Names the situations of records in one position."""

    def __init__(self, game: LegalGame) -> None:
        self._game = game
        self._checkers = game.board.checkers_mask()
        when = circumstances(game.board, game.records)
        self._legal = [HISTORY("legal move", each) for each in when]
        self._violation = [HISTORY("violation", each) for each in when]

    def situations(self, record: Record, rules: tuple[int, ...]) -> list[Situation]:
        """`rules` are all that the record breaks."""
        colour = self._game.board.turn
        return [trait[colour] for trait in self._traits(record, rules)]

    def _traits(self, record: Record, rules: tuple[int, ...]) -> list[Trait]:
        board = self._game.board
        if rules == (1,):
            return impossible_traits(board, record, bool(self._checkers))
        kind = kind_of_move(board, record)
        traits = [rule_set_trait(kind, rules)]
        if rules == (8,):
            traits.append(kings.false_mark_trait(record.mark))
        # With a wrong mark as well, a judge that missed the point would still find fault with the move.
        if not rules or rules[-1] <= 4:
            traits += self._violation if rules else self._legal
            traits += castling_traits(self._game, record) if record.castling else self._of_move(record, kind)
        elif rules == (6,) and not record.castling:
            move = chess.Move(record.source, record.target, record.promotion)
            traits.append(kings.mark_trait(move, "", attacks_after(board, move)))
        return traits

    def _of_move(self, record: Record, kind: str) -> list[Trait]:
        board, checkers = self._game.board, self._checkers
        move = chess.Move(record.source, record.target, record.promotion)
        piece = PIECES[record.piece - 1]
        after = attacks_after(board, move)
        if kind == "en passant":
            return en_passant_traits(board, move, after, checkers)
        if kind == "promotion":
            return promotion_traits(board, move, after, checkers)
        if after.threats:
            return kings.exposure_traits(board, move, piece, after, checkers)
        traits = movement_traits(board, move, piece) + kings.safety_traits(
            board, move, piece, after, checkers
        )
        if after.checks:
            traits += [
                *kings.check_traits(board, move, after),
                kings.mark_trait(move, record.mark, after),
            ]
        return traits


def situations_of(game: LegalGame, record: Record) -> list[Situation]:
    """Of one record, played next in the game."""
    return Classifier(game).situations(record, tuple(Oracle().broken_rules(game.board, record)))
