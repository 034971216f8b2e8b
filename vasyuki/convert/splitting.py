"""Tokens to games: where each begins and ends, and which words are its main line."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

import chess

from vasyuki.convert.remarks import Refusal, Remark
from vasyuki.convert.tokens import SQUARE_LIKE, Kind, Token, read_tokens
from vasyuki.convert.written_move import read_move

_TAG = re.compile(r'\[ *(\w+) *["“](.*)["”] *\]')
_ORDINARY_CHESS = {"", "?", "regular", *(alias.lower() for alias in chess.Board.aliases)}
# The two move counters are left out: they change nothing on the board.
_INITIAL_POSITION = chess.STARTING_FEN.split()[:4]
_FEN_RANKS = re.compile(r"(?:/[1-8KQRBNPkqrbnp]{1,8}){7}")
_RUSSIAN_PROSE = re.compile(r"(?![КСЛФ]р?\W*$)[А-ЯЁа-яё]+[.!]*")
# A short first word that is no conjunction or preposition, or a piece or castling named in words.
_MISTYPED_MOVE = re.compile(
    r"(?!мат|шах|пат|ход|(?:[иавкс]|н[ао]) )(?:кр)?\w{1,3}\b.*|ферзь|ладья|слон|конь|.*рокировка\W*",
    re.IGNORECASE,
)


@dataclass(slots=True)
class WrittenGame:
    """A game as its file has it. `fault` is the first flaw that shows without a board."""

    line: int
    tags: set[str] = field(default_factory=set)
    main_line: list[Token] = field(default_factory=list)
    result: str = ""
    fault: Remark | None = None

    @property
    def words(self) -> list[Token]:
        return [token for token in self.main_line if token.kind == Kind.WORD]

    @property
    def is_pgn(self) -> bool:
        """Whether it has a mark that people do not type by hand."""
        return bool(self.tags) or self.result == "*"

    @property
    def in_contest_notation(self) -> bool:
        """Whether every word that is shaped like a move has both squares and no English letter."""
        return all(move.in_contest_notation for word in self.words if (move := read_move(word.text)))


def split_games(text: str) -> list[WrittenGame]:
    """Every game of the text, in order, the faulty ones included."""
    builders: list[_Builder] = []
    for token in read_tokens(text):
        if not builders or builders[-1].ends_before(token):
            builders.append(_Builder(token))
        builders[-1].take(token)
    return [game for game in map(_Builder.finish, builders) if game.tags or game.main_line or game.fault]


class _Builder:
    """Takes the tokens of one game."""

    def __init__(self, first: Token) -> None:
        self.game = WrittenGame(first.line)
        self.previous = first
        self.variation = first
        self.depth = 0
        self.is_numbered = False
        # Outside PGN, people put a semicolon between moves. This one may have hidden some.
        self.semicolon: Token | None = None

    def ends_before(self, token: Token) -> bool:
        game = self.game
        if token.kind == Kind.WORD and (self.is_numbered or not game.result):
            return False
        has_begun = bool(game.main_line or game.result)
        line_breaks = token.line - self.previous.line - self.previous.text.count("\n")
        if token.kind in (Kind.TAG, Kind.BROKEN_TAG):
            is_second_event = "event" in game.tags and token.text.startswith("[Event ")
            # A bracket among the moves is a flaw in this game, not the start of another.
            opens_line = token.kind == Kind.TAG and line_breaks > 0
            return is_second_event or bool(game.result) or (has_begun and opens_line)
        if self.depth:
            return False
        if token.kind == Kind.TITLE:
            return has_begun
        if token.kind == Kind.NUMBER and token.text.replace(" ", "") in ("1", "1."):
            if game.result:
                return line_breaks > 0 or self.previous.kind == Kind.RESULT
            # With no blank line before it, this may be a slip for 11 or 21.
            return line_breaks > 1 and len(game.main_line) > 2
        return token.kind == Kind.WORD and line_breaks > 0 and read_move(token.text) is not None

    def take(self, token: Token) -> None:
        self.previous = token
        match token.kind:
            case Kind.WORD | Kind.NUMBER if not self.depth:
                self._take_main_line(token)
            case Kind.RESULT if not self.depth:
                self.game.result = token.text
            case Kind.OPEN:
                if not self.depth:
                    self.variation = token
                self.depth += 1
            case Kind.CLOSE if self.depth:
                self.depth -= 1
            case Kind.CLOSE:
                self._refuse(token, Refusal.STRAY_BRACKET)
            case Kind.TAG if not self.game.main_line:
                self._take_tag(token)
            case Kind.TAG | Kind.BROKEN_TAG:
                self._refuse(token, Refusal.BROKEN_TAG)
            case Kind.TITLE if _FEN_RANKS.search(token.text):
                self._refuse(token, Refusal.SET_UP)
            case Kind.OPEN_COMMENT if _hides_moves(token.text):
                self._refuse(token, Refusal.OPEN_COMMENT)
            case Kind.LINE_COMMENT if self.game.main_line and not self.game.result and not self.depth:
                if token.text[0] == ";" and any(map(read_move, re.split(r"[\s;.,]", token.text))):
                    self.semicolon = token

    def finish(self) -> WrittenGame:
        game = self.game
        if self.depth:
            self._refuse(self.variation, Refusal.OPEN_VARIATION)
        if "setup" in game.tags and "fen" not in game.tags:
            game.fault = game.fault or Remark(Refusal.SET_UP, game.line, "SetUp")
        if self.semicolon and not (game.result and game.is_pgn):
            self._refuse(self.semicolon, Refusal.SEMICOLON)
        for last in game.main_line[-1:]:
            if last.kind == Kind.NUMBER and last.text[0] != "." and not game.result:
                self._refuse(last, Refusal.LONE_NUMBER)
        # Prose that a move follows stays, and is refused as unknown text.
        remark = list(takewhile(lambda token: _is_closing_remark(token.text), reversed(game.main_line)))
        if remark and not _MISTYPED_MOVE.fullmatch(" ".join(token.text for token in reversed(remark))):
            del game.main_line[-len(remark) :]
        return game

    def _refuse(self, token: Token, reason: Refusal) -> None:
        self.game.fault = self.game.fault or token.remark(reason)

    def _take_main_line(self, token: Token) -> None:
        if not self.game.result:
            self.game.main_line.append(token)
            if token.kind == Kind.NUMBER:
                # If a semicolon hid moves, this number will be out of step.
                self.is_numbered, self.semicolon = True, None
        elif SQUARE_LIKE.search(token.text) or read_move(token.text):
            self._refuse(token, Refusal.AFTER_RESULT)

    def _take_tag(self, token: Token) -> None:
        name, value = _TAG.findall(token.text)[0]
        name, value = name.lower(), value.strip()
        if name == "setup" and value != "1":
            return
        self.game.tags.add(name)
        if name == "variant" and value.lower() not in _ORDINARY_CHESS:
            # It outranks the FEN tag, which a variant's game often has before it.
            self.game.fault = token.remark(Refusal.VARIANT)
        elif name == "fen" and value and value.split()[:4] != _INITIAL_POSITION:
            self._refuse(token, Refusal.SET_UP)


def _is_closing_remark(word: str) -> bool:
    """A word of a remark such as `и белые выиграли`. Castling can be all Russian letters too."""
    return _RUSSIAN_PROSE.fullmatch(word) is not None and read_move(word) is None


def _hides_moves(comment: str) -> bool:
    """PGN allows `{` within a comment, but after a move it shows that a `}` was lost."""
    return not comment.endswith("}") or SQUARE_LIKE.search(comment.rpartition("{")[0]) is not None
