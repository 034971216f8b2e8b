"""One game of a file, read without a board."""

import re
from dataclasses import dataclass, field

from vasyuki.convert.remarks import Refusal
from vasyuki.convert.tokens import Token
from vasyuki.convert.written_move import read_move
from vasyuki.referee.errors import UnreadableInput

_TAG = re.compile(r'\[ *(\w+)\s*["“](.*)["”]\s*\]', re.DOTALL)
_ORDINARY_CHESS = {"", "?", "regular", "standard", "chess", "classical", "normal", "illegal", "from position"}
# The two move counters are left out: they change nothing on the board.
_INITIAL_POSITION = ["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", "w", "KQkq", "-"]


@dataclass(slots=True)
class WrittenGame:
    """A game as its file has it. `fault` is the first flaw that shows without a board."""

    line: int
    tags: set[str] = field(default_factory=set)
    words: list[Token] = field(default_factory=list)
    """The moves of the main line, up to the fault."""
    result: str = ""
    fault: UnreadableInput | None = None
    skipped: list[UnreadableInput] = field(default_factory=list)
    quoted: list[tuple[Token, UnreadableInput]] = field(default_factory=list)
    """Moves that were skipped after the last number, each with the fault if it can be played next."""

    @property
    def is_pgn(self) -> bool:
        """Whether it has a mark that people do not type by hand."""
        return bool(self.tags) or self.result == "*"

    @property
    def in_contest_notation(self) -> bool:
        """Whether every move has both squares and no English letter."""
        return all(move.in_contest_notation for word in self.words if (move := read_move(word.text)))

    def refuse(self, fault: UnreadableInput) -> None:
        self.fault = self.fault or fault

    def add_tag(self, tag: Token) -> None:
        name, value = _TAG.findall(tag.text)[0]
        name, value = name.lower(), value.strip()
        if name == "setup" and value != "1":
            return
        self.tags.add(name)
        if name == "variant" and value.lower() not in _ORDINARY_CHESS:
            # It outranks the FEN tag, which a variant's game often has before it.
            self.fault = tag.remark(Refusal.VARIANT)
        elif name == "fen" and value and value.split()[:4] != _INITIAL_POSITION:
            self.refuse(tag.remark(Refusal.SET_UP))
