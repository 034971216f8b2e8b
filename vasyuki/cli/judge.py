"""The `judge` command."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from reports.language import tr
from reports.text import printable, some_of
from reports.wording.errors import describe
from vasyuki.cli.options import Lang, Language, known_encoding
from vasyuki.cli.terminal import complain
from vasyuki.contest.decoding import is_folder_or_zip
from vasyuki.contest.file_judge import STANDARD_INPUT, FileJudge, JudgedFile
from vasyuki.referee.errors import InFile, VasyukiError

# Fewer files than this are judged sooner than workers can start.
_WORTH_WORKERS = 1500
_FILES_A_TASK = 100

_File = str | bytes | VasyukiError


def judge(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE", help="Files, folders or zips of tests, or - for standard input."),
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Say why, and show the board.")] = False,
    lang: Lang = Language.EN,
    strict: Annotated[bool, typer.Option("--strict", help="Accept the statement's notation only.")] = False,
    encoding: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            callback=known_encoding,
            help="Of both input and output. Default: detect the input's, write UTF-8.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON a file.")] = False,
) -> None:
    """Print a game's final board, or its first broken rule.

    With no FILE, read input.txt and write output.txt.
    """
    if encoding and not as_json and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    several = files is not None and (len(files) > 1 or _is_collection(files[0]))
    inputs = [entry for name in files or ["input.txt"] for entry in _expand(name)]
    failed = False
    file_judge = FileJudge(encoding, strict, lang.value if explain else None)
    with _answers(file_judge, [file for _, file in inputs]) as answers:
        for (name, _), answer in zip(inputs, answers, strict=True):
            if isinstance(answer, VasyukiError):
                failed = True
                complain(f"{name}: {describe(answer)}")
                if not files and Path("output.txt").exists():
                    complain(tr("output.txt is left from an earlier run"))
            elif not files:
                from vasyuki.contest.files import write_whole

                write_whole(Path("output.txt"), answer.output.encode(encoding or "utf-8"))
            for notice in answer.skipped if isinstance(answer, JudgedFile) else ():
                complain(f"{name}: {describe(notice)}")
            if as_json:
                print(json.dumps({"file": name, **_json_fields(answer)}, ensure_ascii=False))
            elif isinstance(answer, JudgedFile):
                heading = f"==> {printable(name)} <==\n" if several else ""
                sys.stdout.write(heading + (answer.output if files else "") + answer.explanation)
    if failed:
        raise typer.Exit(2)


def _json_fields(answer: JudgedFile | VasyukiError) -> dict[str, str]:
    if isinstance(answer, VasyukiError):
        return {"error": describe(answer)}
    return {key: text for key, text in answer._asdict().items() if text and isinstance(text, str)}


def _is_collection(name: str) -> bool:
    return name != STANDARD_INPUT and is_folder_or_zip(Path(name))


def _expand(name: str) -> list[tuple[str, _File]]:
    """Replace a folder or a zip by its inputs. An error stays in the list, to be reported in its turn."""
    if not _is_collection(name) or not Path(name).exists():
        return [(name, name)]
    from vasyuki.contest.testsets.loading import Listing

    try:
        listing = Listing(Path(name))
        source, is_zip = listing.source, Path(name).is_file()
        paths = {test: str(source.root / test) for test in listing.tests}
        found: list[tuple[str, _File]] = [
            (path, source.read(test) if is_zip else path) for test, path in paths.items()
        ]
    except InFile as error:
        return [(str(error.path), error.error)]
    except VasyukiError as error:
        return [(name, error)]
    if listing.others:
        complain(tr("{place}: passed over, as no tests: {files}", place=name, files=some_of(listing.others)))
    return found


@contextmanager
def _answers(file_judge: FileJudge, names: list[_File]) -> Iterator[Iterator[JudgedFile | VasyukiError]]:
    """Judge the files in order. Detecting an encoding is slow, so many files get every core."""
    if len(names) >= _WORTH_WORKERS and STANDARD_INPUT not in names:
        from vasyuki.contest.process_pool import process_pool, usable_cores

        cores = usable_cores()
        if cores > 1:
            with process_pool(min(cores, len(names) // _FILES_A_TASK)) as pool:
                yield pool.map(file_judge.answer, names, chunksize=_FILES_A_TASK).result()
            return
    yield map(file_judge.answer, names)
