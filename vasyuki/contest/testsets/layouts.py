"""Which files of a test set are inputs, and which answer belongs to each.

A name decides wherever it can, so that a damaged test is still a test. Where a name could be a test's or
something else's (`check.txt`, `out-of-check.txt`, `01.game`), the start of the file decides.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

_INPUT_SUFFIXES = {"in", "dat", "inp", "input", "tst"}
# In order of trust: beside `01.ans`, a `01.out` is usually what some solution printed.
_ANSWER_SUFFIXES = ("a", "ans", "answer", "ok", "expected", "out", "output", "res", "sol")
# These may hold a game and still are no tests.
_OTHER_SUFFIXES = {"pgn", "md", "tex", "html", "json", "py", "log", "bak", "orig"}
_SKIPPED_FOLDERS = {"__macosx", "__pycache__", "vasyuki-report", "validator-tests", "checker-tests"}
# Polygon repeats the statement's examples in these, as files that look just like tests.
_STATEMENT_FOLDERS = {"statements", "statement-sections", "problem_statement"}

_DOCUMENT = re.compile(
    r"(read[-_ ]?me|licen[cs]e|copying|changelog|changes|authors|notes?|todo|info|comments?|description"
    r"|statements?|problem|task|legend|tutorial|editorial|clarifications|groups|points|scoring|requirements"
    r"|cmakelists|check(er)?|validator|gen(erator)?|sol(ution)?s?|main|услови[ея]|задача|описание|разбор"
    r"|решение|прочти.*)(?![^\W\d_])"
)
_ANSWER_WORDS = "outputs?|out|answers?|ans|expected|ответы?"
_ANSWER_WORD = re.compile(rf"(?<![^\W\d_])({_ANSWER_WORDS})(?![^\W\d_])")
_NUMBERED_ANSWER = re.compile(rf"[\W\d_]*({_ANSWER_WORDS})[\W\d_]*")
_ROLE_WORD = re.compile(rf"[-_. ]*(?<![^\W\d_])({_ANSWER_WORDS}|inputs?|in|tests?|тесты?)(?![^\W\d_])[-_. ]*")
_MOVE = re.compile(rb"[a-h][1-8][^\w\n]{0,5}x?[a-h][1-8]", re.IGNORECASE)
_NUMBER = re.compile(r"([0-9]+)")
# Bytes enough for some forty lines of a game.
_OPENING_SIZE = 1024

Reader = Callable[[str, int], bytes]
"""Gives the first so many bytes of the file with this name."""


class Layout(NamedTuple):
    """The inputs in natural order, each with its answer's name if it has one, and the answers left over."""

    answers: dict[str, str | None]
    stray_answers: list[str]


def find_inputs(folder: Path) -> list[Path]:
    """The inputs under a folder, in natural order."""
    files = Folder(folder)
    return [folder / name for name in arrange(files.names, files.read).answers]


class Folder:
    """The files under a folder, named relative to it and with `/` on every system."""

    def __init__(self, path: Path, only: list[str] | None = None) -> None:
        self._path = path
        self.names = only or list(_walk(os.path.realpath(path), "", ()))

    def read(self, name: str, size: int) -> bytes:
        """The first so many bytes of a file."""
        with (self._path / name).open("rb") as file:
            return file.read(size)


def _walk(folder: str, prefix: str, parents: tuple[str, ...]) -> Iterator[str]:
    # Links are followed, since sets share tests that way, but not round in a circle.
    if folder in parents:
        return
    with os.scandir(folder) as entries:
        for entry in entries:
            if is_skipped(entry.name):
                continue
            if entry.is_dir():
                yield from _walk(os.path.realpath(entry), f"{prefix}{entry.name}/", (*parents, folder))
            elif entry.is_file() or not Path(entry).exists():
                # A broken link is listed so that reading it fails aloud; a named pipe would hang the reader.
                yield prefix + entry.name


def is_skipped(part: str) -> bool:
    """Whether a file or folder of this name is never looked into."""
    return part.startswith(".") or part.lower() in _SKIPPED_FOLDERS


def natural_order(name: str) -> tuple[list[str], str]:
    """A sort key that puts `2` before `10`."""
    parts = _NUMBER.split(name.lower())
    parts[1::2] = [number.zfill(20) for number in parts[1::2]]
    return parts, name


def arrange(names: Iterable[str], read: Reader) -> Layout:
    """Sort the files of a folder or an archive into inputs, answers and the rest."""
    files = _without_statements([_File.named(name) for name in sorted(names, key=natural_order)])
    answers = [file for file in files if _is_answer(file, read)]
    taken = set(answers)
    candidates = [file for file in files if file not in taken and _may_be_input(file, read)]
    paired, unpaired = _pair(candidates, answers)

    # With nothing to answer, `out-of-check.txt` is a damaged test sooner than an answer.
    misjudged = {
        file
        for file in unpaired
        if file.suffix not in _ANSWER_SUFFIXES and not _NUMBERED_ANSWER.fullmatch(file.stem)
    }
    also_paired, unpaired = _pair(list(misjudged), [file for file in unpaired if file not in misjudged])
    paired |= also_paired

    inputs = misjudged | {file for file in candidates if file in paired or not _is_document(file, read)}
    return Layout(
        {file.name: paired.get(file) for file in files if file in inputs},
        # A compiler names its product `a.out`.
        [file.name for file in unpaired if (file.stem, file.suffix) != ("a", "out")],
    )


class _File(NamedTuple):
    """A name as it is, and its parts in lower case; the folder keeps its closing `/`."""

    name: str
    folder: str
    stem: str
    suffix: str

    @classmethod
    def named(cls, name: str) -> "_File":
        folder, slash, base = name.lower().rpartition("/")
        stem, dot, suffix = base.rpartition(".")
        if not dot or suffix.isdigit():
            # In `input.1` the number tells the tests apart, so it belongs to the stem.
            stem, suffix = base, ""
        return cls(name, folder + slash, stem, suffix)

    def last_folder(self) -> str:
        return self.folder[:-1].rpartition("/")[2]

    def without_roles(self) -> str:
        """What `input/input1.txt` and `output/output1.txt` have in common."""
        return _ROLE_WORD.sub("", self.folder).strip("/") + "/" + _ROLE_WORD.sub("", self.stem)


def _without_statements(files: list[_File]) -> list[_File]:
    """Leave out the statement folders of a package, which is a folder with `tests` or `data` in it."""
    packages = {
        match[1]
        for folder in {file.folder for file in files}
        if (match := re.match(r"(.*/|)(tests|data)/", folder))
    }
    statements = tuple(f"{package}{name}/" for package in packages for name in _STATEMENT_FOLDERS)
    return [file for file in files if not file.folder.startswith(statements)]


def _is_answer(file: _File, read: Reader) -> bool:
    if file.suffix in _ANSWER_SUFFIXES or (file.stem, file.suffix) == ("output", "txt"):
        return True
    return (
        file.suffix in ("txt", "")
        and bool(_ANSWER_WORD.search(file.stem) or _NUMBERED_ANSWER.fullmatch(file.last_folder()))
        and not _holds_game(file, read)
    )


def _may_be_input(file: _File, read: Reader) -> bool:
    if file.suffix in _INPUT_SUFFIXES or file.suffix in ("txt", ""):
        return True
    return file.suffix not in _OTHER_SUFFIXES and not file.name.endswith("~") and _holds_game(file, read)


def _is_document(file: _File, read: Reader) -> bool:
    """Whether a file with no answer is a README, a compiled checker or the like."""
    if file.suffix in _INPUT_SUFFIXES:
        return False
    numbered, named_as_document = bool(_NUMBER.search(file.stem)), bool(_DOCUMENT.match(file.stem))
    # `check2.txt` is a test, but `check2` may be a program, as may `a` or `Makefile`.
    doubtful = (named_as_document and not numbered) if file.suffix else (named_as_document or not numbered)
    return doubtful and not _holds_game(file, read)


def _holds_game(file: _File, read: Reader) -> bool:
    """Whether half the opening lines have a move: a README that quotes a game has fewer."""
    try:
        # Without its zero bytes UTF-16 shows the squares as every other encoding does.
        opening = read(file.name, _OPENING_SIZE).replace(b"\0", b"")
    except OSError:
        # It may be a test, so let whoever reads it report the fault.
        return True
    lines = [line for line in opening.splitlines() if line.strip()]
    return 0 < len(lines) <= 2 * sum(bool(_MOVE.search(line)) for line in lines)


def _pair(inputs: list[_File], answers: list[_File]) -> tuple[dict[_File, str], list[_File]]:
    """The answer of each input that has one, and the answers that have no input."""
    keys: list[tuple[Callable[[_File], str], Callable[[_File], str]]] = [
        # `A.in` and `a.in` may lie side by side, so the exact spelling goes first.
        (lambda file: file.name, _spelled_stem),
        (_spelled_stem, _spelled_stem),
        (lambda file: file.folder + file.stem, lambda file: file.folder + file.stem),
        (_File.without_roles, _File.without_roles),
    ]
    trust = {suffix: rank for rank, suffix in enumerate(_ANSWER_SUFFIXES)}
    paired: dict[_File, str] = {}
    for input_key, answer_key in keys:
        if not answers:
            break
        owners: dict[str, list[_File]] = {}
        for file in inputs:
            owners.setdefault(input_key(file), []).append(file)
        for answer in sorted(answers, key=lambda file: trust.get(file.suffix, len(trust))):
            for owner in owners.get(answer_key(answer), ()):
                paired.setdefault(owner, answer.name)
        answers = [answer for answer in answers if answer_key(answer) not in owners]
    return paired, answers


def _spelled_stem(file: _File) -> str:
    return file.name.rpartition(".")[0] if file.suffix else file.name
