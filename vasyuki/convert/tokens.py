"""The tokens of PGN and of typed games. Every visible character lands in one, so none goes unseen."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from vasyuki.convert.written_move import ANY_PIECE, EVALUATION
from vasyuki.referee.errors import UnreadableInput
from vasyuki.referee.reading.spelling import CAPTURE, CASTLING, DASHES, END_OF_FILE, FILE, RESULT, SMALL_FILE


class Kind(StrEnum):
    """The values name the groups of TOKEN."""

    TAG = auto()
    BROKEN_TAG = auto()
    COMMENT = auto()
    OPEN_COMMENT = auto()
    LINE_COMMENT = auto()
    OPEN = auto()
    CLOSE = auto()
    RESULT = auto()
    NUMBER = auto()
    ANNOTATION = auto()
    WORD = auto()


class Token(NamedTuple):
    text: str
    line: int

    def remark(self, reason: Enum, **fields: object) -> UnreadableInput:
        return UnreadableInput(reason, self.line, self.text.strip(), **fields)


# Files that were joined keep the byte order mark and the Ctrl-Z of each part.
_SPACES = "\t\xa0\u2009\u202f\u200b\ufeff" + END_OF_FILE
_PLAIN = dict.fromkeys(DASHES, "-") | dict.fromkeys(_SPACES, " ") | {"…": "..."}
_BLOCK_SIZE = 2**16

TAG_START = r"\[[ ]*+\w++\s*+[\"“]"
_TAG_LINE = re.compile(TAG_START)
_END = r"(?![^\s{}()\[\];$*,])"
# Dots that stand for the other side's move are no part of a word.
_REST_OF_WORD = r"(?:[^\s{}()\[\];$*,.]++|\.(?!\.))"
_RESULT = rf"\*|{RESULT}\.?{_END}"
# No comment runs on into the tags of the next game, so a lost brace costs one game only.
_COMMENT_TEXT = rf"(?:[^{{}}\n]++|\n(?!{TAG_START}))*+"
_SPACED_MOVE = rf"""
    {ANY_PIECE}?{FILE}[1-8] \s*+ (?:-|{CAPTURE}) \s*+ {FILE}[1-8] | {CASTLING}
    | (?:{ANY_PIECE}{SMALL_FILE}?[1-8]?|{SMALL_FILE}) [ ]*+ {CAPTURE} [ ]*+ {SMALL_FILE}(?:[1-8]|(?!\w))"""

# Every repeat is possessive, bounded or consumed by a later branch, which keeps the time linear.
# PGN allows a tag 255 characters, and no real file nests more than 8 comments in one.
TOKEN = re.compile(
    rf"""
    [\s,]*+
    (?: (?P<result>{_RESULT})
      | (?P<number>(?!0000|0[ ]*-)[0-9]++(?:[ ]*+\.[ .]*+|{_END})|\.\.[ .]*+)
      | (?P<tag>{TAG_START}(?:(?:[^"”\\\n]|\\.)*+"|.{{0,255}}?["”]|[^"\n]*+\n[^"\n\[]*+")\s*+\])
      | (?P<broken_tag>(?:{TAG_START}|\[[A-Z][A-Za-z]++[ \n]|\[[A-Za-z]*+\s*+\Z).*)
      | (?P<comment>\{{{_COMMENT_TEXT}(?:\{{{_COMMENT_TEXT}\}}{_COMMENT_TEXT}){{0,8}}+\}})
      | (?P<open_comment>\{{(?:{_COMMENT_TEXT}\{{)*+{_COMMENT_TEXT}\}}?)
      | (?P<line_comment>;.*|^%.*)
      | (?P<open>\()
      | (?P<close>\)\.?)
      | (?P<annotation>\$[0-9]++
          | (?!--{_END})(?:{EVALUATION}++\.?|RR|TN|inf|e\.p\.|ep){_END}
          # A novelty, unless a move follows, from which the letter may have come apart.
          | N(?=\s*+(?:[{{($*]|[0-9]++\.|{_RESULT}|\Z))
        )
      | (?P<word>(?:{_SPACED_MOVE}){_REST_OF_WORD}*+|{_REST_OF_WORD}++|\S)
    )
    """,
    re.VERBOSE | re.MULTILINE,
)
_PLAIN_MOVE = r"(?:[KQRBN][a-h]?x?[a-h][1-8]|(?:[a-h]x)?[a-h][1-8]|O-O(?:-O)?)[+#]?"
PLAIN_PAIR = re.compile(rf"\s*+[0-9]++\.\s*+{_PLAIN_MOVE}\s++{_PLAIN_MOVE}(?=\s++[0-9])")
# A run whose numbers are out of step is tried again after each move, so its length has a bound.
PLAIN_MOVES = re.compile(rf"(?:(?!\s*+1\.){PLAIN_PAIR.pattern}){{1,100}}+")


def blocks(lines: Iterable[str]) -> Iterator[str]:
    """The text in parts, with plain dashes and spaces. A part ends before a tag, which no token runs into."""
    block: list[str] = []
    size = 0
    for line in lines:
        if size > _BLOCK_SIZE and _TAG_LINE.match(line):
            yield _plain(block)
            block, size = [], 0
        block.append(line)
        size += len(line)
    yield _plain(block)


def _plain(lines: list[str]) -> str:
    text = "".join(lines)
    # Many times quicker than `translate` on Russian text.
    for sign, plain in _PLAIN.items():
        text = text.replace(sign, plain)
    return text
