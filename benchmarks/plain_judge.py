"""The yardstick: the judge that one writes on python-chess in an evening, for exact notation.

As a script it judges every file of a folder: `python plain_judge.py FOLDER`.
"""

import re
import sys
from pathlib import Path

import chess

PIECES = {"": chess.PAWN, "К": chess.KNIGHT, "С": chess.BISHOP, "Л": chess.ROOK, "Ф": chess.QUEEN, "Кр": 6}
LETTERS = {piece: letter or "п" for letter, piece in PIECES.items()}
RECORD = re.compile(r"(Кр|[КСЛФ]|)([a-h][1-8])([-:])([a-h][1-8])(Кр|[КСЛФ])?[+X]?")


def play(board, word):
    """Return the message for one move, or None."""
    says_capture = ":" in word
    if word.startswith("0-0"):
        try:
            move = board.parse_san(word.rstrip("+X"))
        except chess.IllegalMoveError:
            return "Нарушение правил рокировки"
    else:
        letter, source, _, target, promotion = RECORD.fullmatch(word).groups()
        move = chess.Move(
            chess.parse_square(source), chess.parse_square(target), PIECES[promotion] if promotion else None
        )
        if board.piece_type_at(move.from_square) != PIECES[letter] or not board.is_pseudo_legal(move):
            return "Ход невозможен"
        if board.is_into_check(move):
            return "Король оказался под шахом"
    captures = board.is_capture(move)
    board.push(move)
    checks, says_check = board.is_check(), word[-1] in "+X"
    if captures and not says_capture:
        return "Не указано взятие"
    if checks and not says_check:
        return "Не указан шах или мат"
    if says_capture and not captures:
        return "Нет взятия"
    if says_check and not checks:
        return "Нет шаха или мата"
    return None


def cell(piece):
    return "..." if piece is None else ("ЧБ"[piece.color] + LETTERS[piece.piece_type]).ljust(3, ".")


def judge(text):
    board = chess.Board()
    for ply, word in enumerate(word for word in text.split() if not word.endswith(".")):
        if message := play(board, word):
            return f"Ход {'черных' if ply % 2 else 'белых'} #{ply // 2 + 1}. {message}.\n"
    rows = ("".join(cell(board.piece_at(rank * 8 + file)) for file in range(8)) for rank in range(7, -1, -1))
    return "\n".join(rows) + "\n"


if __name__ == "__main__":
    for path in sorted(Path(sys.argv[1]).iterdir()):
        print(f"==> {path} <==\n{judge(path.read_text(encoding='utf-8'))}", end="")
