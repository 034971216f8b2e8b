"""The words around a game. They are skipped, so nothing that may be a mistyped move can count as one."""

import re
from typing import Final

from .errors import UnreadableInput
from .spelling import CAPTURE, CASTLING, DASH, MOVE, NUMBER, PIECE, SQUARE

_RESULT: Final = rf"(?:1|0|½|1/2|0[.,]5)\s*+(?:{DASH}|:)\s*+(?:1/2|0[.,]5|1|0|½)(?![\w:-])|\*"
_WORD: Final = r"[а-яёА-ЯЁ]++(?!\w|:\w)"
_SHORT_PROSE: Final = r"(?:[авкос]|[вдкс]о|за|об)(?=\s++[а-яёА-ЯЁ]{3})|т\.\s*+[дп]\."
# A piece, files or a mate sign in Russian letters (a scan has З for 3 and б for 6); or a move in words.
_STRAY: Final = (
    r"(?i:(?:кр|[кслф])?[абвгдесфзхо]{0,2}|ооо|рокировка)(?!\w)"
    r"|(?i:ферзь|ладья|слон|конь)\W*+$"
)
CLOSING: Final = re.compile(
    rf"[(«\"]?(?:{DASH}\s*+)?(?:{_RESULT}|{_SHORT_PROSE}|(?=\w)(?!{_STRAY}){_WORD})[.,;:)»\"]*+"
)
"""A result, or one word of a closing remark."""

_NEVER_A_TITLE: Final = re.compile(
    rf"\s*+(?:{NUMBER.pattern}|{CASTLING}(?!\w)"
    rf"|(?:{PIECE}|лТ|кр|[QRBNPкkфлсжму])?{CAPTURE}?{SQUARE}(?![0-9])|\[\w+ \")"
)
_LIKE_A_MOVE: Final = re.compile(
    rf"[1-8Збl](?:{DASH}|{CAPTURE})?[a-hA-HабвгдесфАЕС][1-8З](?!\w)|^\s*+1\W++{SQUARE}"
)


def title_length(lines: list[str]) -> int:
    """How many lines come before the game."""
    length = next((index for index, line in enumerate(lines) if _NEVER_A_TITLE.match(line)), len(lines))
    # A title may quote a move only if the game then starts afresh; otherwise that move would be lost.
    if length == len(lines) or not lines[length].lstrip().startswith("1."):
        for index, line in enumerate(lines[:length]):
            if MOVE.search(line) or _LIKE_A_MOVE.search(line):
                cause = "this line holds moves, but starts with neither a move nor a number such as `1.`"
                raise UnreadableInput(cause, index + 1, line.split()[0])
    if length == len(lines):
        index = next(index for index, line in enumerate(lines) if line.strip())
        cause = "the text holds no moves; only an empty file is an empty game"
        raise UnreadableInput(cause, index + 1, lines[index].split()[0])
    return length
