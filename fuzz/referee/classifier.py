"""Situations: each condition of each rule, failing alone in each way, with its legal twins.

They describe chess and the statement, never a known bug. To add one, put a `Family` in the module of its
rule, give it a scene, and have that rule's `..._traits` function name it.
"""

import chess

from fuzz.generation.directions import PIECES
from fuzz.generation.scenes import kinds
from fuzz.referee.records import LegalGame
from fuzz.search.situations import kings, marks
from fuzz.search.situations.attacks import attacks_after, no_attacks
from fuzz.search.situations.castling_traits import Castling, after_castling_traits
from fuzz.search.situations.impossible import impossible_traits
from fuzz.search.situations.length import length_traits
from fuzz.search.situations.movement import movement_traits
from fuzz.search.situations.special_moves import en_passant_traits, promotion_traits
from fuzz.situations.family import FAMILIES, Need, Situation, Trait
from oracle import Oracle
from oracle.game import Game
from oracle.notation import MATE, Record

SITUATIONS = [trait[colour] for family in FAMILIES for trait in family.members for colour in chess.COLORS]

STAGEABLE = [situation for situation in SITUATIONS if situation.family.scene]

REQUIRED = [
    each
    for each in SITUATIONS
    if each.need == Need.EACH_COLOUR or (each.need == Need.ONE_COLOUR and each.colour)
]
"""What a test set should hold. Where either colour will do, White's stands for both."""


class Classifier:
    """Names the situations of records in one position."""

    def __init__(self, game: LegalGame) -> None:
        self._game = game
        self._checkers = game.board.checkers_mask()
        self._legal, self._violation = length_traits(game)
        self._castlings: dict[kinds.Kind, list[Trait]] = {}

    def situations(self, record: Record, rules: tuple[int, ...]) -> list[Situation]:
        """The most particular first. `rules` are all that the record breaks."""
        colour = self._game.board.turn
        return [trait[colour] for trait in self._traits(record, rules)]

    def _traits(self, record: Record, rules: tuple[int, ...]) -> list[Trait]:
        board = self._game.board
        if rules == (1,):
            return impossible_traits(self._game, record, bool(self._checkers)) + self._violation
        kind = kinds.kind_of(
            record, bool(board.occupied >> record.target & 1), record.target == board.ep_square
        )
        # With a wrong mark as well, a judge that missed the point would still find fault with the move.
        traits = self._of_move(record, kind, rules) if not rules or rules[-1] <= 4 or rules == (6,) else []
        if rules == (6,):
            traits = [trait for trait in traits if trait[0].family is marks.UNMARKED]
        elif rules == (8,) and record.mark == MATE:
            traits.append(marks.FALSE_MATE(kind))
        if not rules:
            return traits + self._legal
        return [*traits, marks.rule_set_trait(kind, rules), *self._violation]

    def _of_move(self, record: Record, kind: kinds.Kind, rules: tuple[int, ...]) -> list[Trait]:
        board, checkers = self._game.board, self._checkers
        move, piece = record.move(board.turn), PIECES[record.piece - 1]
        if record.castling:
            if kind not in self._castlings:
                self._castlings[kind] = Castling(self._game, kinds.CASTLINGS[kind]).traits()
            if not board.is_legal(move):
                return self._castlings[kind]
        # Most legal moves attack no king, and need not be played to see that.
        after = attacks_after(board, move) if rules or record.mark else no_attacks(board, move)
        if record.castling:
            traits = self._castlings[kind].copy()
        elif kind == kinds.EN_PASSANT:
            traits = en_passant_traits(board, move, after, checkers)
        elif kind in kinds.PROMOTIONS:
            traits = promotion_traits(board, move, after, checkers)
        elif after.threats:
            return kings.exposure_traits(board, move, piece, after, checkers)
        else:
            traits = kings.check_traits(board, move, after) if after.checks else []
            traits += kings.safety_traits(board, move, piece, after, checkers)
            traits += movement_traits(board, move, piece) + after_castling_traits(
                self._game, move, bool(after.checks)
            )
        if after.checks and not after.threats and (record.promotion or kind == kinds.EN_PASSANT):
            traits += kings.check_traits(board, move, after)[:1]
        is_sound = after.checks and not after.threats and (record.promotion or kind not in kinds.PROMOTIONS)
        return marks.check_mark_traits(record, kind, move, after) + traits if is_sound else traits


def situations_of(game: LegalGame, record: Record) -> list[Situation]:
    """Of one record, played next in the game."""
    return Classifier(game).situations(record, Oracle().broken_rules(game.board, record))


def situations_in(game: Game) -> set[Situation]:
    """Of every move up to the deciding one, since a test checks them all."""
    start = LegalGame()
    found: set[Situation] = set()
    for record in game:
        rules = Oracle().broken_rules(start.board, record)
        found.update(Classifier(start).situations(record, rules))
        if rules:
            break
        start.play(record)
    return found
