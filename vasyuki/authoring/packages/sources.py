"""Source code that a package carries, to run where this project is not installed."""

import re
from importlib.resources import files

_SHARED_IMPORT = re.compile(r"^from vasyuki\.([\w.]+)\.(\w+) import .*\n", re.MULTILINE)


def standalone(program: str) -> bytes:
    """A module of `programs` as one script, with each import from this project replaced by its source."""
    return f"#!/usr/bin/env python3\n{_inlined('authoring.packages.programs', program)}".encode()


def with_referee(program: str) -> dict[str, bytes]:
    """A module of `programs` as `main.py`, with a copy of the referee beside it."""
    main = _source("authoring.packages.programs", program).replace("from vasyuki.referee", "from referee")
    modules = sorted(
        file.name[:-3] for file in files("vasyuki.referee").iterdir() if file.name.endswith(".py")
    )
    return {"main.py": main.encode()} | {
        f"referee/{module}.py": _source("referee", module).encode() for module in modules
    }


def _inlined(package: str, module: str) -> str:
    return _SHARED_IMPORT.sub(lambda match: f"\n{_inlined(match[1], match[2])}\n", _source(package, module))


def _source(package: str, module: str) -> str:
    # Read as text, so that a checkout with CR LF gives the same package.
    return (files(f"vasyuki.{package}") / f"{module}.py").read_text(encoding="utf-8")
