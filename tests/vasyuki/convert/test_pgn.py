import io
import random

import chess
import chess.pgn
import pytest

from oracle.game import Game
from oracle.notation import Record
from vasyuki.convert import translate, write_pgn
from vasyuki.convert.resolving import Unresolved, resolve
from vasyuki.referee.pieces import KING
from vasyuki.referee.position import Position
from vasyuki.referee.reading.games import read_games
from vasyuki.referee.reading.written_move import read_move

TAG = '[Event "x"]\n\n'
OPEN_GAME = "e2-e4 e7-e5 Кg1-f3"
BEFORE_PROMOTION = "1. a4 h5 2. a5 h4 3. a6 h3 4. ab hg 5. "
BEFORE_EN_PASSANT = "1. e4 a6 2. e5 d5 3. "
BEFORE_CASTLING = "1. g3 a6 2. Nf3 a5 3. Bg2 a4 4. "


def only(text):
    (game,) = read_games(text)
    return translate(game)


def outcomes(text):
    """The moves of each game, or None for one that is refused."""
    return [
        None if game.fault else " ".join(map(str, game.moves)) for game in map(translate, read_games(text))
    ]


@pytest.mark.parametrize(
    "text",
    [
        TAG + "1. e4 e5 2. Nf3 *",
        "e4 e5 Nf3",
        "e2e4 e7e5 g1f3",
        "1.e2-e4 e7-e5 2.Ng1-f3 1/2-1/2",
        "1 e4 e5 2 Nf3",
        "1. e4 1... e5 2. ♘f3",
        "1. е4 …\n1. … е5\n2. Кf3, и белые выиграли.",
        "1. e2 – e4 e5 2. Кf3 ½–½",
        "1. e4 e5 2. Кf3 сдались",
        "1. e4 e5 2. Кf3 0,5:0,5",
        "Партия 1.\nПариж (опера); 1-0\n\n1.\xa0e4\te5, 2. Кf3",
        TAG + "1. e4 e5\n\n\n2. Nf3 *\n\nPage 1\x1a",
        '[Event "a \\"]\r[Site "b" ] [Round “1”]\r\r1. e4 ; or d4\re5 2. Nf3 *',
        "%skipped d4\n{d4 is\n\ngood} 1. e4 $1 (1. d4 {)} (1. c4 1-0) --) 1... e5!? +/= 2. Nf3 N *",
        "1. e4 {a {nested d4} one} e5 {a lone { in prose} 2. Nf3 {last}",
        "1. e4 {see d4 { here} e5 2. Nf3 {or { too} *",
        '[Event "no closing quote]\n[Site "b"]\n1. e4 e5 2. Nf3 1-0я',
        "1. e4 ; best by test\ne5; 2. Nf3",
        '[CurrentPosition "8/8/8/8/8/8/4P3/8"]\n1. e4 {} e5 2. Nf3 *',
        "> 1) e4 e5\n> 2) К f3",
        '[Event\n"x"]\n[Site "a\nb"\n]\n1. e4 e5 2. Nf3 *',
        "1. e4\nе4 занято.\n1... e5\nА. Алехин играл иначе; см. партию № 5.\n2. Кf3\nhttp://example.org/a1",
        '[Variant "Standard" ]\n[SetUp "1"]\n[FEN "' + chess.STARTING_FEN + '"]\n1. e4 e5 2. Nf3*',
    ],
)
def test_one_game_however_it_is_laid_out(text):
    assert outcomes(text) == [OPEN_GAME]


@pytest.mark.parametrize(
    ("before", "spellings", "word"),
    [
        ("1. c4 d5 2. ", "cxd5 c:d5 cd5 cd c:d cd: сd с×d5 c4d5 c4xd5", "c4:d5"),
        (BEFORE_EN_PASSANT, "exd6 exd6ep exd6e.p. ed", "e5:d6"),
        (BEFORE_PROMOTION, "bxa8=Q bxa8Q b7a8q b:a8Ф baФ", "b7:a8Ф"),
        (BEFORE_PROMOTION, "bxa8=N ba8К baK", "b7:a8К"),
        (BEFORE_CASTLING, "O-O 0-0 О—О OO e1g1 e1h1", "0-0"),
        ("1. e4 e5 2. ", "Крe2 Kpe2 Кpе2 ♔e2", "Крe1-e2"),
        ("1. e4 e5 2. ", "Bc4 Сс4 Cc4 f1c4", "Сf1-c4"),
        ("1. e4 f6 2. ", "Qh5 Qh5+ Qh5# Фh5+! Qh5+-", "Фd1-h5+"),
        ("1. f3 e5 2. g4 ", "Qh4# Qh4+ Фh4х Фh4X Qh4++", "Фd8-h4X"),
    ],
)
def test_spellings_of_a_move(before, spellings, word):
    for spelling in spellings.split():
        assert str(only(before + spelling).moves[-1]) == word, spelling


@pytest.mark.parametrize(
    ("text", "line", "word", "cause"),
    [
        (TAG + "1. e4 e5\n2. Ke3 Nc6 *", 4, "Ke3", "White's move 2 is illegal"),
        (TAG + "1. Kf3 *", 3, "Kf3", "illegal"),
        (BEFORE_CASTLING + "Kg1", 1, "Kg1", "illegal"),
        (BEFORE_PROMOTION + "bxa8", 1, "bxa8", "illegal"),
        (BEFORE_PROMOTION + "b7a8", 1, "b7a8", "illegal"),
        ("1. e4 e5 2. ed", 1, "ed", "illegal"),
        ("1. d4 d5 2. Nf3 e6 3. Nd2", 1, "Nd2", "ambiguous"),
        ("1. e4 d5 2. ed e6 3. d4 e5 4. c4 c5 5. dc", 1, "dc", "ambiguous"),
        ("1. e4 -- 2. d4", 1, "--", "null move"),
        ("1. e4 Z0", 1, "Z0", "null move"),
        ("e2e4 0000", 1, "0000", "null move"),
        ("1. Sf3 d5", 1, "Sf3", "not a move"),
        ("Sf3 Sf6\ne4", 1, "Sf3", "may hold a move"),
        ("1. e4 e5 2. сc4", 1, "сc4", "lower-case"),
        ("1. e4 Кg8-", 1, "Кg8-", "not a move"),
        ("1. Љf3", 1, "Љf3", "cp866"),
        (BEFORE_PROMOTION + "b:a8(Ф)", 1, "b:a8", "names its piece straight after"),
        ('[Event "x"]\n[Resu', 2, "[", "no moves"),
        ("1. e4 e5\nЦентр занят. 1. Кf3 Кc6", 2, "Кf3", "may be a move"),
        ("1. e4 e5 З. Кf3", 1, "Кf3", "may be a move"),
        ("1. кf3", 1, "кf3", "lower-case"),
        ("1. e4 N f6", 1, "f6", "may be a move"),
        ("1. e4 лучше e5", 1, "e5", "may be a move"),
        ("1. e4 e5 Ф", 1, "Ф", "may be a move"),
        ("1. e4 e5\nNf9", 2, "Nf9", "may be a move"),
        ("1. e4 e5 3. Nf3", 1, "3.", "out of order"),
        ("1. e4 e5 2... Nc3", 1, "2...", "White's move is due"),
        ("1. e4 e5 2. Nf3 Nc6\n1. d4", 2, "1.", "out of order"),
        ("1. e4 e5 2.", 1, "2.", "no move"),
        ("1. e4 e5 1-0\n2. Nf3", 2, "Nf3", "after a result"),
        (TAG + "1. e4 e5; 2. Кf3", 3, "; 2. Кf3", "semicolon"),
        ("1. e4 {lost e5 *", 1, "{lost e5 *", "never closed"),
        ("1. e4 {lost e5 {next} *", 1, "{lost e5 {next}", "never closed"),
        ("1. e4 e5 {lost 2. Nf3 Nc6 {next} *", 1, "{lost 2. Nf3 Nc6 {next}", "never closed"),
        ('[Result "1-0"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5', 3, "Qh5", "cut short"),
        ('[Result "*"]\n\n1. e4 {fine}\nHere the', 3, "e4", "cut short"),
        ('[Result "1-0"]\n\n', 1, "Result", "cut short"),
        ("1. e4 (1. d4 e5 *", 1, "(", "never closed"),
        ("1.d4 — d5 2.c4 — e6", 1, "d4 — d5", "dash"),
        ("1. d4 - d5", 1, "d4 - d5", "dash"),
        ('[Event "x\n[Site "y"]\n1. e4 *', 1, '[Event "x', "has the form"),
        (TAG + 'FEN "8/8/8/8/8/8/4P3/8"]\n1. e4 *', 3, "8/8/8/8/8/8/4P3/8", "set-up"),
        ("1. e4 ) e5", 1, ")", "closes no variation"),
        ('1. e4 [Note "x"] e5', 1, '[Note "x"]', "has the form"),
        ("[FEN 8/8]\n1. e4 *", 1, "[FEN 8/8]", "has the form"),
        ('[variant "Atomic"]\n1. e4 *', 1, '[variant "Atomic"]', "variant"),
        ('[FEN "k7/8/8/8/8/8/8/K7"]\n*', 1, '[FEN "k7/8/8/8/8/8/8/K7"]', "set-up"),
        ('[SetUp "1"]\n1. e4 *', 1, '[SetUp "1"]', "set-up"),
        ("8/8/8/8/8/8/4P3/8\n1. e4", 1, "8/8/8/8/8/8/4P3/8", "set-up"),
        ("8/8/8/8/8/8/8/6kK\n1. e4", 1, "8/8/8/8/8/8/8/6kK", "set-up"),
        ("1. e4 e5 2. Ke2", 1, "Ke2", "Latin K is ambiguous"),
        (TAG + "1. е4 е5 2. Kе2 *", 3, "Kе2", "Latin K is ambiguous"),
        ("1. e4 Nc6 2. Сc4 e5 3. Ke2", 1, "Ke2", "Latin K is ambiguous"),
        ("1. Kf3 e5 2. e5", 1, "e5", "White's move 2 is illegal"),
    ],
)
def test_a_faulty_game_is_refused_with_its_cause(text, line, word, cause):
    fault = only(text).fault
    assert (fault.line, fault.word) == (line, word)
    assert cause in fault.cause


@pytest.mark.parametrize(
    ("text", "word", "note"),
    [
        ("1. e4 Nc6 2. Ke2", "Крe1-e2", None),
        ("1. e4 Кc6 2. Ke2", "Кg1-e2", None),
        (TAG + "1. e4 e5 2. Ke2", "Крe1-e2", None),
        (TAG + "1. e4 Кc6 2. Ke2 *", "Кg1-e2", None),
        ("1. Kf3", "Кg1-f3", "read as the knight"),
        ("1. f3 e5 2. Kf2", "Крe1-f2", "read as the king"),
    ],
)
def test_latin_k(text, word, note):
    translation = only(text)
    assert str(translation.moves[-1]) == word
    assert [note in remark.cause for remark in translation.notes] == ([True] if note else [])


@pytest.mark.parametrize(
    ("text", "noted"),
    [
        ("1. Nxf3", ["Nxf3"]),
        ("1. e4+", ["e4+"]),
        ("1. e4 d5 2. e4-d5", ["e4-d5"]),
        ("1. e4 f6 2. Qh5", []),
        ("1. e2-e4 f7-f6 2. Фd1-h5", ["Фd1-h5"]),
    ],
)
def test_a_false_mark_is_mentioned_and_a_missing_one_only_in_contest_notation(text, noted):
    assert [remark.word for remark in only(text).notes] == noted


@pytest.mark.parametrize(
    ("text", "games"),
    [
        (f"{TAG}1. e4 *\n\ufeff{TAG}1. d4 *", ["e2-e4", "d2-d4"]),
        (f"{TAG}1. e4\n{TAG}1. d4", ["e2-e4", "d2-d4"]),
        (f"{TAG}{TAG}1. d4", ["", "d2-d4"]),
        ("1. e4 * 1. d4 1-0 {end}", ["e2-e4", "d2-d4"]),
        ("e2e4 e7e5*\nd2d4 d7d5*", ["e2-e4 e7-e5", "d2-d4 d7-d5"]),
        ('[Result "*"]\n1. e4*\n\nPage 1', ["e2-e4"]),
        ("e2e4 *\nd2d4 *", ["e2-e4", "d2-d4"]),
        ("1. e4 e5\n\n1. d4", ["e2-e4 e7-e5", "d2-d4"]),
        ("Первая\n1. e4 e5\n\nВторая\n1. d4", ["e2-e4 e7-e5", "d2-d4"]),
        ("1. e4\n\nХорошо и\n1. d4.\n\n1... e5", ["e2-e4 e7-e5"]),
        ("1. e4\nЧёрные сдались.\nПартия 2\n1. d4", ["e2-e4", "d2-d4"]),
        ("1. e4 1-0\nПартия 2: 1. d4 0-1", [None]),
        ("1. e4 1-0\n\n8/8/8/8/8/8/4P3/8\n1. e4", ["e2-e4", None]),
        ('[Result "0-0"]\n0-0\n[Result "0-0"]\n1. e4 0-0', ["", "e2-e4"]),
        (f"{TAG}1. e4 {{lost *\n\n{TAG}1. d4 {{kept}} *", [None, "d2-d4"]),
        (f"{TAG}1. e4 (lost *\n\n{TAG}1. d4 *", [None, "d2-d4"]),
        ('[Result "0-1"]\n1. f3 e5 2. g4 Qh4', ["f2-f3 e7-e5 g2-g4 Фd8-h4X"]),
        ("1. e4 e5\nЧёрные сдались.\n\nПартия 2\n1. d4", ["e2-e4 e7-e5", "d2-d4"]),
        (" \n{only a comment}\n", []),
    ],
)
def test_where_games_end(text, games):
    assert outcomes(text) == games


@pytest.mark.parametrize(
    "piece", ["{", "{a{b}", "(", '[a "', '[a "b" ', "[a “b”] ", "1", "+", "N ", "word\n", "\n", ";a", " ;e4"]
)
def test_a_long_run_of_one_fragment_is_read_to_its_end(piece):
    """A scanner that searched on from every fragment would not finish this."""
    games = outcomes(f"{piece * 20_000}e9\n{TAG}1. d4 *\n{TAG}1. e4 *")
    assert games[-1] == "e2-e4"


@pytest.mark.parametrize("seed", range(20))
def test_random_games_agree_with_python_chess_both_ways(seed):
    rng, board, records = random.Random(seed), chess.Board(), []
    while len(records) < 300 and (moves := list(board.legal_moves)):
        move = rng.choice(moves)
        records.append(Record.of(board, move))
        board.push(move)
    pgn = write_pgn(Game(records))
    assert list(chess.pgn.read_game(io.StringIO(pgn)).mainline_moves()) == board.move_stack
    assert only(pgn).text == str(Game(records))
    assert only(" ".join(move.uci() for move in board.move_stack)).text == str(Game(records))


@pytest.mark.parametrize("seed", range(4))
def test_short_notation_names_the_moves_that_python_chess_finds(seed):
    """Moves that leave the king in check are among the words, and no word says which piece is meant."""
    rng, board = random.Random(seed), chess.Board()
    while board.ply() < 150 and (legal := list(board.legal_moves)):
        for move in board.pseudo_legal_moves:
            piece, square = board.piece_type_at(move.from_square), move.to_square
            if piece != chess.PAWN and not board.is_castling(move):
                due = [
                    other.from_square
                    for other in legal
                    if (board.piece_type_at(other.from_square), other.to_square) == (piece, square)
                    and not board.is_castling(other)
                ]
                word = chess.piece_symbol(piece).upper() + chess.square_name(square)
                position = Position.from_fen(board.fen())
                found = resolve(position, read_move(word), KING)
                if len(due) == 1:
                    assert (found.source, found.target) == (due[0], square)
                else:
                    assert found is (Unresolved.AMBIGUOUS if due else Unresolved.ILLEGAL)
                assert str(position) == str(Position.from_fen(board.fen()))
        board.push(rng.choice(legal))


@pytest.mark.parametrize(
    "moves",
    [
        "1. e4 e5\n2.Nf3 Nc6 3.\nBb5 1-0",
        "1. e4 e5\n2. Ke3 *",
        "1. e4+ e5 2. *",
        "1. e4 3. d4 *",
        "1. e4 {[%clk 0:03:00]}\n1... e5 {a} 2. Nf3{b}2...Ke6 1-0 {c}",
        "1. e4 {a} 1... e5 2. Nf3 1... Nc6 *",
        "1. e4 e5 1... Nf3 *",
        "{a}",
        "1. e4 ba e5 *",
        "1. e4 d5 2. e4x d5 1/2-1/2",
        "*",
    ],
)
def test_the_shortcut_for_plain_pgn_changes_no_result(moves):
    """A glyph takes a game off the shortcut."""
    plain, commented = only(TAG + moves), only(TAG + "$1 " + moves)
    assert (plain.moves, str(plain.fault)) == (commented.moves, str(commented.fault))
    assert list(map(str, plain.notes)) == list(map(str, commented.notes))


def test_a_pinned_pawn_does_not_capture_en_passant():
    position = Position.from_fen("8/8/8/K2pP2r/8/8/8/7k w - d6")
    assert resolve(position, read_move("exd6"), KING) is Unresolved.ILLEGAL


def test_a_word_in_square_brackets_inside_a_comment_gets_no_notice():
    games = read_games(f"{TAG}1. e4 *\n{TAG}1. d4 {{a [word]}} *")
    assert [game.skipped for game in games] == [[], []]


def test_a_game_of_too_many_tokens_is_refused_and_the_next_is_read():
    first, second = read_games("(" * 2**21 + f"\n{TAG}1. e4 *")
    assert "more than 100000 words" in first.fault.cause
    assert translate(second).text == "1. e2-e4\n"
