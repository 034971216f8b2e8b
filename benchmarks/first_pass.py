"""This judges the games on standard input in a fresh process, so that no record is parsed in advance."""

import json
import sys
import time

import vasyuki

texts = json.load(sys.stdin)
times = []
for _ in ("first", "warm"):
    start = time.perf_counter()
    outputs = [vasyuki.judge(text).output for text in texts]
    times.append(time.perf_counter() - start)
json.dump({"times": times, "outputs": outputs}, sys.stdout)
