from random import Random
from types import SimpleNamespace

import chess
import pytest

from fuzz.campaign.corpus import Corpus
from fuzz.history import History
from fuzz.programs.files import PGN_FILES, users_games
from fuzz.programs.positions import ROUND, SITUATIONS, round_of
from fuzz.programs.program import Ability
from fuzz.programs.questions import FOR_ENGINES, FOR_LIBRARIES
from fuzz.programs.questions.legal_moves import LegalMoves
from fuzz.search.chess960 import back_ranks, with_rook_arriving
from fuzz.search.endings import MOST_MOVES
from fuzz.search.repetitions import Twist, repeating_game
from fuzz.search.set_up import is_plausible
from vasyuki import VasyukiError

ABLE = SimpleNamespace(abilities=set(Ability), reads_fen=True, in_own_terms=lambda history: history)
ROOKS = "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1"


@pytest.mark.slow
@pytest.mark.parametrize("questions", [FOR_ENGINES, FOR_LIBRARIES], ids=["engines", "libraries"])
def test_the_first_thousand_positions_have_every_family_and_both_sizes(questions):
    probes = [probe for number in range(1000 // ROUND) for probe in round_of(ABLE, questions, 5, number)]
    reached = {situation.family for probe in probes for situation in probe.situations}
    assert {situation.family.name for situation in SITUATIONS if situation.family not in reached} == set()
    assert max(len(probe.history) for probe in probes) == 1000
    assert History("4k3/8/8/8/8/8/4p3/R3K2R w KQ - 0 1") in [probe.history for probe in probes]
    assert MOST_MOVES in [probe.history for probe in probes]
    for probe in probes:
        board = probe.history.start_board()
        assert is_plausible(board)
        for move in probe.history.moves:
            assert board.is_legal(move)
            board.push(move)


def test_eight_rounds_castle_past_a_pawn_on_each_file_for_each_colour():
    rounds = [LegalMoves().positions(ABLE, Random(1), number) for number in range(8)]
    pawns = {history.board().pawns for positions in rounds for history in positions}
    assert pawns == {
        chess.BB_SQUARES[square] for square in chess.SquareSet(chess.BB_RANK_2 | chess.BB_RANK_7)
    }


def test_a_second_rook_arrives_behind_the_one_that_may_castle():
    game = with_rook_arriving(chess.Board("4k3/8/8/8/8/8/8/4K1RR w G - 0 1", chess960=True), Random(1))
    assert (game.root().fen(), str(game.move_stack[0])) == ("4k3/8/8/8/8/8/7R/4K1R1 w K - 0 1", "h2h1")
    assert list(map(str, game.generate_castling_moves())) == ["e1g1"]


def test_the_position_with_the_most_moves_has_218():
    assert MOST_MOVES.board().legal_moves.count() == 218


def test_chess960_has_every_pair_of_files_with_every_blocker_and_attacker():
    plain, *_, both = back_ranks()
    assert (len(set(plain)), len(set(both))) == (6 * 7, 6 * 7 * 6 * 8)


@pytest.mark.parametrize("twist", Twist)
def test_a_twist_decides_when_the_position_occurs_for_the_third_time(twist):
    is_put_off = twist in (Twist.OTHER_SIDE_TO_MOVE, Twist.RIGHT_LOST, Twist.EN_PASSANT_LEGAL)
    for seed in range(5):
        history, returns = repeating_game(twist, Random(seed))
        assert history.first(returns[1]).board().is_repetition(3) != is_put_off
        assert history.board().is_repetition(3)


def test_a_corpus_keeps_games_from_a_fen_and_opens_contest_files(tmp_path):
    games = [History.of(ROOKS, "e1g1"), History(ROOKS), History.of(None, "e2e4")]
    games.append(History.of_chess960(chess.Board("4k3/8/8/8/8/8/8/1R1K4 w Q -", chess960=True), False))
    for game in games:
        Corpus(tmp_path, PGN_FILES).keep_finding(game)
    (tmp_path / "white-old.txt").write_bytes("1. Кg1-f3 e7-e5\n".encode())
    corpus = Corpus(tmp_path, PGN_FILES)
    assert set(corpus.games) == {*games, History.of(None, "g1f3"), History.of(None, "g1f3 e7e5")}
    assert corpus.damaged == {}


@pytest.mark.parametrize(
    ("text", "games"),
    [
        (f"# mine\r\n{ROOKS}\r\n\r\n", [History(ROOKS)]),
        ('4k3/8/8/8/8/8/8/R3K2R w KQ - bm O-O; id "one";', [History(ROOKS)]),
        (f"{ROOKS} ;D1 26 ;D2 112", [History(ROOKS)]),
        (f"position fen {ROOKS} moves e1g1", [History.of(ROOKS, "e1g1")]),
        (
            f'[FEN "{ROOKS}"]\n\n1. O-O {{Ход}} *\n\n1. e4 *',
            [History.of(ROOKS, "e1g1"), History.of(None, "e2e4")],
        ),
    ],
)
def test_a_users_own_positions_are_read(tmp_path, text, games):
    (tmp_path / "mine").write_bytes(text.encode("utf-16"))
    assert users_games(tmp_path / "mine") == games


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{ROOKS}\nKiwipete", "line 2 is no FEN"),
        ("8/8/8/8/8/8/8/R3K2R w - - 0 1", "line 1 is no legal position: missing king"),
        ("1. e4 e5 2. Ke3", "illegal san: 'Ke3'"),
        ("1. Кf3", "the letter К is not PGN"),
        ("1. e4 -- 2. d4", "null move"),
        ("hello world", "no FEN, no EPD record and no game"),
    ],
)
def test_a_file_that_would_lose_a_position_is_refused(tmp_path, text, cause):
    (tmp_path / "mine").write_bytes(text.encode())
    with pytest.raises(VasyukiError, match=cause):
        users_games(tmp_path / "mine")
