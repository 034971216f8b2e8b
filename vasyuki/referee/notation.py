"""One move in the statement's exact notation, read without a board."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from .errors import UnreadableInput
from .geometry import ATTACKERS, BETWEEN, NOWHERE, PUSHERS, SQUARES, Line
from .pieces import EMPTY, KINDS, KING

SHORT_CASTLING: Final = "0-0"
LONG_CASTLING: Final = "0-0-0"

_MOVE: Final = re.compile(r"(Кр|[КСЛФ]|)([a-h][1-8])([-:])([a-h][1-8])(Кр|[КСЛФ])?([+X])?")
_CASTLING: Final = re.compile(r"(0-0-0|0-0)([+X])?")


@dataclass(frozen=True, slots=True)
class Record:
    """What a written move claims. Castling has no squares, since they depend on the colour."""

    text: str
    kind: int
    says_check: bool
    says_capture: bool = False
    castling: str = ""
    promotion: int = EMPTY
    source: int = NOWHERE
    target: int = NOWHERE
    # The geometry of the two squares, looked up once for each distinct record.
    attackers: int = EMPTY
    pushers: int = EMPTY
    between: Line = ()

    def __str__(self) -> str:
        return self.text


# Games share most of their records; the bound keeps a long campaign's memory flat.
@lru_cache(maxsize=2**16)
def read_record(word: str) -> Record:
    if move := _MOVE.fullmatch(word):
        letter, source_name, sign, target_name, promotion, mark = move.groups()
        source, target = SQUARES[source_name], SQUARES[target_name]
        return Record(
            text=word,
            kind=KINDS[letter],
            says_check=mark is not None,
            says_capture=sign == ":",
            promotion=KINDS[promotion] if promotion else EMPTY,
            source=source,
            target=target,
            attackers=ATTACKERS[target][source],
            pushers=PUSHERS[target][source],
            between=BETWEEN[source][target],
        )
    if castling := _CASTLING.fullmatch(word):
        return Record(text=word, kind=KING, says_check=castling[2] is not None, castling=castling[1])
    raise UnreadableInput("not a move in exact notation", word=word)
