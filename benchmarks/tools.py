"""The authors' tools: how they grow with their input, and what they add to a solution's own time."""

import json
import subprocess
import sys
from pathlib import Path

import vasyuki
from benchmarks.measuring import VASYUKI, best_of, command, row, seconds, write_tests
from oracle.game import Game
from reports.model import Finding, Report
from reports.rendering import write_report
from reports.wording.common import diagram
from vasyuki.authoring.audit.audit import Audit
from vasyuki.convert import write_pgn

SOLUTIONS = Path(__file__).parents[1] / "examples" / "solutions"


def run(games, scratch):
    texts = [text for text, _ in games]
    subprocess.run(["gcc", "-O2", "-o", scratch / "right", SOLUTIONS / "right.c"], check=True)
    subprocess.run(["g++", "-O2", "-o", scratch / "slip", SOLUTIONS / "slip_castling.cpp"], check=True)
    right = ["--encoding", "cp1251", "--jobs", 1, "--out", "out", "--", "./right"]

    def tool(*words):
        return seconds(command(*VASYUKI, *words, folder=scratch, codes=(0, 1)))

    times = {}
    for count in (100, 1000):
        sample = texts[: 3000 : 3000 // count]
        folder = write_tests(scratch / f"set{count}", sample, lambda text: vasyuki.judge(text).output)
        wrong = write_tests(scratch / f"wrong{count}", sample, lambda text: "Ход белых #1. Нет взятия.")
        (scratch / "games.pgn").write_text("\n".join(write_pgn(Game.read(text)) for text in sample))
        report = Report("audit", "", [finding(text) for text in sample])
        times[count] = {
            "audit": tool("audit", folder, "--out", "out"),
            "audit, every answer wrong": tool("audit", wrong, "--out", "out"),
            "Audit as a function": seconds(lambda folder=folder: Audit(folder).run()),
            "grade": tool("grade", folder, *right),
            "convert": tool("convert", "games.pgn", "--out", f"converted{count}"),
            "report of findings": seconds(lambda report=report: write_report(report, scratch / "report")),
        }
    for name, small in times[100].items():
        large = times[1000][name]
        row(f"{name}: 1,000 / 100", f"{large:.2f} s / {small:.2f} s", large / small, "<= 11")

    (scratch / "input.txt").write_bytes(texts[0].encode("cp1251"))
    alone = best_of(200, command(scratch / "right", folder=scratch))[0] * 1000
    graded = (times[1000]["grade"] - times[100]["grade"]) / 900 * 1000
    tool("stress", "--time", 20, *right)
    report = json.loads((scratch / "out" / "report.json").read_bytes())
    for name, taken in [("grade", graded), ("stress", report["seconds"] / report["games"] * 1000)]:
        row(
            f"{name}: ms a run above the solution alone",
            f"{taken:.1f} ms - {alone:.1f} ms",
            taken - alone,
            "<= 10",
        )

    for slip in (["./slip"], [sys.executable, SOLUTIONS / "slip_en_passant.py"]):
        row(
            "stress: s to find and shrink a slip",
            Path(slip[-1]).name,
            tool("stress", "--out", "out", "--", *slip),
            "<= 10",
        )
    row("generate: s", "", tool("generate", "generated"), "< 60")

    # Each has a new folder for its results, so that no stored output serves.
    small, large = (
        tool("grade", f"set{count}", SOLUTIONS / "right.c", *right[:-4], "--out", f"confined{count}")
        for count in (100, 1000)
    )
    taken = (large - small) / 900 * 1000
    row(
        "grade, confined: ms a run above the solution alone",
        f"{taken:.1f} ms - {alone:.1f} ms",
        taken - alone,
        "<= 8",
    )


def finding(text):
    outputs = {"One": vasyuki.judge(text).output, "Other": vasyuki.judge("").output}
    return Finding(
        "wrong-answer",
        "It differs.",
        text,
        cause=text,
        outputs=outputs,
        diagram=diagram(Game.read(text)),
        game=text,
    )
