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
    """The values, by their names in small letters. Raises UnreadableInput for a variant or a set-up game."""
    named = [(tag, *_TAG.findall(tag.text)[0]) for tag in tags]
    values = {name.lower(): value.strip() for _, name, value in named}
    # A variant outranks the FEN tag, which its game often has before it.
    for tag, name, value in named:
        if name.lower() == "variant" and not _ORDINARY_CHESS.fullmatch(value.strip()):
            raise tag.error(Refusal.VARIANT)
    for tag, name, value in named:
        if name.lower() == "fen" and value.split()[:4] not in ([], _INITIAL_POSITION):
            raise tag.error(Refusal.SET_UP)
        if name.lower() == "setup" and value.strip() == "1" and "fen" not in values:
            raise tag.error(Refusal.SET_UP)
    return values
