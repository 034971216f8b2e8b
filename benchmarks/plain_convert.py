"""What one would write with python-chess in place of `vasyuki convert FILE --out DIR`."""

import sys
from pathlib import Path

import chess
import chess.pgn

LETTERS = [None, "", "К", "С", "Л", "Ф", "Кр"]


class Recorder(chess.pgn.BaseVisitor):
    """A visitor uses the reader's own board, which spares building a tree and playing each move again."""

    def begin_game(self):
        self.words = []

    def begin_variation(self):
        return chess.pgn.SKIP

    def visit_move(self, board, move):
        if board.is_castling(move):
            self.words.append("0-0" if board.is_kingside_castling(move) else "0-0-0")
            return
        source, target = chess.SQUARE_NAMES[move.from_square], chess.SQUARE_NAMES[move.to_square]
        piece, promotion = LETTERS[board.piece_type_at(move.from_square)], LETTERS[move.promotion or 1]
        self.words.append(f"{piece}{source}{':' if board.is_capture(move) else '-'}{target}{promotion}")

    def visit_board(self, board):
        if board.is_check():
            self.words[-1] += "X" if board.is_checkmate() else "+"

    def result(self):
        pairs = (" ".join(self.words[ply : ply + 2]) for ply in range(0, len(self.words), 2))
        return "".join(f"{number}. {pair}\n" for number, pair in enumerate(pairs, start=1))


def contest_texts(file):
    while (text := chess.pgn.read_game(file, Visitor=Recorder)) is not None:
        yield text


if __name__ == "__main__":
    source, out = map(Path, sys.argv[1:])
    out.mkdir()
    with source.open(encoding="utf-8") as file:
        for number, text in enumerate(contest_texts(file), start=1):
            (out / f"{number:06}.txt").write_bytes(text.encode())
