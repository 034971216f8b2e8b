"""The words around a game. They are skipped, so nothing that may be a mistyped move can count as one."""

import re
from typing import Final

from ..errors import UnreadableInput
from .refusals import Refusal
from .spelling import CAPTURE, DASH, MOVE, NEVER_A_TITLE, RESULT, SQUARE

_WORD: Final = r"[а-яёА-ЯЁ]++(?!\w|:\w)"
_SHORT_PROSE: Final = r"(?:[авкос]|[вдкс]о|за|об)(?=\s++[а-яёА-ЯЁ]{3})|т\.\s*+[дп]\."
# A piece, files or a mate sign in Russian letters (a scan has З for 3 and б for 6); or a move in words.
_STRAY: Final = (
    r"(?i:(?:кр|[кслф])?[абвгдесфзхо]{0,2}|ооо|рокировка)(?!\w)"
    r"|(?i:ферзь|ладья|слон|конь)\W*+$"
)
_REMARK: Final = rf"{RESULT}(?![\w:-])|\*|{_SHORT_PROSE}|(?=\w)(?!{_STRAY}){_WORD}"
CLOSING: Final = re.compile(rf"[(«\"]?(?:{DASH}\s*+)?(?:{_REMARK})[.,;:)»\"]*+")
"""A result, or one word of a closing remark."""

_LIKE_A_MOVE: Final = rf"[1-8Збl](?:{DASH}|{CAPTURE})?[a-hA-HабвгдесфАЕС][1-8З](?!\w)|^\s*+1\W++{SQUARE}"


def title_length(lines: list[str]) -> int:
    """How many lines come before the game."""
    length = next((index for index, line in enumerate(lines) if re.match(NEVER_A_TITLE, line)), len(lines))
    # A title may quote a move only if the game then starts afresh; otherwise that move would be lost.
    if length == len(lines) or not lines[length].lstrip().startswith("1."):
        for index, line in enumerate(lines[:length]):
            if re.search(MOVE, line) or re.search(_LIKE_A_MOVE, line):
                raise UnreadableInput(Refusal.MOVES_IN_TITLE, index + 1, line.split()[0])
    if length == len(lines):
        index = next(index for index, line in enumerate(lines) if line.strip())
        raise UnreadableInput(Refusal.NO_MOVES, index + 1, lines[index].split()[0])
    return length
