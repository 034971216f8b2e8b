"""The one intake of stored tests: from a folder, a zip or one file, to a test set in memory."""

import os
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from posixpath import basename
from typing import TypeVar

from vasyuki.contest.decoding import decode_anything, is_folder_or_zip
from vasyuki.contest.testsets import kattis
from vasyuki.contest.testsets.ejudge import PROBLEM_CFG, VALUER_CFG, read_problem, read_valuer
from vasyuki.contest.testsets.groups import SAMPLES, TABLE_NAME, Grouping, System, read_table
from vasyuki.contest.testsets.layouts import natural_order
from vasyuki.contest.testsets.polygon import PROBLEM_XML, read_polygon
from vasyuki.contest.testsets.refusals import Refusal
from vasyuki.contest.testsets.sources import Source, files_under
from vasyuki.referee.errors import InFile, UnreadableInput, VasyukiError, of_system

CLARIFICATIONS = "clarifications.md"
TOTAL_LIMIT = 32 * 2**20
"""A set's tests and answers may take this many bytes, which is ten thousand games of the greatest length."""

_READERS = {PROBLEM_XML: read_polygon, VALUER_CFG: read_valuer, PROBLEM_CFG: read_problem}
"""The first of these files that a set has decides its groups. Kattis has none: its folders are its groups."""
_KATTIS_FILES = kattis.KATTIS_SETTINGS, kattis.NEWER_SETTINGS, kattis.KATTIS_PROBLEM
_STATEMENTS = {CLARIFICATIONS, "statement.html", "statement.xml", "problem.tex", "problem.ru.tex"}
_SETTINGS = {TABLE_NAME, *_READERS, *_KATTIS_FILES, *_STATEMENTS}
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
    """A group scores only if the groups that are listed for it here are passed too."""
    stray_answers: Sequence[str] = ()
    missing: Sequence[str] = ()
    passed_over: Sequence[str] = ()
    mismatches: Sequence[Mismatch] = ()
    statements: str = ""
    unlisted: Sequence[str] = ()
    """These files were passed over, but have an answer and would be tests if `listed_by` named them."""
    listed_by: str = ""
    system: System | None = None
    unscorable: VasyukiError | None = None
    """This says why no exact score can be given on the set. The set then has no `points`."""
    overrules_system: bool = False
    """This tells whether the points come from `groups.csv`, and differ from the system's own."""

    @property
    def unscored(self) -> list[StoredTest]:
        """Return tests that a set with groups has put in none."""
        return [test for test in self.tests if self.points and not test.group]

    def announces(self, ruling: str) -> bool:
        """Tell whether the set's statement has these words, however they are spaced and punctuated."""
        return re.sub(r"\W+", "", ruling) in re.sub(r"\W+", "", self.statements)


class Listing:
    """Which files of a folder or a zip are its tests, and how they are grouped. Few files have been read."""

    def __init__(self, path: Path) -> None:
        with _naming(path):
            self.source = _source(path)
            layout = self.source.layout
            self.found = self.source.inputs()
            self.stated = _configuration(self.source)
            stated_tests = list(self.stated.groups) if self.stated else []
            self.table = _table(self.source, [*dict.fromkeys([*stated_tests, *self.found])])
            self.grouping = self.table or self.stated or Grouping("")
            self.requires = self.stated.prerequisites() if self.stated else {}

            # A system's own file decides which files are tests, and the table may add to them.
            named = [*stated_tests, *self.grouping.groups] if self.stated else self.found
            present = _in_order([name for name in set(named) if layout.find(name)])
            self.missing = [name for name in self.grouping.groups if not layout.find(name)]
            if not present:
                reason = Refusal.ALL_MISSING if self.missing else Refusal.NO_TESTS
                raise VasyukiError(reason, file=self.grouping.file)
            self.tests = self._without_repeated_samples(present)

        used = [*_named(self.source, *_SETTINGS), *(self.stated.answers.values() if self.stated else ())]
        self.others = layout.passed_over([*present, *self.missing], used)
        """These files lie among the tests or are named like them, but are not taken."""

    def answer_of(self, test: str) -> str | None:
        return (self.stated and self.stated.answers.get(test)) or self.source.layout.answer_of(test)

    def _without_repeated_samples(self, tests: list[str]) -> list[str]:
        """Drop each sample that repeats a scored test, spaces aside, since it is the same test."""
        samples = [test for test in tests if self.grouping.groups.get(test) == SAMPLES]
        is_required = any(SAMPLES in groups for groups in self.requires.values())
        if not samples or is_required or self.grouping.points.get(SAMPLES):
            return tests

        def content(test: str) -> int:
            answer = self.answer_of(test)
            return hash((re.sub(b" +", b" ", self.source.read(test)), answer and self.source.read(answer)))

        scored = {content(test) for test in tests if test not in samples}
        return [test for test in tests if test not in samples or content(test) not in scored]


def load_tests(path: Path) -> TestSet:
    """Read a folder, a zip or one test."""
    with _naming(path):
        # A zip may have any name. A missing path is taken for a folder, whose reader reports it.
        if is_folder_or_zip(path) or not path.exists() or (path.is_file() and zipfile.is_zipfile(path)):
            return _load(Listing(path))
        return _load_one(path)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Make every error in the block name its file, or else the set."""
    try:
        yield
    except OSError as error:
        raise InFile(error.filename or path, of_system(error)) from None
    except VasyukiError as error:
        raise error if isinstance(error, InFile) else InFile(path, error) from None


def _load_one(path: Path) -> TestSet:
    source = Source(path.parent, [file.name for file in path.parent.iterdir() if file.is_file()])
    answer = source.layout.answer_of(path.name)
    expected = source.read(answer) if answer else None
    return TestSet((StoredTest(path.name, str(path), source.read(path.name), expected, None),))


def _source(path: Path) -> Source:
    """Open a set's files. If the user names a package's folder of tests, add the settings from above it."""
    part = _PART_OF_PACKAGE.search(path.resolve().as_posix())
    if not (part and path.is_dir()):
        return Source(path)
    parts = part[0].split("/")
    root = Path(os.path.normpath(path.joinpath(*[".."] * len(parts))))
    above = ("/".join([*parts[:depth], name]) for depth in range(len(parts)) for name in _SETTINGS)
    settings = [name for name in above if (root / name).is_file()]
    if (root / part[0]).resolve() != path.resolve():
        return Source(path)
    return Source(root, files_under(path, f"{part[0]}/") + settings)


def _in_order(tests: list[str]) -> list[str]:
    bases = set(map(basename, tests))
    if len(bases) == len(tests) and all(base[0].isdigit() for base in bases):
        # Numbers that run through all the folders give the order.
        return sorted(tests, key=lambda name: natural_order(basename(name)))
    return sorted(tests, key=natural_order)


def _load(listing: Listing) -> TestSet:
    source, grouping, stated, table = listing.source, listing.grouping, listing.stated, listing.table
    tests, size = [], 0
    for name in listing.tests:
        data, answer = source.read(name), listing.answer_of(name)
        expected = source.read(answer) if answer else None
        size += len(data) + len(expected or b"")
        if size > TOTAL_LIMIT:
            raise VasyukiError(Refusal.TESTS_TOO_LARGE, mib=TOTAL_LIMIT // 2**20)
        tests.append(StoredTest(name, str(source.root / name), data, expected, grouping.groups.get(name)))

    def paths(names: Sequence[str]) -> list[str]:
        return [str(source.root / name) for name in names]

    others = set(listing.others)
    stray = set(source.layout.stray_answers([*listing.tests, *listing.missing, *listing.found]))
    mismatches = _mismatches(source, table, stated) if table and stated and not stated.unscorable else []
    unscorable = None
    if grouping.unscorable:
        error = InFile(source.root / (source.layout.find(grouping.file) or ""), grouping.unscorable)
        unscorable = error if table else VasyukiError(Refusal.UNSCORABLE, error=error)
    return TestSet(
        tuple(tests),
        points=grouping.points if any(grouping.points.values()) and not unscorable else {},
        requires=listing.requires,
        stray_answers=paths([name for name in listing.others if name in stray]),
        missing=paths(listing.missing),
        passed_over=paths([name for name in listing.others if name not in stray]),
        mismatches=mismatches,
        statements="".join(decode_anything(source.read(name)) for name in _named(source, *_STATEMENTS)),
        unlisted=paths([name for name in listing.found if name in others and source.layout.answer_of(name)]),
        listed_by=stated.file if stated else "",
        system=stated.system if stated else None,
        unscorable=unscorable,
        overrules_system=bool(table and stated and (mismatches or stated.unscorable)),
    )


def _configuration(source: Source) -> Grouping | None:
    for file, read in _READERS.items():
        name = _only(source, file)
        if name:
            grouping = _parse(source, name, partial(read, source, name))
            return grouping if grouping.groups or file != PROBLEM_CFG else None
    settings = {
        name: _parse(source, name, partial(kattis.read_settings, source.read(name)))
        for name in _named(source, *_KATTIS_FILES)
    }
    return kattis.read_kattis(source, settings)


def _table(source: Source, tests: list[str]) -> Grouping | None:
    name = _only(source, TABLE_NAME)
    return _parse(source, name, partial(read_table, name, source.read(name), tests)) if name else None


def _mismatches(source: Source, table: Grouping, stated: Grouping) -> list[Mismatch]:
    pairs = {name: (table.entry(name), stated.entry(name)) for name in stated.groups | table.groups}
    return [
        Mismatch(str(source.root / name), stated.file, *pair)
        for name, pair in pairs.items()
        if pair[0] != pair[1]
    ]


def _named(source: Source, *files: str) -> list[str]:
    return [name for name in source.layout.names if basename(name).lower() in files]


def _only(source: Source, file: str) -> str | None:
    names = _named(source, file)
    if len(names) > 1:
        raise VasyukiError(Refusal.TWO_SETS, names=names)
    return next(iter(names), None)


def _parse(source: Source, name: str, parse: Callable[[], _Parsed]) -> _Parsed:
    try:
        return parse()
    except UnreadableInput as error:
        raise InFile(source.root / name, error) from None
