"""Planted mistakes: slips that a contestant could make, each in one rule of the oracle.

They measure how much a test set or a fuzz campaign would catch. To add one, subclass `Oracle` in the module
of its theme: the class gives the name, the docstring the description, and the decorator the witness.
"""

from oracle.mistakes import (
    castling,
    castling_rights,
    check,
    en_passant,
    game,
    marks,
    output,
    pawns,
    pieces,
    priority,
    promotion,
)
from oracle.variant import Variant

MISTAKES: tuple[Variant, ...] = (
    *pieces.THEME,
    *pawns.THEME,
    *promotion.THEME,
    *en_passant.THEME,
    *check.THEME,
    *castling.THEME,
    *castling_rights.THEME,
    *marks.THEME,
    *priority.THEME,
    *game.THEME,
    *output.THEME,
)
