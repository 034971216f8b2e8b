"""A text as tokens. Spaces, punctuation and the marks of a copied page are the gaps between them."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import Final, NamedTuple

from ..errors import UnreadableInput
from .spelling import CASTLING_WORD, CHECK_WORD, DASH, DASHES, END_OF_FILE, MATE, SCORE, SQUARE, ZERO
from .written_move import MOVE, WrittenMove, read_move


class TokenKind(Enum):
    TAG = auto()
    BROKEN_TAG = auto()
    COMMENT = auto()
    OPEN_COMMENT = auto()
    OPEN = auto()
    CLOSE = auto()
    BRACKETS = auto()
    RESULT = auto()
    MOVE = auto()
    NUMBER = auto()
    SIGN = auto()
    WORD = auto()
    END = auto()


class Token(NamedTuple):
    """A token's `gap` is the spaces and punctuation before it, and `mark` is the first page's mark there."""

    kind: TokenKind
    text: str
    start: int
    end: int
    line: int
    gap: str
    mark: str
    move: WrittenMove | None

    @property
    def opens_line(self) -> bool:
        return "\n" in self.gap

    @property
    def opens_paragraph(self) -> bool:
        return self.gap.count("\n") > 1

    def error(self, reason: Enum, **fields: object) -> UnreadableInput:
        return UnreadableInput(reason, self.line, self.text.strip(), option="--encoding", **fields)


class Number(NamedTuple):
    """A move number. `ply` counts half-moves from 0, and `style` is `.`, `)` or "" for bare digits."""

    ply: int
    style: str

    @staticmethod
    def of(token: Token) -> "Number":
        signs = token.text.lstrip("0123456789")
        digits = token.text.removesuffix(signs)
        signs = signs.replace("…", "...").strip()
        is_blacks = signs.count(".") > 1
        return Number(2 * (int(digits) - 1) + is_blacks, signs[:1])


TAG_START: Final = r"\[[ ]*+\w++\s*+[\"“]"
_IN_WORD: Final = r"[^\s,;.…(){}\[\]<*$&|«»\"`⁰¹²³⁴-⁹]"
_END: Final = rf"(?!{_IN_WORD})"
_EN_PASSANT: Final = r"e\.[ ]?p\.|ep\b"
# No comment runs on into the tags of the next game, so a lost brace costs one game only.
_IN_COMMENT: Final = rf"(?:[^{{}}\n]++|\n(?!{TAG_START}))*+"

# Every repeat is possessive, bounded or consumed by a later branch, which keeps the time linear.
# PGN allows a tag 255 characters, and no real file nests more than 8 comments in one.
_TOKEN: Final = re.compile(
    rf"""
    \s*+
    (?: (?P<RESULT> {SCORE} )
      | (?!{_EN_PASSANT}) (?P<MOVE> {MOVE} ) {_END}
      | # A digit after the dot makes it a date, unless the digit starts castling.
        (?P<NUMBER> (?!0000) [0-9]{{1,6}}+ (?![.,][0-9](?![ ]*+{DASH}[ ]*+{ZERO}))
          (?: [ ]*+ [.…] (?:\s*+[.…])*+ | \) (?:[ ]*+(?:\.\.++|…))?+ | {_END} ) )
      | (?P<TAG> {TAG_START}
          (?: (?:[^"”\\\n]|\\.)*+" | .{{0,255}}?["”] | [^"\n]*+\n[^"\n\[]*+" | [^"\n\]]*+ ) \s*+\] )
      | (?P<BROKEN_TAG> (?: {TAG_START} | \[(?i:fen|variant|setup)[ =] ) .* )
      | (?P<COMMENT> \{{ {_IN_COMMENT} (?:\{{{_IN_COMMENT}\}}{_IN_COMMENT}){{0,8}}+ \}}
          | \{{ (?:{_IN_COMMENT}\{{)++ {_IN_COMMENT} \}}
          | ^%.* | \$[0-9]++ | (?:RR|TN|inf|{_EN_PASSANT}) {_END}
          | N (?=\s*+(?:[{{($*]|[0-9]++\.|{SCORE}|\Z)) )
      | (?P<OPEN_COMMENT> \{{ (?:{_IN_COMMENT}\{{)*+ {_IN_COMMENT} )
      | (?P<mark> <sup>[0-9]++</sup> | \[(?:[^\W\d_]{{1,20}}+\.?[ ])?[0-9]{{1,3}}+\] | [⁰¹²³⁴-⁹]++
          | \[\*\] | &nbsp; | \*\*++ | \*(?=[0-9]) | [>•·|`]++ )
      | (?P<markup> <(?P<empty>[a-z]++)[ ][^<>\n]{{0,200}}+></(?P=empty)>
          | </?[A-Za-z]{{1,10}}+[1-6]?(?:[ ][^<>\n]{{0,200}}+|/)?>
          | !\[[^][\n]{{0,200}}+\]\([^()\n]{{0,300}}+\)
          | \[/?[^\W\d_]{{1,20}}+(?:=[^][\n]{{1,200}}+|\?)?\] )
      | (?P<star> \* )
      | (?P<semicolon> ; )
      | (?P<OPEN> [(\[] )
      | (?P<CLOSE> [)\]] )
      | (?P<SIGN> (?:[+†‡]|{MATE})++ [!?]*+ {_END} )
      | # A question mark that touches a square may stand for a letter that was lost.
        (?P<punctuation> [,.…«»"]++ | (?!--{_END}) [{DASHES}+=/±∓∞⩲⩱!?]++ {_END} )
      | (?P<WORD> (?:https?://|www\.)[^\s<\[]++ | [0-9]++(?:[.,][0-9]++)++ | {_IN_WORD}++ | \S )
      | (?P<END> \Z )
    )
    """,
    re.VERBOSE | re.MULTILINE,
)
_KINDS: Final = {kind.name: kind for kind in TokenKind}
_WORDS_FOLLOW: Final = re.compile(r" *+[^\W\d]{3}")
_TEXT_FOLLOWS: Final = re.compile(r" ++\w")
_CLOSING_TAG: Final = re.compile(r"[<\[]/(\w++)")
_LINE_BREAK: Final = re.compile(r"(?i)(?:<br ?/?>|</p>|</li>|</tr>|</div>|</h[1-6]>)(?! *+\n)")
_STRUCK_OUT: Final = ("s", "del", "strike")
_TELLS_OF_MOVE: Final = re.compile(
    rf"\b\w{{0,2}}{SQUARE}\b(?<!<h[1-6])|{CASTLING_WORD}|{CHECK_WORD}|\[{MATE}\]"
)
# Files that were joined keep the byte order mark and the Ctrl-Z of each part.
_SPACES: Final = "\t\xa0\u2009\u202f\u200b\ufeff" + END_OF_FILE


class Tokenizer:
    """A tokenizer works on one text, with its line ends and spaces made plain."""

    def __init__(self, text: str) -> None:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        for space in _SPACES:
            text = text.replace(space, " ")
        self.text = text
        self.read_move = lru_cache(maxsize=2**15)(read_move)
        self._paired_tags = {found[1].lower() for found in _CLOSING_TAG.finditer(text)} | {"br"}

    def tokens(self, position: int, line: int) -> Iterator[Token]:
        """Yield the tokens from the start of a game, whose line is given. The last one is END."""
        text = self.text
        previous = Token(TokenKind.END, "", -1, -1, line, "", "", None)
        gap, mark, is_tagged, is_numbered = "\n", "", False, False
        while found := _TOKEN.match(text, position):
            group = found.lastgroup or ""
            start, end = found.span(group)
            gap += text[position:start]
            line += text.count("\n", position, start)
            if group == "semicolon":
                # In PGN it starts a comment, while people type one between moves or in a sentence.
                group = "punctuation"
                if is_tagged or (start > previous.end and _WORDS_FOLLOW.match(text, end)):
                    line_end = text.find("\n", start)
                    group, end = "COMMENT", len(text) if line_end < 0 else line_end
            elif group == "star":
                is_bullet = "\n" in gap and _TEXT_FOLLOWS.match(text, end)
                is_footnote = start == previous.end and is_numbered and not is_tagged
                group = "mark" if is_bullet or is_footnote else "RESULT"
            elif group == "markup":
                group = "WORD" if self._may_belong_to_move(found, previous) else "mark"

            word = text[start:end]
            if group == "punctuation":
                gap += word
            elif group == "mark":
                mark = mark or word
                gap += "\n" if _LINE_BREAK.match(text, start) else " "
            else:
                move = self.read_move(word) if group == "MOVE" else None
                kind = TokenKind.WORD if group == "MOVE" and move is None else _KINDS[group]
                previous = Token(kind, word, start, end, line, gap, mark, move)
                yield previous
                if kind is TokenKind.END:
                    return
                gap, mark = "", ""
                is_tagged = is_tagged or kind is TokenKind.TAG
                is_numbered = is_numbered or kind is TokenKind.NUMBER
            position = end
            line += word.count("\n")

    def _may_belong_to_move(self, markup: re.Match[str], previous: Token) -> bool:
        """Tell whether markup may change a move: a lone `[Ф]` may be a piece, and `<s>` deletes a move."""
        tag = markup["markup"]
        name = re.split(r"\W", tag.lstrip("<[/"))[0].lower()
        if name in _STRUCK_OUT:
            return True
        if tag[1] == "/" or (name in self._paired_tags and not markup["empty"]):
            return False
        if _TELLS_OF_MOVE.search(tag):
            return True
        if previous.move and (previous.end == markup.start("markup") or previous.move.lacks_promotion):
            return True
        following = _TOKEN.match(self.text, markup.end())
        if following is None or not following["MOVE"] or "\n" in following[0]:
            return False
        move = self.read_move(following["MOVE"])
        return move is not None and (move.is_by_pawn or following[0] == move.text)
