"""A text to its games: where each begins and ends, and which words are its main line."""

import io
import re
from collections.abc import Iterable, Iterator

from vasyuki.convert.block import Block
from vasyuki.convert.remarks import UNKNOWN_TEXT, WRONG_NUMBER, Refusal
from vasyuki.convert.tokens import PLAIN_MOVES, TOKEN, Kind, Token, blocks
from vasyuki.convert.written_game import WrittenGame
from vasyuki.convert.written_move import NULL_MOVES, read_move
from vasyuki.referee.errors import UnreadableInput
from vasyuki.referee.reading import refusals
from vasyuki.referee.reading.prose import Stretch, due_number, without_page_marks, words_end
from vasyuki.referee.reading.spelling import ANY_MOVE, RESULT

_FEN_RANKS = re.compile(r"(?:/[1-8KQRBNPkqrbnp]{1,8}){7}")
_BLANK_LINE = re.compile(r"\n *+\n")
_RESULT = re.compile(rf"(?<!\S)(?:{RESULT}|\*)(?![^\s.])")
_DATE = re.compile(r"[0-9]{4}|[0-9]++(?: *+[^. ]|\.[0-9]++\.)")
_NUMBERED_MOVES = re.compile(rf"[.!?] ++[0-9]++\. ?({ANY_MOVE}\S{{0,9}}+) ++{ANY_MOVE}\S{{0,9}}+\s*+\Z")
_PROSE_GOES_ON = re.compile(r" ++(?:- ++)?[а-яё]{2}")
# A named tuple's own constructor is twice as slow.
_new = tuple.__new__
_WORD = re.compile(r"[^\s;.,(){]+")


def split_games(text: str | Iterable[str]) -> Iterator[WrittenGame]:
    """Every game of a text or of its lines, in order, the faulty ones included."""
    splitter = _Splitter()
    for block in blocks(io.StringIO(text, newline=None) if isinstance(text, str) else text):
        yield from splitter.read(block)
    yield from splitter.end_game()


class _Splitter:
    """Takes tokens one by one. Prose has no tokens: where it ends depends on the move that is due."""

    def __init__(self) -> None:
        self.line = 1
        self.notices: list[UnreadableInput] = []
        self._start_game()

    def _start_game(self) -> None:
        self.game = WrittenGame(self.line)
        self.plies = 0
        self.is_numbered = False
        # Whether a remark with a blank line in it has ended the game.
        self.is_closed = False
        # The brackets that are open, as the position of each in its block, and its line.
        self.brackets: list[tuple[int, int]] = []
        # The last move number, until its move comes.
        self.number: Token | None = None
        # A comment that may hide moves. If it does, the next number is out of step.
        self.doubt: UnreadableInput | None = None

    def end_game(self) -> Iterator[WrittenGame]:
        game = self.game
        if self.brackets:
            game.refuse(Token("(", self.brackets[0][1]).remark(Refusal.OPEN_VARIATION))
        if "setup" in game.tags and "fen" not in game.tags:
            game.words.clear()
            game.refuse(UnreadableInput(Refusal.SET_UP, game.line, "SetUp"))
        if self.doubt and not (self.doubt.reason is Refusal.SEMICOLON and game.result and game.is_pgn):
            game.refuse(self.doubt)
        if self.number and not (game.result and game.is_pgn):
            game.refuse(self.number.remark(Refusal.LONE_NUMBER))
        if game.tags or game.words or game.fault:
            game.skipped[:0], self.notices = self.notices, []
            yield game
        else:
            self.notices += game.skipped
        self._start_game()

    def read(self, block: str) -> Iterator[WrittenGame]:
        text = self.text = without_page_marks(block, self.line, self.notices.append)
        self.block = Block(text)
        position = 0
        while found := TOKEN.match(text, position):
            kind = Kind(found.lastgroup or "")
            start, end = found.span(kind)
            word, gap = found[kind], text[position:start]
            self.line += gap.count("\n")
            if self._ends_before(kind, word, gap):
                yield from self.end_game()
            position = self._take(kind, Token(word, self.line), start) or end
            self.line += text.count("\n", start, position)
            if self.plies and not (self.plies % 2 or self.brackets or self.game.result or self.game.fault):
                position = self._take_plain_moves(position)
        self.line += text.count("\n", position)

    def _take_plain_moves(self, position: int) -> int:
        """Most of a PGN is `12. Nf3 Nc6 13. Bb5 a6`. Such a run is taken whole, for speed."""
        found = PLAIN_MOVES.match(self.text, position)
        if found is None:
            return position
        run, due = found[0].replace(".", " "), self.plies // 2 + 1
        numbers = run.split()[::3]
        if numbers != list(map(str, range(due, due + len(numbers)))):
            return position
        lines = enumerate(run.split("\n"), self.line)
        words = [_new(Token, (word, line)) for line, text in lines for word in text.split()]
        del words[::3]
        self.game.words += words
        self._take_number(None)
        self.line, self.plies = words[-1].line, self.plies + len(words)
        return found.end()

    def _ends_before(self, kind: Kind, word: str, gap: str) -> bool:
        game = self.game
        if kind in (Kind.TAG, Kind.BROKEN_TAG):
            is_second_event = "event" in game.tags and word.startswith("[Event ")
            # A bracket among the moves is a flaw in this game, not the start of another.
            opens_line = kind == Kind.TAG and ("\n" in gap or not gap)
            return is_second_event or bool(game.result) or (self.plies > 0 and opens_line)
        if self.brackets:
            return False
        if kind == Kind.NUMBER and word.replace(" ", "") in ("1", "1."):
            # With no blank line before it, this may be a slip for 11 or 21.
            return bool(game.result) or self.is_closed or (gap.count("\n") > 1 and self.plies > 0)
        if kind == Kind.WORD and read_move(word):
            return bool(game.result) and not self.is_numbered and "\n" in gap
        return False

    def _take(self, kind: Kind, token: Token, start: int) -> int | None:
        """Returns where to go on from, if that is not the token's end."""
        game = self.game
        match kind:
            case Kind.OPEN:
                self.brackets.append((start, token.line))
            case Kind.CLOSE if self.brackets:
                opened, line = self.brackets.pop()
                if not self.brackets and not game.tags:
                    variation = Stretch(self.text, opened, start + 1, line)
                    game.skipped.append(variation.notice(refusals.Refusal.SKIPPED_REMARK))
            case Kind.CLOSE:
                game.refuse(token.remark(Refusal.STRAY_BRACKET))
            case Kind.TAG if not self.plies:
                game.add_tag(token)
            case Kind.TAG | Kind.BROKEN_TAG:
                game.refuse(token.remark(Refusal.BROKEN_TAG))
            case Kind.OPEN_COMMENT if not token.text.endswith("}"):
                game.refuse(token.remark(Refusal.OPEN_COMMENT))
            # Outside PGN, a semicolon in brackets is punctuation, and the closing bracket still counts.
            case Kind.LINE_COMMENT if self.brackets and not game.tags:
                return start + 1
            case _ if self.brackets:
                pass
            case Kind.OPEN_COMMENT:
                self._take_comment_with_brace(token)
            # Outside PGN, people put a semicolon between moves.
            case Kind.LINE_COMMENT if self.plies and not game.result and token.text[0] == ";":
                if any(map(read_move, _WORD.findall(token.text))):
                    self.doubt = token.remark(Refusal.SEMICOLON)
            case Kind.RESULT:
                game.result = token.text
            case Kind.WORD | Kind.NUMBER:
                return self._take_main_line(kind, token, start)
        return None

    def _take_main_line(self, kind: Kind, token: Token, start: int) -> int | None:
        game = self.game
        if not (self.plies or self.number or game.result or game.fault) and (end := self._skip_title(start)):
            return end
        is_move = kind == Kind.WORD and (read_move(token.text) or token.text.rstrip("!?") in NULL_MOVES)
        if is_move and self._opens_annotation(token, start):
            return self._skip_words(start)
        if is_move and game.result:
            game.refuse(token.remark(Refusal.AFTER_RESULT))
        elif is_move:
            self._take_move(token.text)
        elif kind == Kind.NUMBER and self._is_in_step(token.text):
            if token.text[0] != ".":
                self._take_number(token)
        elif kind == Kind.NUMBER and self._is_misplaced(start):
            game.refuse(token.remark(WRONG_NUMBER[self.plies % 2], number=self.plies // 2 + 1))
        elif not game.fault:
            return self._skip_words(start)
        return None

    def _opens_annotation(self, token: Token, start: int) -> bool:
        """As in `e5 под боем`, where the number that follows shows that no move was made."""
        if (
            self.number
            or not self.is_numbered
            or not _PROSE_GOES_ON.match(self.text, start + len(token.text))
        ):
            return False
        return (
            not self.game.fault
            and due_number(self.block.rest_of_game(start, self.line), self.plies) is not None
        )

    def _take_move(self, word: str) -> None:
        self.plies += 1
        self.number = None
        if not self.game.fault:
            self.game.words.append(Token(word, self.line))

    def _take_number(self, waiting: Token | None) -> None:
        """A number in step shows that nothing before it hid a move."""
        self.is_numbered, self.number, self.doubt = True, waiting, None
        self.game.quoted.clear()

    def _is_in_step(self, text: str) -> bool:
        """A number out of step is often the only sign that a move was lost."""
        number = text.rstrip(". ")
        is_due = not number or number.lstrip("0") == str(self.plies // 2 + 1)
        # Among moves with no numbers, a bare digit is what is left of one of them.
        if "." not in text and self.plies and not self.is_numbered:
            return False
        return is_due and (self.plies % 2 == 1 or text.count(".") < 2)

    def _is_misplaced(self, start: int) -> bool:
        """Whether a number that is not due is a move's, rather than a part of a date."""
        is_date = _DATE.match(self.text, start)
        return not is_date and not self.game.result

    def _skip_title(self, start: int) -> int | None:
        title = self.block.title_at(start, self.line)
        if title is None:
            return None
        if _FEN_RANKS.search(self.text, start, title.end):
            self.game.refuse(UnreadableInput(Refusal.SET_UP, self.line, self.text[start : title.end].strip()))
        self.game.skipped.append(title.notice(refusals.Refusal.SKIPPED_TITLE))
        return self.block.before_spaces(title.end)

    def _skip_words(self, start: int) -> int | None:
        game, text = self.game, self.text
        rest = self.block.rest_of_game(start, self.line)
        try:
            if not game.result and (self.number or not self.plies):
                raise rest.error(refusals.why_not_a_move(rest.word_at(start)), start)
            end = words_end(rest, self.plies, self.is_numbered)
        except UnreadableInput as error:
            if error.reason is refusals.Refusal.MOVE_IN_REMARK or error.reason in refusals.OF_ENCODING:
                game.refuse(error)
            else:
                reason = Refusal.AFTER_RESULT if game.result else UNKNOWN_TEXT[self.plies % 2]
                game.refuse(UnreadableInput(reason, error.line, error.word, number=self.plies // 2 + 1))
            return None
        words = Stretch(text, start, end, self.line)
        game.skipped.append(words.notice(refusals.Refusal.SKIPPED_REMARK))
        if end == rest.end:
            self._take_closing_remark(words)
        return self.block.before_spaces(end)

    def _take_closing_remark(self, remark: Stretch) -> None:
        game, words = self.game, remark.text[remark.start : remark.end]
        if _FEN_RANKS.search(words) and remark.end < len(remark.text):
            game.refuse(UnreadableInput(Refusal.SET_UP, remark.line, words.strip()))
        if not game.result and (self.plies % 2 or not self.is_numbered) and not game.in_contest_notation:
            # In short notation a mere square may be a move.
            for word in filter(read_move, _WORD.findall(_BLANK_LINE.split(words)[0])):
                token = Token(word, remark.line)
                game.quoted.append((token, token.remark(refusals.Refusal.MOVE_IN_REMARK)))
        if not game.result and (found := _NUMBERED_MOVES.search(words)):
            # Its number is past, but that may be a slip.
            token = Token(found[1], remark.line + words.count("\n", 0, found.start(1)))
            game.quoted.append((token, token.remark(refusals.Refusal.MOVE_IN_REMARK)))
        if result := _RESULT.search(words):
            game.result = game.result or result[0]
        self.is_closed = bool(
            _BLANK_LINE.search(remark.text, self.block.before_spaces(remark.start), remark.end)
        )

    def _take_comment_with_brace(self, comment: Token) -> None:
        """PGN allows `{` within a comment, but straight after a move it suggests that a `}` was lost."""
        words, fault = _WORD.findall(comment.text.rpartition("{")[0]), comment.remark(Refusal.OPEN_COMMENT)
        if words and read_move(words[-1]):
            self.game.quoted.append((Token(words[-1], comment.line), fault))
            if str((self.plies + 1) // 2 + 1) in words:
                self.doubt = fault
