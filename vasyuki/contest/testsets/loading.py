"""A test set in memory, from a folder or a zip."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from posixpath import basename, dirname
from typing import TypeVar

from vasyuki.contest.decoding import decode_anything
from vasyuki.contest.testsets import configurations
from vasyuki.contest.testsets.configurations import KATTIS_PROBLEM, KATTIS_SETTINGS, READERS
from vasyuki.contest.testsets.groups import SAMPLES, TABLE_NAME, Grouping, read_table
from vasyuki.contest.testsets.layouts import natural_order
from vasyuki.contest.testsets.refusals import Refusal
from vasyuki.contest.testsets.sources import Source, files_under, is_collection
from vasyuki.referee.errors import InFile, UnreadableInput, VasyukiError, of_system

CLARIFICATIONS = "clarifications.md"
TOTAL_LIMIT = 32 * 2**20
"""Of a set's tests and answers: ten thousand games of the greatest length."""

_STATEMENTS = {CLARIFICATIONS, "statement.html", "statement.xml", "problem.tex", "problem.ru.tex"}
_SETTINGS = {TABLE_NAME, *READERS, KATTIS_SETTINGS, KATTIS_PROBLEM, *_STATEMENTS}
_PART_OF_PACKAGE = re.compile(r"(?<=/)(tests|data(/sample|/secret(/[^/]+)?)?)$", re.IGNORECASE)

_Parsed = TypeVar("_Parsed")


@dataclass(frozen=True)
class StoredTest:
    """A test's bytes as stored. `name` is relative to the set; `path` is for people."""

    name: str
    path: str
    input: bytes
    answer: bytes | None
    group: str | None


@dataclass(frozen=True)
class Mismatch:
    """A test's group and its points by `groups.csv` and by the system's own file, where they list it."""

    path: str
    file: str
    in_table: tuple[str, int] | None
    in_file: tuple[str, int] | None


@dataclass(frozen=True)
class TestSet:
    """Tests in order, and each group's points if stated. Other files are named by their paths."""

    __test__ = False  # Or pytest takes it for a class of tests.

    tests: tuple[StoredTest, ...]
    points: Mapping[str, int] = field(default_factory=dict)
    requires: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For a group, the others that must be passed for it to score."""
    stray_answers: Sequence[str] = ()
    missing: Sequence[str] = ()
    passed_over: Sequence[str] = ()
    mismatches: Sequence[Mismatch] = ()
    statements: str = ""
    unlisted: Sequence[str] = ()
    """Of the files passed over, those that have an answer and would be tests, if `listed_by` named them."""
    listed_by: str = ""

    @property
    def unscored(self) -> list[StoredTest]:
        """Tests that a set with groups has put in none."""
        return [test for test in self.tests if self.points and not test.group]

    def announces(self, ruling: str) -> bool:
        """Whether its statement has these words, however they are set."""
        return re.sub(r"\W+", "", ruling) in re.sub(r"\W+", "", self.statements)


def load_tests(path: Path) -> TestSet:
    """Read a folder, a zip or one test."""
    try:
        return _load(_source(path)) if is_collection(path) or not path.exists() else _load_one(path)
    except OSError as error:
        raise InFile(error.filename or path, of_system(error)) from None
    except VasyukiError as error:
        raise error if isinstance(error, InFile) else InFile(path, error) from None


def _load_one(path: Path) -> TestSet:
    source = Source(path.parent, [each.name for each in path.parent.iterdir() if each.is_file()])
    answer = source.layout.answer_of(path.name)
    expected = source.read(answer) if answer else None
    return TestSet((StoredTest(path.name, str(path), source.read(path.name), expected, None),))


def _source(path: Path) -> Source:
    """The user may name a package's folder of tests, and its settings are then in the folders above."""
    part = _PART_OF_PACKAGE.search(path.resolve().as_posix())
    if not (part and path.is_dir()):
        return Source(path)
    parts = part[0].split("/")
    root = Path(os.path.normpath(path.joinpath(*[".."] * len(parts))))
    above = ("/".join([*parts[:depth], name]) for depth in range(len(parts)) for name in _SETTINGS)
    settings = [name for name in above if (root / name).is_file()]
    return (
        Source(root, files_under(path, f"{part[0]}/") + settings)
        if (root / part[0]).resolve() == path.resolve()
        else Source(path)
    )


def _load(source: Source) -> TestSet:
    layout, stated = source.layout, _configuration(source)
    found = source.inputs()
    table = _table(source, [*dict.fromkeys([*(stated.groups if stated else ()), *found])])
    grouping = table or stated or Grouping("")
    # A configuration decides which files are tests, and the table may add to them.
    named = [*stated.groups, *grouping.groups] if stated else found
    present = [name for name in sorted(set(named), key=natural_order) if layout.find(name)]
    bases = set(map(basename, present))
    if len(bases) == len(present) and all(base[0].isdigit() for base in bases):
        # Numbers that run through all the folders give the order.
        present.sort(key=lambda name: natural_order(basename(name)))
    missing = [name for name in grouping.groups if not layout.find(name)]
    if not present:
        raise VasyukiError(Refusal.ALL_MISSING if missing else Refusal.NO_TESTS, file=grouping.file)

    tests, size, answers = [], 0, stated.answers if stated else {}
    for name in present:
        data, answer = source.read(name), answers.get(name) or layout.answer_of(name)
        expected = source.read(answer) if answer else None
        if (size := size + len(data) + len(expected or b"")) > TOTAL_LIMIT:
            raise VasyukiError(Refusal.TESTS_TOO_LARGE, mib=TOTAL_LIMIT // 2**20)
        tests.append(StoredTest(name, str(source.root / name), data, expected, grouping.groups.get(name)))

    def paths(names: Sequence[str]) -> list[str]:
        return [str(source.root / name) for name in names]

    others = layout.passed_over([*present, *missing], [*_named(source, *_SETTINGS), *answers.values()])
    stray = [name for name in layout.stray_answers([*present, *missing, *found]) if name in others]
    return TestSet(
        _without_repeated_samples(tests),
        grouping.points if any(grouping.points.values()) else {},
        stated.prerequisites() if stated else {},
        paths(stray),
        paths(missing),
        paths([name for name in others if name not in stray]),
        _mismatches(source, table, stated) if table and stated else [],
        "".join(decode_anything(source.read(name)) for name in _named(source, *_STATEMENTS)),
        paths([name for name in found if name in others and layout.answer_of(name)]),
        stated.file if stated else "",
    )


def _configuration(source: Source) -> Grouping | None:
    if name := next(filter(None, (_only(source, file) for file in READERS)), None):
        return _parse(source, name, lambda _: READERS[basename(name).lower()](source, name))
    settings = {
        dirname(name): _parse(source, name, configurations.kattis_settings)
        for name in _named(source, KATTIS_SETTINGS)
    }
    return configurations.kattis(source, settings)


def _table(source: Source, tests: list[str]) -> Grouping | None:
    table = _only(source, TABLE_NAME)
    if not table:
        return None
    names = {test.removeprefix(table[: -len(TABLE_NAME)]): test for test in tests}
    groups, points = _parse(source, table, lambda data: read_table(data, names))
    return Grouping(table, {names[name]: group for name, group in groups.items()}, points)


def _mismatches(source: Source, table: Grouping, stated: Grouping) -> list[Mismatch]:
    pairs = {name: (table.entry(name), stated.entry(name)) for name in stated.groups | table.groups}
    return [
        Mismatch(str(source.root / name), stated.file, *pair)
        for name, pair in pairs.items()
        if pair[0] != pair[1]
    ]


def _without_repeated_samples(tests: list[StoredTest]) -> tuple[StoredTest, ...]:
    """A sample that repeats a scored test, spaces aside, is the same test shown to contestants."""
    contents = [(re.sub(b" +", b" ", test.input), test.answer) for test in tests]
    scored = {content for test, content in zip(tests, contents, strict=True) if test.group != SAMPLES}
    return tuple(
        test
        for test, content in zip(tests, contents, strict=True)
        if test.group != SAMPLES or content not in scored
    )


def _named(source: Source, *files: str) -> list[str]:
    return [name for name in source.layout.names if basename(name).lower() in files]


def _only(source: Source, file: str) -> str | None:
    names = _named(source, file)
    if len(names) > 1:
        raise VasyukiError(Refusal.TWO_SETS, names=names)
    return next(iter(names), None)


def _parse(source: Source, name: str, parser: Callable[[bytes], _Parsed]) -> _Parsed:
    try:
        return parser(source.read(name))
    except UnreadableInput as error:
        raise InFile(source.root / name, error) from None
