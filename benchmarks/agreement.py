"""Compares the judges on distinct games from the public strategies: `python -m benchmarks.agreement
100000`."""

import sys
from collections import Counter
from itertools import count

from hypothesis import HealthCheck, given, seed, settings

import oracle
import vasyuki
from fuzz.strategies import games

seen, verdicts = set(), Counter()


@settings(max_examples=1000, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(games())
def compare(text):
    verdict = oracle.judge(text)
    assert vasyuki.judge(text).output == verdict.output
    verdicts[verdict.rule] += text not in seen
    seen.add(text)


for batch in count():
    if len(seen) >= int(sys.argv[1]):
        break
    seed(batch)(compare)()
print(f"The judges agree on {len(seen):,} distinct games. By message: {dict(sorted(verdicts.items()))}")
