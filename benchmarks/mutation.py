"""This mutates the referee with cosmic-ray and prints the mutants that its tests let through.

    python -m benchmarks.mutation [MODULE...]

It works on copies, so the checkout is never changed.
"""

import ast
import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cosmic_ray.work_db import use_db
from cosmic_ray.work_item import WorkerOutcome, WorkResult

ROOT = Path(__file__).parents[1]
RULES = [
    "rules",
    "moves",
    "castling",
    "checks",
    "position",
    "pieces",
    "geometry",
    "faults",
    "notation",
    "verdict",
]
# The other modules only word explanations and refusals.
READERS = [
    f"reading/{name}"
    for name in ["__init__", "spelling", "written_move", "tokens", "games", "reader", "remarks"]
]


def skip_annotations(session, source):
    """Skip the mutants inside annotations. Each `X | None` there gives eleven, and none of them ever runs."""
    nodes = ast.walk(ast.parse(source.read_bytes()))
    annotations = [node.annotation for node in nodes if isinstance(node, ast.AnnAssign)]
    spans = [((node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)) for node in annotations]
    with use_db(session) as database:
        for item in database.work_items:
            if any(start <= item.mutations[0].start_pos < end for start, end in spans):
                database.set_result(item.job_id, WorkResult(worker_outcome=WorkerOutcome.SKIPPED))


def mutate(module):
    """Return the number of mutants, and the diff of each survivor."""
    # The quick tests go first, since most mutants die of them.
    names = ["test_cases.py", "test_reading.py", "test_explanation.py"]
    names.append("rules" if module in RULES else "test_properties.py")
    tests = " ".join(f"tests/vasyuki/referee/{name}" for name in names)
    tests += " tests/fuzz/test_sweep.py" * (module in RULES)
    flags = "-x -q --tb=no --assert=plain -o addopts=" + " --noconftest" * (module in RULES)
    command = f"{Path(sys.executable).as_posix()} -m pytest {flags} {tests}"
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    environment.pop("VASYUKI_TEST_DATA", None)
    with tempfile.TemporaryDirectory() as folder:
        for name in ("vasyuki", "oracle", "fuzz", "reports", "benchmarks", "tests"):
            shutil.copytree(ROOT / name, Path(folder, name))
        shutil.copy(ROOT / "pyproject.toml", folder)
        Path(folder, "mutation.toml").write_text(
            f'[cosmic-ray]\nmodule-path = "vasyuki/referee/{module}.py"\ntimeout = 120\n'
            f'test-command = {json.dumps(command)}\n[cosmic-ray.distributor]\nname = "local"\n'
        )

        def cosmic_ray(*words):
            program = [sys.executable, "-m", "cosmic_ray.cli", *words]
            return subprocess.run(
                program, cwd=folder, env=environment, check=True, stdout=subprocess.PIPE
            ).stdout

        cosmic_ray("baseline", "mutation.toml")
        cosmic_ray("init", "mutation.toml", "session")
        skip_annotations(Path(folder, "session"), ROOT / "vasyuki" / "referee" / f"{module}.py")
        cosmic_ray("exec", "mutation.toml", "session")
        results = [json.loads(line)[1] for line in cosmic_ray("dump", "session").splitlines()]
    results = [result for result in results if result["test_outcome"]]
    return len(results), [result["diff"] for result in results if result["test_outcome"] == "survived"]


if __name__ == "__main__":
    modules = sys.argv[1:] or RULES + READERS
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for module, (count, survivors) in zip(modules, pool.map(mutate, modules), strict=True):
            print(f"{module}: {len(survivors)} of {count} mutants survive")
            for diff in survivors:
                changes = [
                    line for line in diff.splitlines() if line[:1] in "+-" and line[:3] not in ("+++", "---")
                ]
                print(*filter(None, changes), "", sep="\n", flush=True)
