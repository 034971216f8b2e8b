"""This plays the solver against every secret of every variant, and times each reply."""

import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence

from benchmarks.measuring import row
from vasyuki.games.bulls.rules import VARIANTS, BullsAndCows, BullsVariant
from vasyuki.games.bulls.solver import Solver
from vasyuki.games.bulls.words import word_variant

REPLY_LIMIT = 0.2


def made_up_words(count: int) -> BullsVariant:
    """Make five-letter words that share letters as real ones do: consonants and vowels in turn, some rare."""
    rng = random.Random(0)
    alphabets = ["нтсрвлкмдпзбгчхжшцщф", "оеаиуяыюэ"]
    words: set[str] = set()
    while len(words) < count:
        start = rng.randrange(2)
        places = [alphabets[place % 2] for place in range(start, start + 5)]
        words.add("".join(rng.choices(letters, range(len(letters), 0, -1))[0] for letters in places))
    return word_variant("\n".join(words))


def games(solver: Solver, secrets: Sequence[str], seconds: list[float]) -> Iterator[int]:
    """Return the game's length for each secret. Games share their starts, so each position is met once."""
    groups: dict[BullsAndCows, list[str]] = {}
    for secret in secrets:
        groups.setdefault(solver.variant.score(solver.guess, secret), []).append(secret)
    for reply, group in groups.items():
        if reply == solver.variant.win:
            yield len(solver.replies) + 1
            continue
        started = time.perf_counter()
        informed = solver.after(reply)
        assert informed is not None and informed.guess
        seconds.append(time.perf_counter() - started)
        yield from games(informed, group, seconds)


def measure(variant: BullsVariant) -> float:
    """Print a variant's row, and return its slowest reply. The first reply includes the solver's start."""
    started = time.perf_counter()
    solver = Solver.start(variant)
    assert solver.guess
    seconds = [time.perf_counter() - started]
    lengths = Counter(games(solver, variant.codes, seconds))
    total = sum(lengths.elements())
    print(
        f"{variant.name}: {lengths.total()} secrets, {total} guesses, mean {total / lengths.total():.4f}, "
        f"at most {max(lengths)}; a reply takes {1000 * sum(seconds) / len(seconds):.2f} ms on average, "
        f"the first {1000 * seconds[0]:.0f} ms, the slowest {1000 * max(seconds):.0f} ms",
        flush=True,
    )
    return max(seconds)


def run(chess_games, scratch):
    variants = {**VARIANTS, "words": made_up_words(5000)}
    slowest = max(map(measure, variants.values()))
    row("solver: s for the slowest reply", "", slowest, f"< {REPLY_LIMIT}")
