import random

import chess
import pytest

from oracle import UnreadableGame
from oracle.game import Game
from oracle.notation import Record, read_record


@pytest.mark.parametrize(
    ("word", "record"),
    [
        ("e2-e4", Record(chess.PAWN, chess.E2, chess.E4)),
        ("Кg1:f3+", Record(chess.KNIGHT, chess.G1, chess.F3, capture=True, mark="+")),
        ("Крa1-a1", Record(chess.KING, chess.A1, chess.A1)),
        ("b7:a8КрX", Record(chess.PAWN, chess.B7, chess.A8, chess.KING, capture=True, mark="X")),
        ("Лa1-a8К", Record(chess.ROOK, chess.A1, chess.A8, chess.KNIGHT)),
        ("0-0", Record(chess.KING, chess.E1, chess.G1, castling="0-0")),
        ("0-0-0+", Record(chess.KING, chess.E1, chess.C1, mark="+", castling="0-0-0")),
    ],
)
def test_a_word_and_its_record_give_each_other(word, record):
    assert read_record(word) == record
    assert str(record) == word


@pytest.mark.parametrize(
    "word", ["", "e4", "e2e4", "Kg1-f3", "кg1-f3", "e2-e9", "e2xe4", "e2-e4++", "e7-e8+Ф", "O-O", "0-0Ф"]
)
def test_other_spellings_are_refused(word):
    with pytest.raises(UnreadableGame):
        read_record(word)


@pytest.mark.parametrize(
    "text",
    [
        "1. e2-e4 e7-e5\n2. d2-d4\n",
        "1.\te2-e4\N{NO-BREAK SPACE} e7-e5 \r\n2.  d2-d4",
        "1. e2-e4 e7-e5\n2. d2-d4\n\n",
    ],
)
def test_spaces_and_line_ends_may_vary(text):
    assert Game.read(text) == Game.of_words(["e2-e4", "e7-e5", "d2-d4"])


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("e2-e4\n", 1),
        ("1.e2-e4\n", 1),
        ("1.\n", 1),
        ("1. e2-e4 e7-e5 d2-d4\n", 1),
        ("1. e2-e4\n2. d2-d4\n", 1),
        ("1. e2-e4 e7-e5\r2. d2-d4\r", 1),
        ("1. e2-e4 e7-e5\n3. d2-d4\n", 2),
        ("1. e2-e4 e7-e5\n\n2. d2-d4\n", 2),
        ("1. e2-e5 e7-e5\n2. d4\n", 2),
    ],
)
def test_an_unreadable_game_names_its_line(text, line):
    with pytest.raises(UnreadableGame, match=f"^line {line}: "):
        Game.read(text)


@pytest.mark.parametrize("plies", [0, 1, 2, 3, 1001])
def test_joined_words_split_again(plies):
    game = Game.of_words(["e2-e4"] * plies)
    assert Game.read(str(game)) == game


@pytest.mark.parametrize(
    ("fen", "move", "word"),
    [
        ("r3k2r/8/8/8/8/8/8/3K4 b kq - 0 1", "e8c8", "0-0-0+"),
        ("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", "e1h1", "0-0"),
        ("7k/8/8/KPp4r/8/8/8/8 w - c6 0 1", "b5c6", "b5:c6"),
        ("1n5k/P5pp/8/8/8/8/8/K7 w - - 0 1", "a7b8r", "a7:b8ЛX"),
    ],
)
def test_a_move_is_written_with_its_true_marks(fen, move, word):
    assert str(Record.of(chess.Board(fen), chess.Move.from_uci(move))) == word


def test_a_move_from_an_empty_square_cannot_be_written():
    with pytest.raises(ValueError, match="e4"):
        Record.of(chess.Board(), chess.Move.from_uci("e4e5"))


@pytest.mark.parametrize("seed", range(3))
def test_every_pseudo_legal_move_reads_back(seed):
    rng, board = random.Random(seed), chess.Board()
    while board.ply() < 200 and not board.is_game_over():
        for move in board.pseudo_legal_moves:
            assert read_record(str(Record.of(board, move))).move(board.turn) == move
        board.push(rng.choice(list(board.legal_moves)))


@pytest.mark.parametrize(
    ("word", "edit", "result"),
    [
        ("e2-e4", Record.with_other_mark, "e2-e4+"),
        ("0-0X", Record.with_other_mark, "0-0"),
        ("b7:a8Ф+", Record.with_other_sign, "b7-a8Ф+"),
        ("0-0", Record.with_other_sign, "0-0"),
        ("Кg1:f3", Record.mirrored, "Кg8:f6"),
        ("0-0-0+", Record.mirrored, "0-0-0+"),
    ],
)
def test_edits_of_a_record(word, edit, result):
    assert edit(read_record(word)) == read_record(result)
