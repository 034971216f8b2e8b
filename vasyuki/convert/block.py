"""Looking ahead in a part of a file: how far a title, or the words of a game, may reach."""

import re

from vasyuki.convert.tokens import PLAIN_PAIR, TAG_START
from vasyuki.referee.errors import UnreadableInput
from vasyuki.referee.reading.prose import Stretch, title_end
from vasyuki.referee.reading.spelling import FIRST_NUMBER

_NEXT_GAME = re.compile(rf"^ *+(?:{FIRST_NUMBER}|{TAG_START})|\Z", re.MULTILINE)
_NEXT_TAG = re.compile(rf"^ *+{TAG_START}|\Z", re.MULTILINE)
_TITLE_OR_COMMENT_END = re.compile(r"^ *+[{%]|\Z", re.MULTILINE)
_LONGEST_INDENT = 200


class Block:
    """Places are asked about in the order of the text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._ahead: dict[re.Pattern[str], int] = {}

    def rest_of_game(self, start: int, line: int) -> Stretch:
        return Stretch(self.text, start, self._next(_NEXT_GAME, start), line)

    def title_at(self, start: int, line: int) -> Stretch | None:
        text = self.text
        if text.startswith("1. ", start) and PLAIN_PAIR.match(text, start):
            return None
        line_start = text.rfind("\n", max(0, start - _LONGEST_INDENT), start) + 1
        # After a comment or a tag on the same line, only the game can follow.
        if (start > _LONGEST_INDENT and not line_start) or text[line_start:start].strip(" -=#"):
            return None
        limit = min(self._next(_NEXT_TAG, start), self._next(_TITLE_OR_COMMENT_END, start))
        try:
            end = title_end(Stretch(text, line_start, limit, line))
        except UnreadableInput:
            return None
        return Stretch(text, start, end, line) if end > start else None

    def before_spaces(self, position: int) -> int:
        """Line breaks tell where a game starts, so skipping leaves them."""
        while self.text[position - 1].isspace():
            position -= 1
        return position

    def _next(self, pattern: re.Pattern[str], start: int) -> int:
        """Where the pattern next matches. Searching anew each time would be quadratic."""
        if self._ahead.get(pattern, -1) <= start:
            found = pattern.search(self.text, start + 1)
            self._ahead[pattern] = found.start() if found else len(self.text)
        return self._ahead[pattern]
