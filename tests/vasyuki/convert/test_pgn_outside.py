"""Other people's PGN, with python-chess's own reader as the reference wherever it can be trusted."""

import io

import pytest

from benchmarks.plain_convert import contest_texts
from vasyuki import judge
from vasyuki.contest.decoding import decode
from vasyuki.convert import translate, write_pgn
from vasyuki.referee.reading.games import read_games
from vasyuki.referee.verdict import judge_records

pytestmark = pytest.mark.slow

SET_UP, VARIANT, NULL = "set-up position", "variant", "null move"

# For each game, the number of its half-moves, or the cause of its refusal.
AWKWARD = {
    "antichess": [VARIANT] * 2,
    "backslash-in-tag": [NULL],
    "blank-line-in-tags": [134],
    "bom-with-moves": [61],
    "chess960": [VARIANT] * 4,
    "clock-comments": [77],
    "comments-and-variations": [89],
    "cp1251-russian-letters": [64],
    "en-passant-suffix": [164],
    "fen-black-to-move": [SET_UP],
    "illegal-move": ["Black's move 46 is illegal"],
    "latin1-odds": [SET_UP] * 32,
    "nested-comment": [1],
    "null-move-dashes": [SET_UP] * 2,
    "null-move-z0": [NULL],
    "uci-moves": [113],
    "utf8-bom": [0, 0],
    "zeros-castling": [7, 4, 8, 56, SET_UP, 8, NULL, 8, 1, SET_UP, 3, 7, SET_UP, 3, 5],
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_files(outside_data, name):
    games = read_games(decode((outside_data / "pgn" / "awkward" / f"{name}.pgn").read_bytes()))
    for translation, expected in zip(map(translate, games), AWKWARD[name], strict=True):
        if isinstance(expected, str):
            assert expected in translation.fault.cause
        else:
            assert (len(translation.moves), translation.fault, translation.notes) == (expected, None, [])
            assert judge(translation.text, strict=True).violation is None


def test_real_games_survive_the_trip_there_and_back(outside_data):
    text = decode((outside_data / "pgn" / "games.pgn").read_bytes())
    games, original = list(read_games(text)), contest_texts(io.StringIO(text))
    assert len(games) == 3088
    for game in games:
        records = translate(game).moves
        assert judge_records(records).violation is None
        (returned,) = read_games(write_pgn(records))
        # The file is in canonical SAN, so the very words must come back.
        assert [word.text for word in returned.moves] == [word.text for word in game.moves]
        assert translate(game).text == next(original)
