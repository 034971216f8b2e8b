"""What a package holds: tests, and source code that runs where this project is not installed."""

import re
from dataclasses import dataclass
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_SHARED_IMPORT = re.compile(r"^from vasyuki\.([\w.]+) import .*\n", re.MULTILINE)


@dataclass(frozen=True)
class PackagedTest:
    """A game, its official output and the group in which it scores."""

    input: str
    answer: str
    group: str


def standalone(program: str) -> bytes:
    """A module of `programs` as one script, with each import from this project replaced by its source."""
    return f"#!/usr/bin/env python3\n{_inlined(f'contest.packages.programs.{program}')}".encode()


def with_referee(program: str) -> dict[str, bytes]:
    """A module of `programs` as `main.py`, with a copy of the referee beside it."""
    main = _source(f"contest/packages/programs/{program}.py").replace("from vasyuki.referee", "from referee")
    names = sorted(path.relative_to(_ROOT).as_posix() for path in _ROOT.glob("referee/**/*.py"))
    return {"main.py": main.encode()} | {name: _source(name).encode() for name in names}


def _inlined(module: str) -> str:
    source = _source(module.replace(".", "/") + ".py")
    return _SHARED_IMPORT.sub(lambda match: f"\n{_inlined(match[1])}\n", source)


def _source(name: str) -> str:
    # Read as text, so that a checkout with CR LF gives the same package.
    return (_ROOT / name).read_text(encoding="utf-8")
