"""Parting a text into its games: where one ends and the next begins."""

import re
from collections.abc import Iterator
from typing import Final

from ..errors import UnreadableInput
from .reader import read_tokens
from .refusals import Refusal
from .remarks import RESIGNS
from .spelling import NUMBERS
from .tokens import TAG_START, Number, Token, Tokenizer, TokenKind
from .written_game import WrittenGame

_MOST_TOKENS: Final = 100_000
"""One game's tokens are kept together, so this limit on their number bounds the memory."""

_NEXT_TAGS: Final = re.compile(rf"\n *+(?={TAG_START})|\Z")
_FEN_RANKS: Final = re.compile(r"[1-8KQRBNPkqrbnp]{1,8}+(?:/[1-8KQRBNPkqrbnp]{1,8}+){7}")
_PLAIN_TAG: Final = r'\[(?!(?i:fen|variant|setup))\w++ "[^"\\\n]*+"\]\s*+'
_PLAIN_COMMENT: Final = re.compile(r"\{[^{}\n]*+\}")
_BLACKS_NUMBER: Final = re.compile(
    r"(?<!\S)(?P<white>(?P<number>[0-9]++)\.\s*+[^\s.]++\s++)(?P=number)\.\.\."
)
_PLAIN_GAME: Final = re.compile(
    rf"\s*+(?P<tags>{_PLAIN_TAG}(?:(?!\[Event ){_PLAIN_TAG})*+)"
    rf"(?P<moves>(?:[-a-hKQRBNO0-9+#=./* \n]++|x(?=[a-h])|{_PLAIN_COMMENT.pattern})++)(?={TAG_START}|\Z)"
)
_PGN_RESULTS: Final = ("1-0", "0-1", "1/2-1/2", "*")


def read_games(text: str) -> Iterator[WrittenGame]:
    """Yield every game of the text in order, the faulty ones included."""
    tokenizer = Tokenizer(text)
    text = tokenizer.text
    position, line, last_move_end = 0, 1, 0
    while position < len(text):
        plain = _PLAIN_GAME.match(text, position)
        game = _read_plain_game(tokenizer, plain, line) if plain else None
        tokens = None if game else _tokens_of_game(tokenizer.tokens(position, line))
        if plain and game:
            end = last_move_end = plain.end()
            yield game
        elif tokens is None:
            following = _NEXT_TAGS.search(text, position + _MOST_TOKENS)
            end = last_move_end = following.end() if following else len(text)
            yield WrittenGame(line, fault=UnreadableInput(Refusal.TOO_MANY_WORDS, line, limit=_MOST_TOKENS))
        else:
            end = tokens[-1].start
            game = read_tokens(text, tokens)
            moves = [token for token in tokens if token.move]
            if moves:
                game = _set_up_game(text, last_move_end, tokens, moves[0]) or game
            last_move_end = moves[-1].end if moves else end
            if game.moves or game.is_tagged or game.fault:
                yield game
        line += text.count("\n", position, end)
        position = end


def _set_up_game(text: str, start: int, tokens: list[Token], first_move: Token) -> WrittenGame | None:
    """Return a faulty game if a FEN stands outside a tag, anywhere since the last move of the game before."""
    if any(token.kind is TokenKind.TAG for token in tokens):
        # Sites put the final position into a tag or a comment, so only the words count.
        spans = [(word.start, word.end) for word in tokens if word.kind is TokenKind.WORD]
    else:
        spans = [(start, first_move.start)]
    for start, end in spans:
        if fen := _FEN_RANKS.search(text, start, min(end, first_move.start)):
            line = first_move.line - text.count("\n", fen.start(), first_move.start)
            return WrittenGame(line, fault=UnreadableInput(Refusal.SET_UP, line, fen[0]))
    return None


def _read_plain_game(tokenizer: Tokenizer, found: re.Match[str], line: int) -> WrittenGame | None:
    """Read a game of only tags, moves, clock comments and a result. For speed, it gets no tokens."""
    text = found.string
    body = _PLAIN_COMMENT.sub(" ", found["moves"])
    if "..." in body:
        body = _BLACKS_NUMBER.sub(r"\g<white>", body)
    words: list[str] = []
    lines: list[int] = []
    first_line = line + text.count("\n", found.start(), found.start("moves"))
    for number, row in enumerate(body.replace(".", ". ").split("\n"), first_line):
        in_row = row.split()
        words += in_row
        lines += [number] * len(in_row)
    result = words.pop() if words else ""
    numbers = words[::3]
    if result not in _PGN_RESULTS or numbers != NUMBERS[: len(numbers)]:
        return None
    del words[::3], lines[-1], lines[::3]
    moves = [move for move in map(tokenizer.read_move, words) if move is not None]
    if len(moves) < len(words):
        return None
    line += text.count("\n", found.start(), found.start("tags"))
    annotation = UnreadableInput(Refusal.PGN, line, found["tags"].partition("]")[0] + "]")
    return WrittenGame(line, moves, lines, is_tagged=True, result=result, annotation=annotation)


def _tokens_of_game(stream: Iterator[Token]) -> list[Token] | None:
    """Take one game's tokens and close them with END. Return None if there are too many."""
    game = _Game()
    for count, token in enumerate(stream):
        if count > _MOST_TOKENS:
            return None
        if game.ends_before_number(token):
            token = game.tokens.pop()
            break
        if token.kind is TokenKind.END or game.ends_before(token):
            break
        game.add(token)
    return [
        *game.tokens,
        Token(TokenKind.END, "", token.start, token.start, token.line, "\n", token.mark, None),
    ]


class _Game:
    """This collects a game's tokens, and makes one token of each pair of brackets with all that is inside."""

    def __init__(self) -> None:
        self.tokens: list[Token] = []
        self.open_brackets: list[int] = []
        self.is_tagged = self.has_event = False
        # These three count from the first line that opens with a move, or from the tags.
        self.has_begun = self.has_result = False
        self.moves = 0
        # The style of the first move's number, or None if it has none.
        self.style: str | None = None
        # Whether a blank line has come since a line last opened with a move.
        self.has_paused = False

    def ends_before(self, token: Token) -> bool:
        if not self.tokens:
            return False
        follows_result = self.tokens[-1].kind is TokenKind.RESULT
        if token.kind in (TokenKind.TAG, TokenKind.BROKEN_TAG):
            is_second_event = self.has_event and token.text.startswith("[Event ")
            return is_second_event or (self.has_begun and (token.opens_line or self.has_result))
        is_unnumbered = self.moves > 0 and self.style is None and not self.open_brackets
        return token.kind is TokenKind.MOVE and token.opens_line and follows_result and is_unnumbered

    def ends_before_number(self, token: Token) -> bool:
        """Tell whether the token is the first move of another game, whose `1.` was the last token."""
        if (
            token.kind is not TokenKind.MOVE
            or not self.has_begun
            or self.open_brackets
            or len(self.tokens) < 2
        ):
            return False
        before, number = self.tokens[-2:]
        if number.kind is not TokenKind.NUMBER or Number.of(number) not in ((0, "."), (0, self.style)):
            return False
        if before.kind is TokenKind.RESULT or (self.has_result and number.opens_line):
            return True
        # With no blank line before it, this may be a slip for 11. After one move, it may be an alternative.
        return number.opens_line and self.has_paused and (self.moves > 1 or before.kind is TokenKind.MOVE)

    def add(self, token: Token) -> None:
        tokens, kind = self.tokens, token.kind
        if token.opens_paragraph:
            self.has_paused = True
            # Outside PGN, a bracket that is still open here was a smiley or a slip.
            if not self.is_tagged:
                self.open_brackets.clear()
        if self.open_brackets and (
            kind is TokenKind.CLOSE or (kind is TokenKind.NUMBER and ")" in token.text)
        ):
            self._close_brackets(token)
            return
        if kind is TokenKind.OPEN:
            self.open_brackets.append(len(tokens))
        elif kind is TokenKind.TAG:
            self.is_tagged = True
            self.has_event = self.has_event or token.text.startswith("[Event ")
        elif kind is TokenKind.MOVE and not self.open_brackets:
            self._count_move(token)
        elif kind is TokenKind.RESULT and not self.open_brackets and (self.has_begun or self.is_tagged):
            self.has_begun = self.has_result = True
        elif kind is TokenKind.WORD and self.has_begun and RESIGNS.match(token.text):
            self.has_result = True
        tokens.append(token)

    def _count_move(self, move: Token) -> None:
        first = move
        if self.tokens and self.tokens[-1].kind is TokenKind.NUMBER:
            first = self.tokens[-1]
        if first.opens_line or self.is_tagged:
            if not self.moves and first is not move:
                self.style = Number.of(first).style
            self.has_begun, self.has_paused = True, False
        if self.has_begun:
            self.moves += 1

    def _close_brackets(self, closing: Token) -> None:
        """Make one token of a pair of brackets. Its text stays short, as copying would be quadratic."""
        index = self.open_brackets.pop()
        opening = self.tokens[index]
        del self.tokens[index:]
        self.tokens.append(opening._replace(kind=TokenKind.BRACKETS, end=closing.end))
