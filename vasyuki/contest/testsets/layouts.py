"""Which files of a test set are inputs, and which answer belongs to each. The manual prints this rule."""

import re
from collections.abc import Callable, Collection, Iterable
from posixpath import basename, dirname, splitext

_INPUT = re.compile(r"[0-9]+|.+\.(dat|in|txt)", re.IGNORECASE)
_ANSWER_SUFFIXES = (".a", ".ans", ".out")
"""These suffixes are in order of trust: beside `01.ans`, a `01.out` is usually what a solution printed."""

_DOCUMENT = re.compile(r"read[-_ ]?me|statement|условие", re.IGNORECASE)
_SQUARE = re.compile(rb"[a-h][1-8]|0-0", re.IGNORECASE)
_NUMBER = re.compile(r"([0-9]+)")


def natural_order(name: str) -> tuple[list[str], str]:
    """Return a sort key that puts `2` before `10`."""
    parts = _NUMBER.split(name.lower())
    parts[1::2] = [number.zfill(20) for number in parts[1::2]]
    return parts, name


class Layout:
    """A layout pairs tests with answers. Names are relative to the set, use `/`, and may be in any case."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = sorted(names, key=natural_order)
        # `A.in` and `a.in` may lie side by side, so the exact spelling goes first.
        self._spelled = {name.lower(): name for name in self.names} | {name: name for name in self.names}

    def find(self, name: str) -> str | None:
        return self._spelled.get(name) or self._spelled.get(name.lower())

    def answers_of(self, test: str) -> list[str]:
        due = [stem + suffix for suffix in _ANSWER_SUFFIXES for stem in (splitext(test)[0], test)]
        due.append(test.lower().replace("input", "output"))
        return [name for name in map(self.find, due) if name and name.lower() != test.lower()]

    def answer_of(self, test: str) -> str | None:
        return next(iter(self.answers_of(test)), None)

    def inputs(self, read: Callable[[str], bytes]) -> list[str]:
        named = [name for name in self.names if _INPUT.fullmatch(basename(name))]
        answers = {answer for name in named for answer in self.answers_of(name)}
        found = [name for name in named if name not in answers and self._is_test(name, read)]
        # A lone input.txt is a test, so its own folder does not count as being above one.
        above_a_test = set()
        for name in found:
            above_a_test.update(_folders(name)[1:] if _is_work_file(name) else _folders(name))
        return [name for name in found if not (_is_work_file(name) and dirname(name) in above_a_test)]

    def stray_answers(self, tests: Collection[str]) -> list[str]:
        taken = {answer for test in tests for answer in self.answers_of(test)}
        folders = set(map(dirname, tests))
        # A compiler names its product `a.out`.
        return [
            name
            for name in self.names
            if name.lower().endswith(_ANSWER_SUFFIXES) and basename(name) != "a.out"
            if name not in taken and dirname(name) in folders
        ]

    def passed_over(self, tests: Collection[str], settings: Collection[str] = ()) -> list[str]:
        """Return the other files that lie among the tests or are named like one."""
        used = {*tests, *settings, *(answer for test in tests for answer in self.answers_of(test))}
        folders = set(map(dirname, tests))
        return [
            name
            for name in self.names
            if name not in used and (dirname(name) in folders or _INPUT.fullmatch(basename(name)))
        ]

    def _is_test(self, name: str, read: Callable[[str], bytes]) -> bool:
        """Tell whether a file is a test, even a damaged one. For a `.txt`, the content has a say."""
        base = basename(name).lower()
        if not base.endswith(".txt") or self.answer_of(name):
            return True
        if _DOCUMENT.match(base) or base.startswith("output"):
            return False
        if _NUMBER.search(base):
            return True
        try:
            # Without its zero bytes, UTF-16 shows the squares as every other encoding does.
            data = read(name).replace(b"\0", b"").strip()
        except OSError:
            # Whoever reads it will report the fault.
            return True
        return not data or _SQUARE.search(data) is not None


def _is_work_file(name: str) -> bool:
    return basename(name).lower() == "input.txt"


def _folders(name: str) -> list[str]:
    """List the folder that a file is in, and each folder above that."""
    return [dirname(name), *_folders(dirname(name))] if name else []
