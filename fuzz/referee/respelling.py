"""A game as people type it. The forms are those of the manual, and owe nothing to the referee's tables."""

from collections.abc import Sequence

import chess

from oracle.game import Game
from oracle.notation import Record

# The first of each is the statement's own.
_SIGNS: dict[str, Sequence[str]] = {
    "-": ["-", "‐", "‑", "–", "—", "−", " - ", "\t–\xa0"],
    ":": [":", "x", "х", "×", " : "],
    "+": ["+", "++"],
    "X": "X#xХх×",
    "0": "0OОoо",
    "К": "КK",
    "р": "рp",
    "С": "СC",
    "a": "aаAА",
    "c": "cсCС",
    "e": "eеEЕ",
    **{file: file + file.upper() for file in "bdfgh"},
}
_AFTER_MOVE = ["", "", "", "!", "?", "?!", "!!", ",", "."]
_GAPS = [" ", " ", "  ", "\t", "\xa0", "\n", "\r\n  "]
_TITLES = ["", "\n\n", "Партия 3\n", "Бендер — одноглазый\r\nВасюки, 1927\r\n\r\n", "[b]Сеанс[/b][1]\n"]
_ENDINGS = ["", "1-0", "0:1", "½-½", "1/2", "0,5-0,5", "*", "[2]", "\x1a"]
_REMARKS = ["и белые выиграли.", "Чёрные сдались! 1-0", "\nНичья, пешка d4 защищена. Москва, 1927"]


class _Choices:
    """A source of choices that takes them from the digits of one number.

    The number 0 always picks the first.
    """

    def __init__(self, number: int) -> None:
        self._number = number

    def __call__(self, options: Sequence[str]) -> str:
        self._number, index = divmod(self._number, len(options))
        return options[index]


def _lacks_promotion(record: Record) -> bool:
    """Say whether a pawn reaches a last rank and names no piece.

    The reader refuses words after such a move.
    """
    is_on_last_rank = record.piece == chess.PAWN and bool(
        chess.BB_SQUARES[record.target] & chess.BB_BACKRANKS
    )
    return is_on_last_rank and not record.promotion


def respelled(game: Game, layout: int, spellings: Sequence[int]) -> str:
    """Type the game.

    `layout` makes the choices for the whole text, and each spelling those for one record.
    """
    choose = _Choices(layout)
    endings = _ENDINGS if game and _lacks_promotion(game[-1]) else _ENDINGS + _REMARKS
    text, ending, is_numbered = choose(_TITLES), choose(endings), choose(["yes", "yes", "yes", ""])
    for ply, (record, spelling) in enumerate(zip(game, spellings, strict=True)):
        choose, number = _Choices(spelling), ply // 2 + 1
        word = str(record)
        if record.promotion:
            squares_end = max(map(word.rfind, "12345678")) + 1
            word = word[:squares_end] + choose(["", "="]) + word[squares_end:]
        word = "".join(choose(_SIGNS.get(sign, sign)) for sign in word)
        if len(game) == 1:
            # On its own, `d4 - d5` may be two moves.
            word = "".join(word.split())
        numbers = (
            ["", "", f"...\n{number}. ... ", f"{number}…", f"{number}..."]
            if ply % 2
            else [f"{number}. ", f"{number}.", f"{number}.\n", f"{number}) ", f"\n> {number}. "]
        )
        text += (choose(numbers) if is_numbered else "") + word + choose(_AFTER_MOVE) + choose(_GAPS)
    return text + ending
