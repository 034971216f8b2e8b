"""The ways in which engines list their moves and show their board. To add one, add a row."""

import re
from dataclasses import dataclass

PERFT_COMMANDS = [
    "go perft {depth}",
    "perft {depth}",
    "splitperft {depth}",
    "divide {depth}",
    "perft {depth} div",
    "go perftdiv {depth}",
    "go perft divide {depth}",
    "go divide {depth}",
    "perft {depth} {fen}",
]
"""They are tried in this order. The last is for a perft that ignores `position`."""

MULTI_PV = "go depth 1"
"""With the option MultiPV at its highest, this lists the moves of an engine that has no perft."""

BOARD_COMMANDS = ["d", "print", "board", "display", "show", "fen", "printboard"]

# A move's line has one move and then its count: `e2e4: 1`, `e2e4 -> 1`, `move: e2e4 nodes: 1`, ` - e2e4  1`.
_MOVE_AND_COUNT = re.compile(
    r"([a-h](?<![\w/].)[1-8][-x]?[a-h][1-8](?:=?[qrbnkp])?|[o0](?<![\w/].)-[o0](?:-[o0])?)(?![\w/])[^\d\n]*(\d+)"
)
_SEARCH_LINE = re.compile(r"^(?:info |bestmove).*", re.M)
_PV_LINE = re.compile(r"(?:\bpv|^bestmove) ([a-h][1-8][a-h][1-8][qrbn]?)\b", re.M)
_FEN_AFTER_FIRST_RANK = re.compile(r"/(?:[\w~]+/){6}[\w~]+[^\n]*")
_KEY = re.compile(
    r"^[ \t]*(?:(?:zobrist |position |hash )?(?:key|hash)(?: is)?\s*[:=]?\s*(\w{6,})|(\d{12,})$)", re.I | re.M
)
_CHECKERS = re.compile(r"Checkers:([^\n]*)")
_NUMBER = re.compile(r"\d+(?:[,.']\d+)*")


@dataclass(frozen=True)
class Dialect:
    """How one engine is asked. `connecting.py` finds each of these by trial."""

    perft: str = ""
    depth: int = 1
    """The moves are asked for at this depth. Some engines crash at depth 1, or give only a total there."""
    lists_moves: bool = True
    total: str = ""
    """This pattern finds the total, if the engine prints one."""
    awaits_total: bool = False
    """A reply is whole only with its total, since some engines count on another thread, after `readyok`."""
    answers_isready: bool = True
    board: str = ""

    def __str__(self) -> str:
        if self.perft == MULTI_PV:
            asked = f"`{MULTI_PV}` with MultiPV"
        else:
            asked = f"`{self.perft.format(depth=self.depth, fen='FEN')}`"
        listed = "a line for each move" if self.lists_moves else "a total only"
        return f"{asked}, {listed}" + (f"; the board by `{self.board}`" if self.board else "")


def counts_in(text: str) -> list[tuple[str, int]]:
    """Return each move that a perft lists, in UCI's lower case, with its count."""
    text = text.lower()
    if "info " in text or "bestmove" in text:
        text = _SEARCH_LINE.sub("", text)
    pairs = _MOVE_AND_COUNT.findall(text)
    if len(dict(pairs)) < len(pairs):
        pairs = _MOVE_AND_COUNT.findall(_lines_in_the_same_words(text))
    return [(move if len(move) == 4 else _in_uci(move), int(count)) for move, count in pairs]


def _lines_in_the_same_words(text: str) -> str:
    """Keep the lines that are worded like the last move's line.

    A move that comes again in other words, as in a line for debugging, has not been listed twice.
    """
    lines = [line for line in text.splitlines() if _MOVE_AND_COUNT.search(line)]
    words = [re.findall("[a-z]+", _MOVE_AND_COUNT.sub("", line)) for line in lines]
    return "\n".join(line for line, own in zip(lines, words, strict=True) if own == words[-1])


def _in_uci(move: str) -> str:
    return move.upper().replace("0", "O") if move[0] in "o0" else re.sub("[-x=]", "", move)


def first_moves_in(text: str) -> list[str]:
    """Return the moves with which the lines of a search begin."""
    return list(dict.fromkeys(_PV_LINE.findall(text)))


def total_patterns(text: str, total: int) -> list[str]:
    """Return a pattern for each place where the text has this number, outside the lines of moves.

    For `perft(2)=400, time: 3ms` and 400, it fits a line with the same words around any other numbers.
    """
    patterns = []
    for line in text.splitlines():
        for number in _NUMBER.finditer(line):
            if _value(number[0]) == total and not counts_in(line):
                words = [
                    r"\s*".join(map(re.escape, part.split()))
                    for part in _NUMBER.split(line[: number.start()])
                ]
                before = rf"\s*{_NUMBER.pattern}\s*".join(words)
                after = re.match(r"\s*([A-Za-z]*)", line[number.end() :])
                following = rf"[ \t]*{after[1]}" if after and after[1] else r"(?![ \t]*[A-Za-z\d])"
                patterns.append(rf"(?m)^[ \t]*{before}[ \t]*({_NUMBER.pattern}){following}.*\n")
    return patterns


def total_in(text: str, pattern: str) -> int | None:
    totals = re.findall(pattern, text) if pattern else []
    return _value(totals[-1]) if totals else None


def _value(number: str) -> int:
    return int(re.sub(r"\D", "", number))


def fen_in(text: str) -> str | None:
    # A pattern that starts with a slash is far quicker to search for than one that starts with any piece.
    rest = _FEN_AFTER_FIRST_RANK.search(text)
    if not rest:
        return None
    first_rank = re.split(r"[^\w~]", text[max(0, rest.start() - 16) : rest.start()])[-1]
    return first_rank + rest[0].strip()


def key_in(text: str) -> str | None:
    found = _KEY.search(text)
    return (found[1] or found[2]) if found else None


def check_in(text: str) -> bool | None:
    found = _CHECKERS.search(text)
    return found[1].strip() not in ("", "-", "0", "none") if found else None
