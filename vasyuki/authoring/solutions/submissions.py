"""A class as it is handed in: a folder or a zip, with a file, a folder or a zip for each pupil."""

import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from posixpath import basename, dirname

from vasyuki.authoring.refusals import Refusal
from vasyuki.contest.decoding import SIZE_LIMIT, read_limited
from vasyuki.contest.runner.languages import Languages
from vasyuki.contest.runner.recipes import is_code, latin_text
from vasyuki.contest.runner.supervisor.terms import INPUT_FILE, OUTPUT_FILE
from vasyuki.contest.testsets.archives import ENTRY_LIMIT, TOTAL_LIMIT, Archive
from vasyuki.contest.testsets.layouts import natural_order
from vasyuki.referee.errors import InFile, VasyukiError, of_system

MOST_SOURCES, MOST_MIB = 1000, 16

_DOCUMENT = re.compile(r"\.(txt|md|csv|pdf|docx?|xlsx?|html|json|toml|ini|db)", re.IGNORECASE)
_NO_PUPILS_OWN = {"__macosx", "__pycache__", "site-packages", "cmakefiles", ".git"}
_VIRTUAL_ENVIRONMENT = "pyvenv.cfg"
_PARTS_OF_ENVIRONMENT = ["bin", "scripts", "lib", "lib64", "include", "share"]
_FILE_IN_QUOTES = re.compile(r"""["'/\\]([\w-]{1,50}+\.\w{1,5}+)(?=["'])""")
_DEEPEST_FOLDER, _DEEPEST_ZIP = 30, 2

LazyFiles = dict[str, Callable[[int], bytes]]
"""Each file's name leads to a function that reads it, and cuts it just past the limit that is given."""


class TooLarge(VasyukiError):
    """A submission is over a stated limit."""


class NoSource(VasyukiError):
    """A submission has nothing that we know how to build."""


@dataclass(frozen=True)
class Submission:
    name: str
    sources: Mapping[str, bytes]
    """These are the sources, the headers and the files that they name, by their names in the submission."""
    problem: VasyukiError | None = None
    """This says why the submission has no sources."""
    is_folder: bool = False
    untried: Sequence[str] = ()
    """These files may contain a program in an unknown language, or in an archive that was not opened."""

    @property
    def author(self) -> str:
        """Return the submission's name without a file's suffix."""
        return (self.name if self.is_folder else PurePosixPath(self.name).stem).lstrip(".")


def read_submission(path: Path, languages: Languages) -> Submission:
    """Read one source, or a folder or a zip of them."""
    return _submission(path.name, partial(_files_at, path, ()), languages)


def read_class(path: Path, languages: Languages, own: Collection[Path]) -> tuple[list[Submission], list[str]]:
    """Return the submissions and the names of other entries. `own` are the teacher's tests and results."""
    places = [place.resolve() for place in own]
    entries: dict[str, Callable[[], LazyFiles]]
    if path.is_dir():
        inside = [entry for entry in path.resolve().iterdir() if entry not in places]
        entries = {entry.name: partial(_files_at, entry, places) for entry in inside}
    else:
        entries = _entries_of_zip(path, languages)

    submissions, others = [], []
    for name in sorted(entries, key=lambda name: natural_order(name.lower().replace("ё", "е"))):
        if _is_litter(name):
            continue
        submission = _submission(name, entries[name], languages)
        if isinstance(submission.problem, NoSource) and _is_no_pupil(name, entries[name]()):
            others.append(name)
        else:
            submissions.append(submission)
    if not submissions:
        raise VasyukiError(Refusal.NO_SUBMISSIONS, folder=path)
    return submissions, others


def _is_no_pupil(name: str, files: LazyFiles) -> bool:
    """Tell whether an entry is hidden, a document or a report. With a source, it is still a pupil."""
    is_document = name in files and _DOCUMENT.fullmatch(PurePosixPath(name).suffix)
    return bool(is_document) or name.startswith(".") or {"report.json", "report.html"} <= files.keys()


def _is_litter(name: str) -> bool:
    """Tell whether a file or a folder of this name is made by some tool, and is no work of a pupil's."""
    return name.lower() in _NO_PUPILS_OWN or name.startswith("._")


def _submission(name: str, listing: Callable[[], LazyFiles], languages: Languages) -> Submission:
    is_folder = False
    try:
        files = listing()
        is_folder = name not in files
        files = _own_files(_with_zips_opened(files, _DEEPEST_ZIP), languages)
        suffixes = tuple(languages.untried)
        untried = [name for name in files if name.lower().endswith(suffixes) and not languages.of(name)]
        return Submission(name, _sources(files, languages), None, is_folder, untried)
    except VasyukiError as error:
        return Submission(name, {}, error, is_folder)
    except OSError as error:
        return Submission(name, {}, of_system(error), is_folder)


def _own_files(files: LazyFiles, languages: Languages) -> LazyFiles:
    """Return the files, without the parts of a virtual environment and an editor's hidden copies."""
    roots = [
        name.removesuffix(_VIRTUAL_ENVIRONMENT) for name in files if basename(name) == _VIRTUAL_ENVIRONMENT
    ]
    parts = tuple(f"{root}{part}/".lower() for root in roots for part in _PARTS_OF_ENVIRONMENT)
    names = [name for name in sorted(files) if not name.lower().startswith(parts)]
    # Hidden folders count only if there is no source outside them.
    visible = [name for name in names if "/." not in f"/{dirname(name)}"]
    return {name: files[name] for name in (visible if any(map(languages.of, visible)) else names)}


def _sources(files: LazyFiles, languages: Languages) -> dict[str, bytes]:
    if not any(map(languages.of, files)):
        raise NoSource(Refusal.UNKNOWN_LANGUAGE if files else Refusal.NO_FILES, files=", ".join([*files][:3]))
    code = [name for name in files if is_code(name, languages)]
    sources = _read_all(files, code)
    # A program may include or read any file of its own, but it gets the test's input and no old output.
    quoted = {name for data in sources.values() for name in _FILE_IN_QUOTES.findall(latin_text(data))}
    wanted = {name for name in quoted if name.lower() not in (INPUT_FILE, OUTPUT_FILE)}
    data_files = [name for name in files if basename(name) in wanted and name not in sources]
    return sources | _read_all(files, data_files)


def _read_all(files: LazyFiles, names: list[str]) -> dict[str, bytes]:
    if len(names) > MOST_SOURCES:
        raise TooLarge(Refusal.TOO_MANY_FILES, limit=MOST_SOURCES)
    contents, size = {}, 0
    for name in names:
        contents[name] = files[name](SIZE_LIMIT)
        size += len(contents[name])
        if len(contents[name]) > SIZE_LIMIT or size > MOST_MIB * 2**20:
            raise TooLarge(Refusal.SOURCES_TOO_LARGE, mib=MOST_MIB)
    return contents


def _files_at(path: Path, left_out: Collection[Path]) -> LazyFiles:
    _require_no_link(path)
    if not path.is_dir():
        return {path.name: partial(_read, path)} if path.is_file() else {}
    files: LazyFiles = {}
    for count, file in enumerate(_walk(path, left_out, _DEEPEST_FOLDER)):
        if count > ENTRY_LIMIT:
            raise TooLarge(Refusal.TOO_MANY_FILES, limit=ENTRY_LIMIT)
        files[file.relative_to(path).as_posix()] = partial(_read, file)
    return files


def _read(path: Path, limit: int) -> bytes:
    _require_no_link(path)
    return read_limited(path, limit)


def _require_no_link(path: Path) -> None:
    """Refuse a link, since it could lead to the answers."""
    if path.is_symlink():
        raise VasyukiError(Refusal.LINK, name=path.name)


def _walk(folder: Path, left_out: Collection[Path], depth: int) -> Iterator[Path]:
    for entry in list(os.scandir(folder)):
        path = Path(entry)
        if _is_litter(entry.name) or path in left_out:
            continue
        if entry.is_symlink() or entry.is_file():
            yield path
        elif entry.is_dir(follow_symlinks=False) and depth:
            yield from _walk(path, left_out, depth - 1)


def _with_zips_opened(files: LazyFiles, depth: int) -> LazyFiles:
    """Replace each zip by its files. They go into a folder of its name, unless the zip is the only file."""
    opened: LazyFiles = {}
    for name, read in files.items():
        if not name.lower().endswith(".zip") or not depth:
            opened[name] = read
            continue
        try:
            inner = _with_zips_opened(_files_in(Archive(read(TOTAL_LIMIT), _is_litter)), depth - 1)
        except VasyukiError:
            if len(files) == 1:
                raise
            # A zip that lies beside the sources is no reason to refuse them.
            inner = {"": read}
        folder = "" if len(files) == 1 else name
        opened |= {PurePosixPath(folder, inside).as_posix(): inner[inside] for inside in inner}
        if len(opened) > ENTRY_LIMIT:
            raise TooLarge(Refusal.TOO_MANY_FILES, limit=ENTRY_LIMIT)
    return opened


def _files_in(archive: Archive) -> LazyFiles:
    return {name: partial(archive.read, name) for name in archive.names if name.count("/") <= _DEEPEST_FOLDER}


def _entries_of_zip(path: Path, languages: Languages) -> dict[str, Callable[[], LazyFiles]]:
    try:
        files = _files_in(Archive.at(path, _is_litter))
    except VasyukiError as error:
        raise InFile(path, error) from None
    entries = _by_entry(files)
    # Zipping a folder puts everything into one folder of its name, and perhaps into those above it too.
    is_outermost = True
    while True:
        works = [name for name in entries if not _is_no_pupil(name, entries[name]) or languages.of(name)]
        if len(works) != 1 or works[0] in entries[works[0]]:
            break
        inner = _by_entry(entries[works[0]])
        if not is_outermost and len(inner) == 1:
            break
        entries, is_outermost = inner, False
    return {name: entry.copy for name, entry in entries.items()}


def _by_entry(files: LazyFiles) -> dict[str, LazyFiles]:
    """Return the files under each file or folder at the top."""
    entries: dict[str, LazyFiles] = {}
    for name, read in files.items():
        entry, _, inside = name.partition("/")
        entries.setdefault(entry, {})[inside or entry] = read
    return entries
