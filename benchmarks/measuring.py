"""What the benchmarks share."""

import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

VASYUKI = [str(Path(sys.executable).with_name("vasyuki"))]


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best_of(repeats, *works):
    """Return the least time that each work takes. They take turns, so that a busy moment falls on all."""
    rounds = [[seconds(work) for work in works] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def command(*words, folder=None, codes=(0,), stdin=b""):
    def run():
        result = subprocess.run(list(map(str, words)), cwd=folder, capture_output=True, input=stdin)
        assert result.returncode in codes, result.stderr.decode()

    return run


def row(what, figures, ratio, target):
    print(f"{what:<52}{figures:<52}{ratio:>8.2f}   target {target}", flush=True)


def write_tests(folder, texts, answer=None):
    folder.mkdir()
    for number, text in enumerate(texts, start=1):
        (folder / f"{number:05}.txt").write_bytes(text.encode())
        if answer:
            (folder / f"{number:05}.a").write_bytes(answer(text).encode())
    return folder


@contextmanager
def busy_loops(count):
    loops = [subprocess.Popen([sys.executable, "-S", "-c", "while True: pass"]) for _ in range(count)]
    try:
        yield loops
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()
