"""One move in the statement's exact notation, read without a board."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Final

from .errors import UnreadableInput
from .geometry import NOWHERE, SQUARES
from .pieces import KING, Kind

# Real games use a few thousand words. The bound keeps a long campaign's memory flat.
_MOST_KNOWN: Final = 2**16
_KINDS: Final = {kind.value: kind for kind in Kind}
_RECORD: Final = re.compile(r"(?:(0-0-0|0-0)|(Кр|[КСЛФ]|)([a-h][1-8])([-:])([a-h][1-8])(Кр|[КСЛФ])?)([+X])?")


class Refusal(Enum):
    NOT_EXACT = "not a move in exact notation"


@dataclass(slots=True, unsafe_hash=True)
class Record:
    """What a written move claims. `castling` is `0-0`, `0-0-0` or None; with it, the squares are NOWHERE.

    Games share their records, so nothing may change one. Freezing the class would cost 3% of the speed.
    """

    text: str
    castling: str | None
    kind: Kind
    source: int
    target: int
    promotion: Kind | None
    says_capture: bool
    says_check: bool

    def __str__(self) -> str:
        return self.text


class _KnownRecords(dict[str, Record]):
    """This dict parses each word once. `lru_cache` in its place would cost the referee 3% of its speed."""

    def __missing__(self, word: str) -> Record:
        parts = _RECORD.fullmatch(word)
        if parts is None:
            raise UnreadableInput(Refusal.NOT_EXACT, word=word)
        if len(self) == _MOST_KNOWN:
            self.clear()
        castling, letter, source, sign, target, promotion, mark = parts.groups()
        squares = SQUARES.get(source, NOWHERE), SQUARES.get(target, NOWHERE)
        kind, promoted = _KINDS.get(letter, KING), _KINDS.get(promotion)
        record = self[word] = Record(word, castling, kind, *squares, promoted, sign == ":", bool(mark))
        return record


read_record: Final[Callable[[str], Record]] = _KnownRecords().__getitem__
"""This function returns a word's record, or raises UnreadableInput."""
