"""Planted mistakes: slips that a contestant could make, each in one rule of the oracle.

They measure how much a test set or a fuzz campaign would catch. To add one, subclass `Oracle` in the module
of its theme: the class gives the name, the docstring the description, and the decorator the witness.
"""

from oracle.variants.mistakes import castling, castling_rights, check, en_passant, game, marks, pawns, pieces

_MODULES = (pieces, pawns, en_passant, check, castling, castling_rights, marks, game)
MISTAKES = tuple(mistake for module in _MODULES for mistake in module.MISTAKES)
