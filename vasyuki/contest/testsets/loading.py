"""A test set in memory, from a folder or a zip."""

import re
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from vasyuki.contest.decoding import SIZE_LIMIT, decode_game
from vasyuki.contest.testsets.archives import Archive
from vasyuki.contest.testsets.groups import KATTIS_SETTINGS, TABLE_NAME, read_accept_score, read_table
from vasyuki.contest.testsets.layouts import Folder, arrange
from vasyuki.contest.testsets.refusals import Refusal
from vasyuki.referee.errors import InFile, UnreadableInput, VasyukiError

_KATTIS_GROUP = re.compile(r"(?:^|/)data/secret/([^/]+)/(.+)")
_KATTIS_SAMPLE = re.compile(r"(?:^|/)data/sample/")
_KATTIS_DEFAULT_POINTS = 1

CLARIFICATIONS = "clarifications.md"

_Parsed = TypeVar("_Parsed")
_Grouping = tuple[dict[str, str], dict[str, int]]


@dataclass(frozen=True)
class StoredTest:
    """A test's bytes as stored. `name` is relative to the set; `path` is for people."""

    name: str
    path: str
    input: bytes
    answer: bytes | None
    group: str | None


@dataclass(frozen=True)
class TestSet:
    """Tests in natural order, the answers that have no input, and each group's points if stated."""

    __test__ = False  # Or pytest takes it for a class of tests.

    tests: tuple[StoredTest, ...]
    stray_answers: tuple[str, ...] = ()
    points: Mapping[str, int] = field(default_factory=dict)
    clarifications: str = ""
    """What the set announces to contestants."""

    @property
    def unscored(self) -> list[StoredTest]:
        """Tests that a set with groups has put in none, samples aside."""
        return [test for test in self.tests if self.points and not test.group and "sample/" not in test.name]


def load_tests(path: Path) -> TestSet:
    """Read a folder, a zip or one test. A file too large is cut just past the limit, to be reported."""
    try:
        return _Source(path).load()
    except OSError as error:
        refusal = VasyukiError(Refusal.CANNOT_READ, system_message=error.strerror)
        raise InFile(error.filename or path, refusal) from None
    except VasyukiError as error:
        raise error if isinstance(error, InFile) else InFile(path, error) from None


class _Source:
    def __init__(self, path: Path) -> None:
        self._files: Archive | Folder
        if path.is_file() and path.suffix.lower() != ".zip" and not zipfile.is_zipfile(path):
            answers = [f"{path.stem}.{suffix}" for suffix in ("a", "ans", "out")]
            answers += ["output.txt"] if path.name == "input.txt" else []
            names = [path.name, *(name for name in answers if path.with_name(name).is_file())]
            self._path, self._files = path.parent, Folder(path.parent, only=names)
        else:
            self._path, self._files = path, Archive(path) if path.is_file() else Folder(path)
        # The user may name a part of a package, so the folders above tell what the files are.
        self._location = path.resolve()

    def load(self) -> TestSet:
        answers, stray_answers = arrange(self._files.names, self._files.read)
        if not answers:
            raise VasyukiError(Refusal.NO_TESTS)
        names = list(answers)
        groups, points = self._table_groups(names) or self._kattis_groups(names)
        tests = []
        for name, answer in answers.items():
            expected = None if answer is None else self._read(answer)
            tests.append(
                StoredTest(name, str(self._path / name), self._read(name), expected, groups.get(name))
            )
        return TestSet(
            self._without_repeated_samples(tests), tuple(stray_answers), points, self._clarifications()
        )

    def _clarifications(self) -> str:
        names = [name for name in self._files.names if name.rpartition("/")[2].lower() == CLARIFICATIONS]
        return "".join(self._parse(name, decode_game) for name in names)

    def _table_groups(self, tests: list[str]) -> _Grouping | None:
        tables = sorted(name for name in self._files.names if name.rpartition("/")[2].lower() == TABLE_NAME)
        if len(tables) > 1:
            raise VasyukiError(Refusal.TWO_TABLES, names=tables)
        if tables:
            table, folder = tables[0], tables[0][: -len(TABLE_NAME)]
            names = {test.removeprefix(folder): test for test in tests}
        elif self._is_tests_of_package():
            table = f"../{TABLE_NAME}"
            names = {f"{self._location.name}/{test}": test for test in tests}
        else:
            return None
        groups, points = self._parse(table, lambda data: read_table(data, names))
        return {names[name]: group for name, group in groups.items()}, points

    def _is_tests_of_package(self) -> bool:
        folder = self._location
        return folder.name.lower() == "tests" and folder.is_dir() and (folder.parent / TABLE_NAME).is_file()

    def _kattis_groups(self, tests: list[str]) -> _Grouping:
        groups: dict[str, str] = {}
        settings: dict[str, str] = {}
        for test in tests:
            if match := _KATTIS_GROUP.search(self._in_context(test)):
                groups[test] = match[1]
                settings[match[1]] = test.removesuffix(match[2]) + KATTIS_SETTINGS
        stated = {
            group: self._parse(name, read_accept_score)
            for group, name in settings.items()
            if name in self._files.names
        }
        if all(score is None for score in stated.values()):
            return groups, {}
        return groups, dict.fromkeys(settings, _KATTIS_DEFAULT_POINTS) | {
            group: score for group, score in stated.items() if score is not None
        }

    def _without_repeated_samples(self, tests: list[StoredTest]) -> tuple[StoredTest, ...]:
        """A Kattis sample that repeats a secret test is the same test shown to contestants."""
        samples = {test.name for test in tests if _KATTIS_SAMPLE.search(self._in_context(test.name))}
        secret = {_content(test) for test in tests if test.name not in samples}
        return tuple(test for test in tests if test.name not in samples or _content(test) not in secret)

    def _in_context(self, name: str) -> str:
        # A zip of the folders `sample` and `secret` alone stands for `data`.
        above = ("data",) if name.startswith(("sample/", "secret/")) else self._location.parts[-3:]
        return "/".join((*above, name))

    def _read(self, name: str) -> bytes:
        return self._files.read(name, SIZE_LIMIT + 1)

    def _parse(self, name: str, parser: Callable[[bytes], _Parsed]) -> _Parsed:
        try:
            return parser(self._read(name))
        except UnreadableInput as error:
            raise InFile(self._path / name, error) from None


def _content(test: StoredTest) -> tuple[bytes, bytes | None]:
    """A run of spaces means the same as one."""
    return re.sub(b" +", b" ", test.input), test.answer
