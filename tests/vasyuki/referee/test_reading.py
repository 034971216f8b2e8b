import pytest

import vasyuki
from vasyuki.referee.notation import read_record
from vasyuki.referee.reading import read_game
from vasyuki.referee.verdict import judge_records


def moves(text, strict=False):
    return " ".join(map(str, read_game(text, strict)))


def refusal(text, strict=False):
    with pytest.raises(vasyuki.UnreadableInput) as caught:
        vasyuki.judge(text, strict)
    return caught.value


@pytest.mark.parametrize(
    "text",
    [
        "1. e2-e4 e7-e5\r\n2. Кg1-f3\r\n",
        "1. e2-e4 e7-e5\r2.Кg1-f3",
        "\ufeff1.e2-e4 e7-e5 2.Кg1-f3",
        "\n  1.\ne2—e4\ne7–e5\n\n2.\nКg1−f3",
        "e2-e4 e7-e5 Kg1-f3",
        "e2 - e4 e7\xa0-\te5\nКg1 -f3",
        "1. е2-Е4 E7-E5 2. KG1-F3",
        "1. e2-e4 ...\n1. ... e7-e5\n2. Кg1-f3 …",
        "1. e2-e4... 1...e7-e5 2. Кg1-f3",
        "1. e2-e4 1… e7-e5 02. Кg1-f3",
        "1. e2-e4! e7-e5?!, 2. Кg1-f3 !!",
        "1. e2-e4; e7-e5;\n2. Кg1-f3\n«Шахматы», 1956, № 3. С. 12.",
        "1. e2-e4 e7-e5,2. Кg1-f3.",
        "1. e2-e4 e7-e5 2. Кg1-f3 1-0",
        "1. e2-e4 e7-e5 2. Кg1-f3 0 - 1",
        "1. e2-e4 e7-e5 2. Кg1-f3 1/2-1/2",
        "1. e2-e4 e7-e5 2. Кg1-f3 ½–½",
        "1. e2-e4 e7-e5 2. Кg1-f3 *",
        "1. e2-e4 e7-e5 2. Кg1-f3 1/2",
        "1. e2-e4 e7-e5 2. Кg1-f3, и белые с трудом выиграли...\n1:0",
        "1. e2-e4 e7-e5 2. Кg1-f3 ... Чёрные сдались!",
        "1. e2-e4 e7-e5 2. Кg1-f3\nи так далее ...",
        "Партия 3\n1858 год\n22.06.1849\n\ne2-e4 e7-e5 Кg1-f3",
        "С42 Игра 2x2\ne2-e4 e7-e5 Кg1-f3 с выигрышем",
        "Партия 3 (без ладьи a1)\n1) e2-e4 e7-e5\n2) К g1-f3",
        "1 e2-e4\n1 ... e7-e5\n2 Кg1-f3 ±",
        "- 1. e2-e4 — e7-e5\n- 2. Кg1-f3",
        "<h1>Партия</h1><p>1. <b>e2-e4</b> e7-e5</p><p>2. Кg1-f3</p>",
        "| № | Белые | Чёрные |\n|---|---|---|\n| 1 | e2-e4 | e7-e5 |\n| 2 | Кg1-f3 | |",
        "Ответ на e2-e4\n 1. e2-e4 e7-e5 2. Кg1-f3",
    ],
)
def test_layouts(text):
    assert moves(text) == "e2-e4 e7-e5 Кg1-f3"


@pytest.mark.parametrize(
    ("typed", "exact"),
    [
        *[(f"e2{sign}d3", "e2:d3") for sign in ["x", "х", "×", " : "]],
        *[(f"Фd1-h5{mark}", "Фd1-h5X") for mark in "#XxХх×"],
        *[(f"{letter}e1-e2++", "Крe1-e2+") for letter in ["Kp", "Кp", "Kр", "Кр"]],
        ("Cс1-а3", "Сc1-a3"),
        ("C2-С4", "c2-c4"),
        ("O-O", "0-0"),
        ("0-0X", "0-0X"),
        ("о–о", "0-0"),
        ("e2‑e4", "e2-e4"),
        ("1.О—О—О+", "0-0-0+"),
        ("1.0 - 0x", "0-0X"),
        ("1.0‑O", "0-0"),
        ("c7-c8=Ф+!", "c7-c8Ф+"),
        ("g2xh1K", "g2:h1К"),
        ("g2-g1Kp", "g2-g1Кр"),
    ],
)
def test_spellings(typed, exact):
    assert moves(typed) == exact


@pytest.mark.parametrize(
    ("text", "line", "word", "cause"),
    [
        ("1. e2-e4 e7-e5\n3. d2-d4", 2, "3.", "out of order: move 2 is due"),
        ("1. e2-e4 e7-e5\n1. d2-d4", 2, "1.", "out of order: move 2 is due"),
        ("2. e2-e4 e7-e5", 1, "2.", "out of order: move 1 is due"),
        ("1. e2-e4\n2. d2-d4 d7-d5", 2, "2.", "Black's half of move 1"),
        ("1. e2-e4 e7-e5\n2.", 2, "2.", "no move"),
        ("1.", 1, "1.", "no move"),
        ("0. e2-e4", 1, "0.", "move 1 is due"),
        ("1. e2-e4 e7-e5 2.\n2. d2-d4", 1, "2.", "no move"),
        ("1. ... e7-e5", 1, "1. ...", "White's move is due"),
        ("1. e2-e4 e7-e5 2...d7-d5", 1, "2...", "White's move is due"),
        ("1. e2-e5 e7-e5\n\n2. dxc4", 3, "dxc4", "short notation"),
        ("e4 e5", 1, "e4", "vasyuki convert"),
        ("Кf3 Кf6\ne2-e4", 1, "Кf3", "short notation"),
        ("Ng1-f3\ne7-e5", 1, "Ng1-f3", "English"),
        ("1. c7-c8Q", 1, "c7-c8Q", "English"),
        ('[Event "?"]\n1. e2-e4', 1, '[Event "?"]', "PGN"),
        ("кg1-f3\ne7-e5", 1, "кg1-f3", "lower-case"),
        ("1. Кg1-f3".encode("koi8-r").decode("cp1251"), 1, "лg1-f3", "KOI8-R"),
        ("1. Кg1-f3".encode("cp866").decode("cp1251"), 1, "Љg1-f3", "cp866"),
        ("1. Кg1-f3".encode().decode("cp1251"), 1, "Рљg1-f3", "UTF-8"),
        ("1. e2-e4 Сf8-c5".encode("cp866").decode("cp1251"), 1, "‘f8-c5", "cp866"),
        (" " * 500 + "x", 1, "x", "no moves"),
        ("1. e2-e4 cd", 1, "cd", "short notation"),
        ("1. e2-e4 00", 1, "00", "may be a move"),
        ("1. e2-e4 ОО-", 1, "ОО-", "may be a move"),
        ("1. c7-c8 Ф", 1, "c7-c8", "new piece"),
        ("1. c7-c8 с", 1, "c7-c8", "new piece"),
        ("1. e2-e4 х", 1, "х", "apart from its move"),
        *[
            (f"1. e2-e4 {word} 1-0", 1, word, "")
            for word in ["ед", "Ксб", "КрЕЗ", "сЗ", "хх", "Фх", "к", "рокировка"]
        ],
        ("1. e2-e4 (0-0) 1-0", 1, "(0-0)", "may be a move"),
        ("1. c7-c8 (ферзь)", 1, "c7-c8", "new piece"),
        ("1. c7-c8[Ф]", 1, "c7-c8", "new piece"),
        ("1. c7-c8 Ф e7-e5", 1, "c7-c8", "new piece"),
        ("1. e2-e4 и т. д.", 1, "и", "may be a move"),
        ("1. e2-e4 хороший ход", 1, "хороший", "start them on a new line"),
        ("Без ладьи a1\ne2-e4 e7-e5", 1, "Без", "start the game"),
        ("1. e2-e4\n1. e2-e4 e7-e5\n2. d2-d4", 2, "1.", "Black's half"),
        ("д2-д4 д7-д5\nc2-c4", 1, "д2-д4", "may hold a move"),
        ("Кgl-fЗ\nd7-d5", 1, "Кgl-fЗ", "may hold a move"),
        ("1 e4 e5\nКg1-f3", 1, "e4", "short notation"),
        ("1. e2-e9", 1, "e2-e9", "not a move"),
        ("1. e2-e4e7-e5", 1, "e2-e4e7-e5", "not a move"),
        ("1. e2-e4 лучше сразу\ne7-e5", 2, "e7-e5", "may be a move"),
        ("1. e2-e4 e7-e5 1-0\n2. d2-d4", 2, "d2-d4", "holds one game"),
        ("1. e2-e4 e7-e5 1-0\n1. d2-d4", 2, "d2-d4", "a second game"),
        ("1. e2-e4 e7-e5\nЗ. Кg1-f3", 2, "Кg1-f3", "may be a move"),
        ("1. e2-e4 ?g8-f6", 1, "?g8-f6", "a question mark where a piece letter is due"),
        ("Моя партия: 1. e4 e5\n2. Кf3", 1, "Моя", "a line of its own"),
        ("1. ничья", 1, "ничья", "not a move"),
        ("\nпросто текст", 2, "просто", "no moves"),
        ("Ходы: e2-e4 e7-e5\nКg1-f3", 1, "Ходы:", "may hold a move"),
    ],
)
def test_refusals(text, line, word, cause):
    error = refusal(text)
    assert (error.line, error.word) == (line, word)
    assert cause in str(error)
    assert str(error).startswith(f"line {line}: {word!r}: ")


def test_reading_is_lenient_by_default():
    assert read_game("1.e2-e4") == read_game("1. e2-e4", strict=True) != read_game("1. d2-d4")


def test_long_lines_and_long_titles():
    assert moves("Партия\n" * 300 + "e2-e4 " * 300) == " ".join(["e2-e4"] * 300)
    assert "no moves" in refusal("Партия\n" * 300).cause


def test_a_long_word_is_quoted_in_part():
    assert f"'{'z' * 40}': " in str(refusal("1. " + "z" * 10_000))


@pytest.mark.parametrize("text", ["", "\n", " \r\n\t\xa0", "\ufeff"])
def test_an_empty_game(text):
    assert moves(text) == moves(text, strict=True) == ""


def test_strict_accepts_any_gaps_and_either_line_end():
    assert moves("1.\xa0 e2-e4\te7-e5 \r\n2.  Кg1-f3\n\n", strict=True) == "e2-e4 e7-e5 Кg1-f3"


@pytest.mark.parametrize(
    ("text", "line", "word", "cause"),
    [
        ("1. e2-e4 e7-e5 2. d2-d4", 1, "2.", "`1. e2-e4 e7-e5` on this line"),
        ("1. e2-e4\ne7-e5", 1, None, "`1. e2-e4 e7-e5` on this line"),
        ("1. e2-e4 e7-e5\n\n2. d2-d4", 2, None, "blank line"),
        (" 1. e2-e4", 1, None, "indent"),
        ("1.e2-e4", 1, "1.e2-e4", "`1. e2-e4`"),
        ("1. e2-e4 e7-e5\n2. Kg1-f3", 2, "Kg1-f3", "`2. Кg1-f3`"),
        ("1. e2-e4 e7-e5\n1-0", 2, "1-0", "ends with the last move"),
        ("Партия\n1. e2-e4", 1, "Партия", "`1. e2-e4`"),
    ],
)
def test_strict_refuses_the_rest(text, line, word, cause):
    error = refusal(text, strict=True)
    assert (error.line, error.word) == (line, word)
    assert cause in error.cause


def test_strict_allows_two_hundred_moves_and_no_more():
    text = "".join(f"{number}. e2-e4 e7-e5\n" for number in range(1, 201))
    assert len(read_game(text, strict=True)) == 400
    assert (
        str(refusal(text + "201. e2-e4", strict=True)) == "line 201: exact notation allows at most 200 moves"
    )
    assert "ends with the last move" in refusal(text + "1-0", strict=True).cause


@pytest.mark.parametrize("text", ["1. Kg1-f3", "1. е2-е4"])
def test_strict_says_that_a_letter_only_looks_right(text):
    with pytest.raises(vasyuki.UnreadableInput, match="a Latin letter for a Russian one"):
        vasyuki.judge(text, strict=True)


def test_records_are_judged_as_their_text_is():
    verdict = judge_records([read_record(word) for word in ["e2-e4", "d7-d5", "e4-d5"]])
    assert verdict.output == "Ход белых #2. Не указано взятие.\n"
    assert verdict == vasyuki.judge("1. e2-e4 d7-d5 2. e4-d5")
