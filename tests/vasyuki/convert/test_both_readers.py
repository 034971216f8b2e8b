"""`judge` and `convert` on the same typed games: prose, page marks, encodings and slips of the finger."""

import random
import re

import chess
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from fuzz.generation.respelling import respelled
from oracle.game import Game
from oracle.notation import Record
from vasyuki.contest.decoding import decode_game
from vasyuki.convert import split_games, translate
from vasyuki.referee.errors import UnreadableInput
from vasyuki.referee.reading import read_game
from vasyuki.referee.reading.refusals import FOR_CONVERT

pytestmark = pytest.mark.slow

TWO, FOUR = ["d2-d4", "d7-d5"], ["d2-d4", "d7-d5", "Кg1-f3", "Кg8-f6"]
ANNOTATIONS = [
    "\nОбе стороны заняли центр.\n",
    "\nКонь встаёт на f3 (а не на h3), грозя Кf3-e5.\n",
    "\nВ партии 1927 г. было 90. Кb1-c3 0-0 91. e2-e4.\n\nС этим планом можно спорить!\n",
    " Сильный ход. ",
    " (90. c2-c4 e7-e6 (или 90... c6)) ",
    " {the main line} ",
    " ± ",
    "[3] ",
]
KEYS = "abcdefghqwxlK0123456789уефсваКФЗбо-:.,+ (\n"


def judged(text):
    """The moves and the notices, or the refusal."""
    skipped = []
    try:
        return list(map(str, read_game(text, on_skip=skipped.append))), skipped
    except UnreadableInput as error:
        return None, error


def converted(text):
    games = list(split_games(text))
    translations = list(map(translate, games))
    if fault := next((each.fault for each in translations if each.fault), None):
        return None, fault
    moves = [move for each in translations for move in each.moves]
    return moves, [notice for game in games for notice in game.skipped]


def random_game(rng):
    """In long notation, and in short notation with Russian letters."""
    board, records, short = chess.Board(), [], []
    letters = str.maketrans({"K": "Кр", "Q": "Ф", "R": "Л", "B": "С", "N": "К", "x": ":", "O": "0"})
    for _ in range(rng.randint(1, 40)):
        if moves := list(board.legal_moves):
            records.append(Record.of(board, move := rng.choice(moves)))
            short.append(board.san_and_push(move).translate(letters))
    return Game(records), short


def numbered(words):
    return "".join(f"{ply // 2 + 1}. {' '.join(words[ply : ply + 2])}\n" for ply in range(0, len(words), 2))


GENERATORS = st.integers(0, 2**32).map(random.Random)


@pytest.mark.parametrize("read", [judged, converted])
@pytest.mark.parametrize(
    "text",
    [
        "1. e2-e4 e7-e5\n2. конь берёт пешку",
        "1. e2-e4 e7-e5\n2. выводим коня",
        "1. e2-e4\n1... ответ пешкой",
        "1. e2-e4 пешка вперёд",
        "1. e2-e4 у7-у5",
        "1. e2-e4 e7-e5\nЗ. Кg1-f3",
        "1. e2-e4 e7-e5\nДалее 2. Кg1-f3",
        "1. e2-e4 e7-e5\nБелые сдались ввиду\n2. Кg1-f3",
        "1. e2-e4 e7-e5\nЦентр занят.\n3. Кg1-f3",
        "1. e2-e4 e7-e5\nЦентр занят.\nКg1-f3",
        *[f"1. e2-e4 e7-e5\nЦентр занят.\n{number} Кg1-f3 Кb8-c6" for number in ["2ю", "З.", "z."]],
        "1. e2-e4 e7-e5\nЦентр занят.\nКf3 Кc6",
        "1. e2-e4 e7-e5\nНичья по предложению белых. Могло быть\n2. Кg1-f3 Кb8-c6.",
        "1. e2-e4 e7-e5\nИ белые выиграли. Не помогало\n2. Кg1-f3",
        "1. e2-e4 e7-e5\nПотеря темпа. 2. Кg1-f3 даёт белым мало.",
        "1. e2-e4 e7-e5\n2. ?g1-f3 ?b8-c6",
        "1. e2-e4 e7-e5\n2. Кg1-f3 \ufffd",
        *[f"1. e2-e4 e7-e5\n{words} Кg1-f3 Кb8-c6" for words in ["Второй ход:", "Затем", "Центр занят."]],
        "1. e2-e4 e7-e5\n2-й ход: Кg1-f3",
        "1. e2-e4 e7-e5\nНадёжно.\nЗ. Кf3 Кc6, и ничья.",
        *[f"1. e2-e4 e7-e5\n{words}\n2. d2-d4" for words in ["Белые сдаются.", "Могло последовать"]],
        "1. e2-e4\nf7-f6 было бы ошибкой.",
        "Моя партия: 1. e2-e4 e7-e5",
        "у2-у4\ne7-e5",
        "Партия\nу2 у4\ne7-e5",
        "пешка на е4\ne7-e5",
        "Ход у2-у4\ne7-e5",
    ],
)
def test_words_that_may_be_a_move_are_refused_for_good(read, text):
    moves, error = read(text)
    assert moves is None
    assert error.reason not in FOR_CONVERT


@pytest.mark.parametrize("read", [judged, converted])
@pytest.mark.parametrize(
    ("before", "after", "line"),
    [
        ("", "\nНичья, пешка d4 защищена. Москва, 1927", 2),
        ("", "\nПешка d4 защищена, грозит Кg1-f3.", 2),
        ("", "\n22.06.1849, 3-й тур", 2),
        ("", "\n1927. Васюки", 2),
        ("", "\nМат на f7.", 2),
        ("", "\nГде я ошибся?", 2),
        ("", "\nСдались ввиду Фd1-h5 g7-g6.", 2),
        ("", " Draw agreed (see 1. d2-d4).", 1),
        ("", "¹", 1),
        ("[b]", "[/b][12]<br>", 1),
        ("12. Ферзевый гамбит\n", "", 1),
        ("\nD06 О. Бендер — Н. Н.\nОтвет на d2-d4\n", "", 2),
    ],
)
def test_what_is_skipped_is_named(read, before, after, line):
    moves, [notice] = read(f"{before}1. d2-d4 d7-d5{after}")
    assert moves == TWO
    assert notice.line == line
    assert "skipped" in str(notice)


@pytest.mark.parametrize(
    "text",
    [
        "1. d2-d4 d7-d5\nОбе стороны заняли центр.\n2. Кg1-f3 Кg8-f6",
        "1. d2-d4 d7-d5\n2. Кg1-f3 (2. c2-c4)\n2. ... Кg8-f6",
        "1. d2-d4 d7-d5\n2. Кg1-f3 (лучше c4) Кg8-f6",
        "1. d2-d4 d7-d5\n2. Кg1-f3 [2. c2-c4 e7-e6]\n2... Кg8-f6",
        "1. d2-d4 d7-d5\nСпокойно. 2. c2-c4 острее.\n2. Кg1-f3 Кg8-f6",
        "1. d2-d4 d7-d5\nБелые выиграли темп.\n2. Кg1-f3 Кg8-f6",
        "1. d2-d4 d7-d5\nОстрее\n2. c2-c4.\n2. Кg1-f3 Кg8-f6",
        "1. d2-d4 d7-d5\nЦентр занят\n2. Кg1-f3 Кg8-f6",
        "1. d2-d4 d7-d5\nЦентр занят.2.Кg1-f3 Кg8-f6",
        "1. d2-d4 d7-d5 (центр; так принято) 2. Кg1-f3 Кg8-f6",
        "1. d2-d4 d7-d5\nЕсть два плана:\n1) c4 с атакой;\n2) Кc3 Кf6.\n2. Кg1-f3 Кg8-f6",
        "1. D2-D4 d7 - d5\n2. Кg1-f3...\nКонь вышел.\n2…Кg8-f6",
    ],
)
def test_annotations_are_sent_to_convert_and_convert(text):
    assert judged(text)[1].reason in FOR_CONVERT
    moves, notices = converted(text)
    assert (moves, len(notices)) == (FOUR, 1)


@pytest.mark.parametrize("sign", ["±", "+-", "=", "-/+", "+="])
def test_an_evaluation_on_a_move_is_sent_to_convert(sign):
    text = f"1. d2-d4 d7-d5{sign} 2. Кg1-f3 Кg8-f6"
    assert judged(text)[1].reason in FOR_CONVERT
    assert converted(text)[0] == FOUR


@pytest.mark.parametrize("prose", ["\nЭто известно с XV века.\n", " Так играют давно. "])
def test_numbers_with_no_dot_carry_a_game_past_an_annotation(prose):
    assert converted(f"1 d4 d5{prose}2 Кf3 Кf6")[0] == FOUR


@pytest.mark.parametrize("read", [judged, converted])
def test_a_star_after_a_move_is_a_footnote_if_the_game_goes_on(read):
    assert read("1. d2-d4* d7-d5*\n2. Кg1-f3 Кg8-f6\n\n* Примечание редактора.")[0] == FOUR


@pytest.mark.parametrize("words", ["мат", "— мат!", "шах и мат."])
def test_a_mate_in_words_gives_no_verdict(words):
    text = f"1. f2-f3 e7-e5 2. g2-g4 Фd8-h4 {words}"
    assert judged(text)[1].reason in FOR_CONVERT
    assert converted(text)[0][-1] == judged(text.replace("h4", "h4X"))[0][-1] == "Фd8-h4X"


@pytest.mark.parametrize("capture", ["Ф: e5", "Ф :e5", "Ф x e5", "Фe7: e5", "Фe: e5", "Ф:e5[1]"])
def test_spaces_round_a_sign(capture):
    assert converted(f"1. d4 e5 2. d : e Фe7 3. a3 {capture}")[0][3:] == ["Фd8-e7", "a2-a3", "Фe7:e5"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("end", ["", "\x1a", "\r\n" + "\x1a" * 90])
def test_files_from_dos_and_windows(encoding, end):
    text = decode_game((numbered(FOUR) + end).encode(encoding))
    assert judged(text) == converted(text) == (FOUR, [])


@settings(max_examples=300)
@given(GENERATORS)
def test_a_respelled_game_gives_the_clean_one(rng):
    game, _ = random_game(rng)
    text = respelled(game, rng.getrandbits(32), [rng.getrandbits(64) for _ in game])
    assert judged(text)[0] == converted(text)[0] == list(map(str, game))


@settings(max_examples=300)
@given(GENERATORS, st.booleans())
def test_an_annotated_game_gives_the_clean_one(rng, is_short):
    game, short = random_game(rng)
    clean = list(map(str, game))
    text = "".join(
        f"{ply // 2 + 1}.{'..' * (ply % 2)} {word}{rng.choice([' '] * 20 + ANNOTATIONS)}"
        for ply, word in enumerate((short if is_short else clean)[:-1])
    )
    text += f"{(len(game) + 1) // 2}.{'..' * (1 - len(game) % 2)} {(short if is_short else clean)[-1]}"
    assert converted(text)[0] == clean
    moves, error = judged(text)
    assert moves == clean or error.reason in FOR_CONVERT


@settings(max_examples=1500)
@given(GENERATORS, st.booleans(), st.booleans())
def test_one_typo_loses_no_move(rng, is_short, is_numbered):
    game, short = random_game(rng)
    words = short if is_short else list(map(str, game))
    text = numbered(words) if is_numbered else "\n".join(words)
    # The first move and the last have no number on one side to guard them.
    place = rng.choice([rng.randrange(len(text)), rng.randrange(9), len(text) - 1 - rng.randrange(12)])
    text = text[:place] + rng.choice(["", *KEYS]) + text[place + rng.randrange(2) :] if place >= 0 else text
    # A sign between two short moves makes one long move of them, and a slip in castling may make a result.
    assume(
        not re.search(r"[01]-[01]\s*\Z", text)
        and not (is_short and re.search(r"\d\s*[-:x]\s*[a-hсе]", text[max(0, place - 2) : place + 3]))
    )
    for moves, _ in [judged(text), converted(text)]:
        assert moves is None or len(moves) >= len(game), text


FRAGMENTS = ["1", "2", "3", ".", "...", "…", " ", " ", " ", "\n", "\n", "e2-e4", "e7-e5", "Кf3", "0-0", "1-0"]
FRAGMENTS += ["Центр занят.", "и", "(", ")", "{", "}", "[", "]", "?", "*", "±", ",", "З", "сдались", "1927"]


@settings(max_examples=1500)
@given(st.sampled_from(["", "1. e2-e4", "1. e2-e4 e7-e5", "e2-e4"]), st.lists(st.sampled_from(FRAGMENTS)))
def test_any_text_is_read_to_its_end_or_refused(start, fragments):
    text = start + "".join(fragments)
    for moves, outcome in [judged(text), converted(text)]:
        if moves is None:
            assert 1 <= outcome.line <= text.count("\n") + 1
        else:
            assert moves[:1] == ["e2-e4"] or not start
