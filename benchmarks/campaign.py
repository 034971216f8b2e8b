"""The campaign beside the Hypothesis harness that one would write first."""

import json
import time

import chess
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

import oracle
import vasyuki
from benchmarks.measuring import VASYUKI, command, row
from oracle.game import Game
from oracle.notation import Record

SECONDS = 30
CORRUPTIONS = [
    lambda word, square: word[:-1] if word[-1] in "+X" else word + "+",
    lambda word, square: word if word[0] == "0" else word.translate(str.maketrans("-:", ":-")),
    lambda word, square: "0-0",
    lambda word, square: f"e2-{square}" if word[0] == "0" else word.rstrip("+XКСЛФ")[:-2] + square,
]


def plain_rate():
    """Up to 80 random legal plies, the last one corrupted, through both judges."""
    violations, start = 0, time.perf_counter()

    @settings(
        max_examples=100,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.data())
    def harness(data):
        nonlocal violations
        board, words = chess.Board(), []
        for _ in range(data.draw(st.integers(1, 80))):
            if moves := list(board.legal_moves):
                move = data.draw(st.sampled_from(moves))
                words.append(str(Record.of(board, move)))
                board.push(move)
        corrupt = data.draw(st.sampled_from(CORRUPTIONS))
        words[-1] = corrupt(words[-1], data.draw(st.sampled_from(chess.SQUARE_NAMES)))
        text = str(Game.of_words(words))
        verdict = oracle.judge(text)
        assert vasyuki.judge(text).output == verdict.output
        violations += bool(verdict.rule)

    while time.perf_counter() - start < SECONDS:
        seed(violations)(harness)()
    return violations / (time.perf_counter() - start)


def run(games, scratch):
    plain, rates = plain_rate(), {}
    for jobs in (1, 2):
        out = scratch / f"fuzz{jobs}"
        command(*VASYUKI, "fuzz", "--time", SECONDS, "--jobs", jobs, "--out", out)()
        report = json.loads((out / "report.json").read_bytes())
        rates[jobs] = report["violations"] / report["seconds"]
        if jobs == 1:
            by_message = {
                rule: count / report["seconds"] for rule, count in report["verdicts"].items() if rule != "0"
            }
    row(
        "campaign, one core / plain harness",
        f"{rates[1]:,.0f} / {plain:,.0f} violations/s",
        rates[1] / plain,
        ">= 200",
    )
    row("campaign, two cores / one", f"{rates[2]:,.0f} violations/s", rates[2] / rates[1], ">= 1.8")
    row("share of the commonest message", "", max(by_message.values()) / rates[1], "<= 0.5")
    print("  a second, by message:", ", ".join(f"{rule}: {rate:,.0f}" for rule, rate in by_message.items()))
