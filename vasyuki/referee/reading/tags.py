"""What a game's PGN tags say of it."""

import re
from typing import Final

from .refusals import Refusal
from .tokens import Token

_TAG: Final = re.compile(r'\[ *(\w+)\s*["“](.*?)["”]?\s*\]', re.DOTALL)
_ORDINARY_CHESS: Final = re.compile(r"(?i)\??|regular|standard|chess|classical|normal|illegal|from position")
# The two move counters are left out: they change nothing on the board.
_INITIAL_POSITION: Final = ["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", "w", "KQkq", "-"]


def read_tags(tags: list[Token]) -> dict[str, str]:
    """Return the tags' values by lower-case name. Raise UnreadableInput for a variant or a set-up game."""
    values = dict(map(_name_and_value, tags))
    # A variant outranks the FEN tag, which its game often has before it.
    for tag in tags:
        name, value = _name_and_value(tag)
        if name == "variant" and not _ORDINARY_CHESS.fullmatch(value):
            raise tag.error(Refusal.VARIANT)
    for tag in tags:
        name, value = _name_and_value(tag)
        if name == "fen" and value and value.split()[:4] != _INITIAL_POSITION:
            raise tag.error(Refusal.SET_UP)
        if name == "setup" and value == "1" and "fen" not in values:
            raise tag.error(Refusal.SET_UP)
    return values


def _name_and_value(tag: Token) -> tuple[str, str]:
    name, value = _TAG.findall(tag.text)[0]
    return name.lower(), value.strip()
