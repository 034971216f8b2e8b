"""From a contestant's source, or folder of sources, to a program that can be run."""

import os
import re
import shutil
import sys
import threading
from codecs import BOM_UTF16_LE
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from vasyuki.contest.decoding import SIZE_LIMIT, decode_anything
from vasyuki.contest.runner.commands import anchored_environment
from vasyuki.contest.runner.languages import Language
from vasyuki.contest.runner.process import Launch, Limits, Run, execute
from vasyuki.contest.runner.sandbox import PROGRAM_FOLDER, WORK_FOLDER, Sandbox, confined

_BUILD_LIMITS = Limits(seconds=60, memory=2048)
_INCLUDED = {".h", ".hpp", ".inc"}
_MOST_SOURCES = 100
_PUBLIC_CLASS = re.compile(rb"(?m)^\s*public\s+(?:final\s+)?class\s+(\w+)")
_JAVA_MAIN = b"\x00\x04main", b"([Ljava/lang/String;)V"
"""What a class file holds if it has `main`."""


class Status(Enum):
    GRADED = "graded"
    COMPILE_ERROR = "compile-error"
    NO_COMPILER = "no-compiler"
    NO_SOURCE = "no-source"
    NO_MAIN = "no-main"
    UNREADABLE = "unreadable"
    TOO_LARGE = "too-large"


@dataclass
class NotBuilt(Exception):
    status: Status
    program: str = ""
    """The one that is missing or, with no source, the suffixes that were looked for."""
    run: Run | None = None
    """The compiler's."""


@dataclass(frozen=True)
class Builder:
    languages: Mapping[str, Language]
    sandbox: Sandbox | None
    memory: int

    @contextmanager
    def built(self, path: Path) -> Iterator[Launch]:
        """Raises NotBuilt."""
        with TemporaryDirectory(prefix="vasyuki-", ignore_cleanup_errors=True) as name:
            folder = Path(name).resolve()
            try:
                files = self._files(path)
                taken = self._nearest_the_top(files)
                language, sources = self._copy(dict(taken), folder)
            except PermissionError:
                raise NotBuilt(Status.UNREADABLE) from None
            if language.build:
                build = self._launch(language, language.build, folder, sources)
                run = execute(build, folder, b"", _BUILD_LIMITS, threading.Event(), as_log=True)
                if run.failure:
                    raise NotBuilt(Status.COMPILE_ERROR, run=run)
            # A Pascal unit compiles well, and makes no program.
            product = re.fullmatch(r"\{folder\}/([^{]+)", language.run[0])
            if product and not (folder / product[1]).exists():
                raise NotBuilt(Status.NO_MAIN)
            yield replace(
                self._launch(language, language.run, folder, sources),
                sources=[name.as_posix() for name in taken.values()],
                passed_over=[name.as_posix() for each, name in files.items() if each not in taken],
            )

    def _files(self, path: Path) -> dict[Path, Path]:
        """Each with its name in the copy. Links are left out, since one could lead to the answers."""
        top = path if path.is_dir() else path.parent
        found = [Path(at, name) for at, _, names in os.walk(path) for name in names] or [path]
        return {
            each: each.relative_to(top)
            for each in sorted(found if not path.is_symlink() else [])
            if each.is_file()
            and not each.is_symlink()
            and each.suffix.lower() in self.languages.keys() | _INCLUDED
            if not any(part.startswith(".") for part in each.relative_to(top).parts)
        }

    def _nearest_the_top(self, names: dict[Path, Path]) -> dict[Path, Path]:
        """Below the pupil's own sources lie an IDE's: backups, a virtual environment, CMake's probes."""
        depth = min((len(each.parts) for each in names if each.suffix.lower() in self.languages), default=0)
        return {
            each: name
            for each, name in names.items()
            if len(each.parts) == depth or each.suffix.lower() in {".java", *_INCLUDED}
        }

    def _copy(self, names: dict[Path, Path], folder: Path) -> tuple[Language, list[Path]]:
        if len(names) > _MOST_SOURCES or any(each.stat().st_size > SIZE_LIMIT for each in names):
            raise NotBuilt(Status.TOO_LARGE)
        sources = [each for each in names if each.suffix.lower() in self.languages]
        if not sources:
            raise NotBuilt(Status.NO_SOURCE, " ".join(self.languages))
        language = self.languages[sources[0].suffix.lower()]
        if any(self.languages[each.suffix.lower()].run != language.run for each in sources):
            raise NotBuilt(Status.NO_MAIN)
        if len(sources) == 1:
            # It bears its author's name, but Java wants that of its class, and compilers a plain one.
            source, suffix = sources[0], sources[0].suffix.lower()
            public = _PUBLIC_CLASS.search(_portable(source)) if suffix == ".java" else None
            names[source] = names[source].with_name((public[1].decode() if public else "main") + suffix)
        for each, name in names.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(_portable(each))
        return language, [names[each] for each in sources]

    def _launch(
        self, language: Language, template: Sequence[str], folder: Path, sources: list[Path]
    ) -> Launch:
        def value(gap: re.Match[str]) -> str:
            match gap[1]:
                case "main":
                    named = [each for each in sources if each.stem.lower() in ("main", "solution")]
                    return f"./{_only(sources if len(sources) == 1 else named).as_posix()}"
                case "class":
                    classes = [
                        each
                        for each in folder.rglob("*.class")
                        if all(map(each.read_bytes().__contains__, _JAVA_MAIN))
                    ]
                    return ".".join(_only(classes).relative_to(folder).with_suffix("").parts)
            # Outside any virtual environment, so that a solution has only the standard library.
            python = str(Path(sys.executable).resolve())
            places = {"folder": PROGRAM_FOLDER if self.sandbox else str(folder), "python": python}
            return (places | {"memory": str(self.memory)}).get(gap[1], gap[0])

        command: list[str] = []
        for word in template:
            listed = [f"./{each.as_posix()}" for each in sources]
            command += listed if word == "{sources}" else [re.sub(r"\{(\w+)\}", value, word)]
        is_tool = not template[0].startswith("{folder}")
        if is_tool:
            command[0] = os.path.abspath(shutil.which(command[0]) or _missing(command[0]))  # noqa: PTH100
        if not self.sandbox:
            return Launch(lambda _: command, anchored_environment([]))
        start = self.sandbox.showing(command[:1] if is_tool else [], language.visible)
        path = os.pathsep.join([str(Path(command[0]).parent), "/usr/local/bin:/usr/bin:/bin"])
        environment = {"PATH": path, "LC_ALL": "C.UTF-8", "TMPDIR": WORK_FOLDER}
        return Launch(partial(confined, start, folder, command=command), environment, is_confined=True)


def _portable(source: Path) -> bytes:
    """Compilers are stricter about a source's encoding than editors on Windows are."""
    data = source.read_bytes()
    if source.suffix.lower() in (".py", ".java"):
        return data if re.match(rb"(.*\n)?#.*coding[:=]", data) else decode_anything(data).encode()
    # The others take bytes as they come, but gcc reads no UTF-16. In cp1251, a letter still fits in a `char`.
    return decode_anything(data).encode("cp1251", "replace") if data.startswith(BOM_UTF16_LE) else data


def _only(candidates: Sequence[Path]) -> Path:
    if len(candidates) != 1:
        raise NotBuilt(Status.NO_MAIN)
    return candidates[0]


def _missing(program: str) -> str:
    raise NotBuilt(Status.NO_COMPILER, program)
