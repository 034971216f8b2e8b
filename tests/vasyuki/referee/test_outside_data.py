import csv

import pytest

import vasyuki
from benchmarks.games import real_games
from oracle import Oracle
from tests.support.positions import perft
from vasyuki.contest.decoding import decode_game
from vasyuki.referee.position import Position

pytestmark = pytest.mark.slow


def test_real_games_reach_the_final_board_of_python_chess(outside_data):
    games = list(real_games(outside_data))
    assert len(games) == 3088
    for text, board in games:
        assert vasyuki.judge(text).output == Oracle().draw(board), text


def test_typed_games_give_their_answers(outside_data):
    answers = list((outside_data / "typed").glob("*.a"))
    assert len(answers) == 35
    for answer in answers:
        text = decode_game(answer.with_suffix(".txt").read_bytes())
        assert vasyuki.judge(text).output == answer.read_text(encoding="utf-8"), answer.name


def test_unreadable_typed_games_are_refused_at_their_line(outside_data):
    table = (outside_data / "typed" / "UNREADABLE.tsv").read_text(encoding="utf-8")
    rows = list(csv.DictReader(table.splitlines(), delimiter="\t"))
    assert len(rows) == 3
    for row in rows:
        with pytest.raises(vasyuki.UnreadableInput) as caught:
            vasyuki.judge(decode_game((outside_data / "typed" / row["file"]).read_bytes()))
        assert caught.value.line == int(row["line"])


@pytest.mark.parametrize("part", range(4))
def test_published_perft_counts(outside_data, part):
    lines = (outside_data / "perft.epd").read_text().splitlines()
    assert len(lines) == 136
    for line in lines[part::4]:
        fen, *results = line.split(";")
        counts = {int(result.split()[0][1:]): int(result.split()[1]) for result in results}
        depth = max(depth for depth, count in counts.items() if count <= 12_000 or depth <= 2)
        assert perft(Position.from_fen(fen), depth) == counts[depth], line
