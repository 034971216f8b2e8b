"""One move in the statement's exact notation, read without a board."""

import re
from collections.abc import Callable
from typing import Final

from .errors import UnreadableInput
from .geometry import ATTACKERS, BETWEEN, PUSHER, SQUARES, Line
from .pieces import KING, Kind, Piece

SHORT_CASTLING: Final = "0-0"
LONG_CASTLING: Final = "0-0-0"

_KINDS: Final = {kind.value: kind for kind in Kind}
_RECORD: Final = re.compile(r"(?:(0-0-0|0-0)|(Кр|[КСЛФ]|)([a-h][1-8])([-:])([a-h][1-8])(Кр|[КСЛФ])?)([+X])?")


class Record:
    """What a written move claims. The squares of castling depend on the colour, so here they mean nothing.

    Games share their records, so nothing may change one. A frozen dataclass is three times as slow to build.
    """

    __slots__ = (
        "attackers",
        "between",
        "castling",
        "kind",
        "promotion",
        "pusher",
        "says_capture",
        "says_check",
        "source",
        "target",
        "text",
    )

    def __init__(self, text: str) -> None:
        parts = _RECORD.fullmatch(text)
        if parts is None:
            raise UnreadableInput("not a move in exact notation", word=text)
        castling, letter, source, sign, target, promotion, mark = parts.groups("")
        self.text: Final[str] = text
        self.castling: Final[str | None] = castling or None
        self.kind: Final[Kind] = KING if castling else _KINDS[letter]
        self.source: Final[int] = SQUARES[source or "a1"]
        self.target: Final[int] = SQUARES[target or "a1"]
        self.promotion: Final[Kind | None] = _KINDS[promotion] if promotion else None
        self.says_capture: Final[bool] = sign == ":"
        self.says_check: Final[bool] = mark != ""
        # The geometry of the two squares, looked up once for each distinct record.
        self.pusher: Final[Piece | None] = PUSHER[self.target][self.source]
        self.attackers: Final[frozenset[Piece]] = ATTACKERS[self.target][self.source]
        self.between: Final[Line | None] = BETWEEN[self.source][self.target] or None

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Record({self.text!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[type["Record"], tuple[str]]:
        return Record, (self.text,)


class _Known(dict[str, Record]):
    def __missing__(self, word: str) -> Record:
        # The bound keeps a long campaign's memory flat.
        if len(self) == 2**16:
            self.clear()
        record = self[word] = Record(word)
        return record


read_record: Final[Callable[[str], Record]] = _Known().__getitem__
"""A word's record, parsed once. Raises UnreadableInput."""
