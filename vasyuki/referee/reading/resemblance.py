"""Whether words may be a move that was mistyped, scanned badly or spelled out."""

import re
from typing import Final

from .spelling import ANY_MOVE, CAPTURE, CASTLING, DASH, RESULT

_LETTER: Final = r"[^\W\d_]"
# A scan has З for 3, б for 6 and l for 1.
_RANK: Final = "[1-8Збl]"
WHOLE_MOVE: Final = re.compile(
    rf"(?<!\w)(?:{_LETTER}{{1,3}}(?:[1-8]|{_RANK}(?=\W))(?: ?(?:{DASH}|{CAPTURE}) ?)?{_LETTER}[1-8З]"
    rf"(?![0-9]|{_LETTER}{{3}})|{CASTLING}(?!\w))"
)
"""Two squares in any alphabet, or castling."""

BARE_MOVES: Final = re.compile(rf"(?m)^(?!.*{_LETTER}{{3}}(?!\w?[0-9])).*?(?<![^\s.…,])(?P<move>{ANY_MOVE})")
"""A line that holds a move, and no word of prose."""

TWO_MOVES: Final = re.compile(rf"(?<![^\s:])(?<![0-9]\. ){ANY_MOVE}[^\s,.;]{{0,9}}+ ++{ANY_MOVE}")
"""In a row, with no number to say which they are."""

# These tell nothing either way: punctuation, a result, an initial, and a number that words follow.
_NEUTRAL: Final = re.compile(
    rf"(?:{RESULT}(?![\w-])|[^\w+#×♔-♟\ufffd]|[А-ЯA-Z]\.(?=\s*+\w)"
    r"|[1-9][0-9]{0,2}(?:-?[йяе]\b)?(?=[ .,)]++\w)){0,200}+"
)
_WORD: Final = re.compile(r"\S{1,40}")
_PUNCTUATION: Final = '.,;:!?()[]{}«»"…'
_DATE_OR_LINK: Final = re.compile(
    r"(?:[0-9]{1,2}[./]){0,2}[0-9]{4}|[0-9]{1,2}[./][0-9]{2}[./][0-9]{2}|https?:|www"
)
_SMALL_WORD: Final = re.compile(
    rf"(?i:где|все|дв[ае])[ ,]|(?i:[авикосуя]|[вдкнпс]о|н[аеу]|за|из|о[бнт]|a|and|i[nt]|o[nr]|to)"
    rf"\s++{_LETTER}(?:{_LETTER}{{2}}|\.|[аеоы] )"
)
# A short move whose rank is lost, or has become some other sign.
_FILE: Final = "[a-hабвгдесф]"
_RANKLESS: Final = re.compile(
    rf"(?i:(?:[кk][рp]|[кслфkqrbnc])?{_FILE}?{CAPTURE}?{_FILE}.?|[oо]{{3}})(?:=?[ФЛСКQRBN])?[xхXХ]?"
    r"|[a-h].[a-h]"
)
_SPELLED_OUT: Final = re.compile(
    r"(?i)(?:(?:коротк|длинн|бел|ч[её]рн)\w\w )?"
    r"(?:корол[ьёе]м?|ферз[ьёе]м?|ладь[яёе]й?|слон(?:ом)?|кон[ьёе]м?|пешк(?:а|ой)|рокиров\w+"
    r"|king|queen|rook|bishop|knight|pawn|castl\w+)(?!\w)"
)


def move_like_start(text: str, start: int, end: int, pieces: bool) -> int | None:
    """Where the first word is, unless it is plainly prose. With `pieces`, a piece's name is not."""
    first, neutral = start, _NEUTRAL.match(text, start, end)
    start = neutral.end() if neutral else start
    found = _WORD.search(text, start, end)
    if found is None or _DATE_OR_LINK.match(found[0]) or _SMALL_WORD.match(text, start, end):
        return None
    word = found[0].rstrip(_PUNCTUATION)
    parts = re.split(rf"{DASH}|[,.'’]", word)
    is_prose = all(part.isalpha() for part in parts) and max(map(len, parts)) > 2
    if is_prose and not _RANKLESS.fullmatch(word) and not (pieces and _SPELLED_OUT.match(text, start, end)):
        return None
    # The signs before it may be letters in another encoding, which the refusal should show.
    start = found.start()
    while start > first and not text[start - 1].isspace():
        start -= 1
    return start
