"""A text to its tokens. Every visible character lands in one, so nothing is passed over unseen."""

import re
from collections.abc import Iterator
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from vasyuki.convert.remarks import Remark
from vasyuki.convert.written_move import EVALUATION, NULL_MOVES, read_move
from vasyuki.referee.reading.spelling import DASHES, NEVER_A_TITLE, RESULT, SMALL_FILE


class Kind(StrEnum):
    """The values name the groups of the pattern below."""

    TAG = auto()
    BROKEN_TAG = auto()
    TITLE = auto()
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
    kind: str
    text: str
    line: int

    def remark(self, reason: Enum, **fields: object) -> Remark:
        return Remark(reason, self.line, self.text.strip(), **fields)


# Byte order marks turn up inside files that were joined, and Ctrl+Z ends files from DOS.
_SPACES = "\t\xa0\u2009\u202f\u200b\ufeff\x1a"
_PLAIN = str.maketrans(dict.fromkeys(DASHES, "-") | dict.fromkeys(_SPACES, " ") | {"…": "..."})
_SPACED_SIGN = re.compile(rf"(?<=[1-8]) ([-:]) (?={SMALL_FILE}[1-8])")
# A letter and a digit: any square, and any slip of the finger in one.
SQUARE_LIKE = re.compile(r"[^\W\d_]\d")

_TAG_START = r"\[[ ]*+\w++[ ]*+[\"“]"
_END = r"(?![^\s{}()\[\];$*,])"
_RESULT = rf"\*|{RESULT}\.?{_END}"
# No comment runs on into the tags of the next game, so a lost brace costs one game only.
_COMMENT_TEXT = rf"(?:[^{{}}\n]++|\n(?!{_TAG_START}))*+"

# Every repeat is possessive, bounded or consumed by a later branch, which keeps the time linear.
# The bound of 8, on nested comments and on a title's lines, is more than any real file needs.
_TOKEN = re.compile(
    rf"""
    [\s,]*+
    (?: (?P<result>{_RESULT})
      | (?P<number>(?!0000|0[ ]*-)[0-9]++(?:[ ]*+\.[ .]*+|{_END})|\.\.[ .]*+)
      | (?P<tag>{_TAG_START}(?:(?:[^"\\\n]|\\.)*+"[ ]*+\]|.*?["”][ ]*+\]))
      | (?P<broken_tag>\[.*)
      | (?P<comment>\{{{_COMMENT_TEXT}(?:\{{{_COMMENT_TEXT}\}}{_COMMENT_TEXT}){{0,8}}+\}})
      | (?P<open_comment>\{{(?:{_COMMENT_TEXT}\{{)*+{_COMMENT_TEXT}\}}?)
      | (?P<line_comment>;.*|^%.*)
      | (?P<open>\()
      | (?P<close>\))
      | (?P<annotation>\$[0-9]++
          | (?!--{_END})(?:{EVALUATION}++|RR|TN|inf|e\.p\.|ep){_END}
          # A novelty, unless a move follows, from which the letter may have come apart.
          | N(?=\s*+(?:[{{($*]|[0-9]++\.|{_RESULT}|\Z))
        )
      | (?P<word>[^\s{{}}()\[\];$*,]++|\S)
      | \Z
    )
    """,
    re.VERBOSE | re.MULTILINE,
)
_TITLE_LINE = rf"[ ]*+(?!{NEVER_A_TITLE}|[0-9]++[ ]++\.(?![0-9])|[\[{{(;%*])[^\s{{}}][^\n{{}}]*+\n\s*+"
_TITLE = re.compile(rf"(?:{_TITLE_LINE}){{1,8}}+(?=1[ ]*+\.(?![ ]*+\.)|{_TAG_START})")
# Whether a game is under way after such a token. The other kinds leave that as it was.
_IS_IN_GAME: dict[str, bool] = {Kind.WORD: True, Kind.TAG: False, Kind.TITLE: False, Kind.RESULT: False}


def read_tokens(text: str) -> Iterator[Token]:
    text = _SPACED_SIGN.sub(r"\1", text.replace("\r\n", "\n").replace("\r", "\n").translate(_PLAIN))
    line, counted, position = 1, 0, 0
    in_game = False
    while (found := _TOKEN.match(text, position)) and (kind := found.lastgroup):
        start, end = found.span(kind)
        breaks = text.count("\n", position, start)
        # In the midst of a game, only a blank line sets a title apart from unknown text.
        if (position == 0 or breaks > in_game) and (title := _match_title(text, start)):
            kind, end = Kind.TITLE, title.end()
        line += text.count("\n", counted, start)
        yield Token(kind, text[start:end], line)
        counted, position = start, end
        in_game = _IS_IN_GAME.get(kind, in_game)


def _match_title(text: str, start: int) -> re.Match[str] | None:
    """Lines of prose before a game's start. They may hold no square: in short notation it is a move."""
    title = _TITLE.match(text, start)
    if title is None or SQUARE_LIKE.search(title[0]) or re.match(_RESULT, title[0]):
        return None
    first_word = title[0].split(maxsplit=1)[0]
    return None if first_word in NULL_MOVES or read_move(first_word) else title
