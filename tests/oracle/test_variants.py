"""The planted mistakes, the rival readings, and the survey that judges with all of them at once."""

import pickle
import random
import re

import chess
import pytest

import oracle
from benchmarks.games import CASES
from oracle.game import Game
from oracle.notation import Record, read_record
from oracle.variants.mistakes import MISTAKES
from oracle.variants.rivals import RIVALS, is_ruled_out, other_readings
from oracle.variants.survey import differing_outputs
from oracle.variants.variant import Variant

VARIANTS = MISTAKES + RIVALS
each_variant = pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])


def judged_one_by_one(game, variants):
    truth = oracle.judge(str(game)).output
    outputs = {variant: variant.oracle.judge_game(game).output for variant in variants}
    return {variant: output for variant, output in outputs.items() if output != truth}


def doubtful_record(board, rng):
    """A move of the position, a castling or a piece's step anywhere, often with one detail changed."""
    square = rng.choice(list(chess.SquareSet(board.occupied)))
    words = [Record.of(board, move) for move in board.pseudo_legal_moves]
    record = read_record(str(rng.choice([*words, "0-0", "0-0-0"])))
    changes = [{}, {"mark": rng.choice(["", "+", "X"])}]
    if not record.castling:
        changes += [
            {"capture": not record.capture},
            {"promotion": rng.choice([None, chess.KNIGHT, chess.KING])},
            {"target": rng.choice(chess.SQUARES)},
            {"source": square, "piece": board.piece_type_at(square)},
        ]
    return record._replace(**rng.choice(changes))


def corrupted_game(rng):
    board, words = chess.Board(), []
    while len(words) < 120 and any(board.legal_moves):
        move = rng.choice(list(board.legal_moves))
        corrupt = rng.random() < 0.02
        words.append(str(doubtful_record(board, rng)) if corrupt else Record.of(board, move))
        board.push(move)
    return Game.of_words(words)


@each_variant
def test_the_witness_exposes_its_variant(variant):
    assert variant.oracle.judge_game(variant.witness).output != oracle.judge(str(variant.witness)).output
    assert len(variant.witness) <= 400


def test_variants_have_distinct_names_and_a_sentence_each():
    assert len({variant.name for variant in VARIANTS}) == len(VARIANTS)
    for variant in VARIANTS:
        assert re.fullmatch("[a-z]+(-[a-z]+)+", variant.name)
        assert re.fullmatch(r"[A-Z][^.]+\.", variant.description)


def test_variants_can_be_sent_to_a_worker_process():
    copies = pickle.loads(pickle.dumps(VARIANTS))
    assert [type(copy.oracle) for copy in copies] == [type(variant.oracle) for variant in VARIANTS]


def test_a_witness_is_disputed_only_where_the_mistake_lies_wholly_within_a_dispute():
    disputed = {mistake.name for mistake in MISTAKES if differing_outputs(mistake.witness, RIVALS)}
    assert disputed == {"promotes-to-king", "long-castling-jumps-file-b", "castles-into-check"}


def test_no_two_variants_are_the_same():
    behaviours = {variant: [] for variant in VARIANTS}
    for game in [variant.witness for variant in VARIANTS] + [Game.read(case["input"]) for case in CASES]:
        for variant, output in differing_outputs(game, VARIANTS).items():
            behaviours[variant].append((game, output))
    assert len(set(map(tuple, behaviours.values()))) == len(VARIANTS)


@each_variant
def test_a_variant_copes_with_the_boards_that_it_gets_itself_into(variant):
    rng, judge = random.Random(variant.name), variant.oracle
    board, words = judge.start(), []
    records = variant.witness
    for attempt in range(len(records) + 150):
        record = records[attempt] if attempt < len(records) else doubtful_record(board, rng)
        if not judge.first_broken(board, record):
            judge.play(board, record)
            words.append(str(record))
    assert len(board.move_stack) == len(words)
    assert judge.judge_game(Game.of_words(words)).rule == 0


@each_case
def test_a_case_is_disputed_just_when_a_rival_changes_its_answer(case):
    assert bool(judged_one_by_one(Game.read(case["input"]), RIVALS)) == case["disputed"]


def test_each_rival_gives_the_answer_of_its_reading():
    answers = {rival.name: rival.oracle.judge_game(rival.witness).output for rival in RIVALS}
    assert answers == {
        "blocked-castling-is-impossible": "Ход белых #1. Ход невозможен.\n",
        "castling-into-check-is-bad-castling": "Ход белых #5. Нарушение правил рокировки.\n",
        "pawn-push-with-colon-is-impossible": "Ход белых #1. Ход невозможен.\n",
        "pawn-taking-nothing-is-false-capture": "Ход белых #1. Нет взятия.\n",
        "stray-promotion-letter-ignored": oracle.judge("1. e2-e4").output,
        "mate-needs-x": "Ход черных #2. Не указан шах или мат.\n",
        "game-ends-at-x": oracle.judge("1. e2-e4 f7-f6\n2. Фd1-h5+").output,
        "empty-game-is-invalid": "",
    }


@each_case
def test_the_survey_of_a_case_equals_judging_one_by_one(case):
    assert differing_outputs(Game.read(case["input"]), VARIANTS) == judged_one_by_one(
        Game.read(case["input"]), VARIANTS
    )


@each_variant
def test_the_survey_of_a_witness_equals_judging_one_by_one(variant):
    assert differing_outputs(variant.witness, VARIANTS) == judged_one_by_one(variant.witness, VARIANTS)


@pytest.mark.parametrize("seed", range(25))
def test_the_survey_of_a_corrupted_game_equals_judging_one_by_one(seed):
    game = corrupted_game(random.Random(seed))
    assert differing_outputs(game, VARIANTS) == judged_one_by_one(game, VARIANTS)


class StartsWithoutQueen(oracle.Oracle):
    def start(self):
        return chess.Board("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1")


class RefusesThirdPly(oracle.Oracle):
    def first_broken(self, board, record):
        return 1 if board.ply() == 2 else super().first_broken(board, record)


class BlackPasses(oracle.Oracle):
    def play(self, board, record):
        if board.turn == chess.BLACK:
            board.push(chess.Move.null())
        else:
            super().play(board, record)


def test_the_survey_follows_an_override_of_any_method():
    patched = oracle.Oracle()
    patched.cell = lambda board, square: "???"
    oracles = [StartsWithoutQueen(), RefusesThirdPly(), BlackPasses(), patched]
    variants = [Variant(str(index), "", changed, Game()) for index, changed in enumerate(oracles)]
    game = Game.read("1. e2-e4 e7-e5\n2. d2-d4\n")
    outputs = differing_outputs(game, variants)
    assert outputs == judged_one_by_one(game, variants)
    assert len(outputs) == len(variants)


@pytest.mark.parametrize(
    ("moves", "ruled_out"),
    [
        ("", True),
        ("e2-e4Ф", True),
        ("a7-a8Кр", True),
        ("e2-e4X e7-e5", True),
        ("e2-e4X", False),
        ("a7-a8Ф a2-a1К", False),
    ],
)
def test_what_no_test_may_hold(moves, ruled_out):
    assert is_ruled_out(Game.of_words(moves.split())) == ruled_out


def test_one_rival_reading_can_lead_on_to_another():
    outputs = set(other_readings(Game.of_words(["e2-e4Ф", "e7:e6"])))
    assert outputs == {"Ход черных #1. Нет взятия.\n", "Ход черных #1. Ход невозможен.\n"}
