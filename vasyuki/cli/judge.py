"""`vasyuki judge`."""

import io
import json
import sys
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from reports.text import printable
from vasyuki.cli.options import known_encoding
from vasyuki.cli.terminal import complain, describe
from vasyuki.contest.decoding import SIZE_LIMIT, decode_game, read_limited
from vasyuki.referee import verdict
from vasyuki.referee.errors import VasyukiError


class Language(StrEnum):
    EN = "en"
    RU = "ru"


def judge(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FILE]...", help="Files, folders of tests, or - for standard input."),
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Say why, and show the board.")] = False,
    lang: Annotated[Language, typer.Option(help="The language of --explain.")] = Language.EN,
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
    several = files is not None and (len(files) > 1 or Path(files[0]).is_dir())
    failed = False
    for name in _expand(files or ["input.txt"]):
        try:
            answer = _answer(name, encoding, strict, lang if explain else None)
        except (VasyukiError, OSError) as error:
            failed = True
            answer = {"error": describe(error, name_file=False)}
            complain(f"{name}: {answer['error']}")
        if not files and "output" in answer:
            Path("output.txt").write_bytes(answer["output"].encode(encoding or "utf-8"))
        if as_json:
            print(json.dumps({"file": name, **answer}, ensure_ascii=False))
        elif "output" in answer:
            heading = f"==> {printable(name)} <==\n" if several else ""
            sys.stdout.write(heading + (answer["output"] if files else "") + answer.get("explanation", ""))
    if failed:
        raise typer.Exit(2)


def _expand(names: list[str]) -> Iterator[str]:
    """Folders give way to their inputs. One that has none stays, to be reported in its turn."""
    for name in names:
        if name != "-" and Path(name).is_dir():
            from vasyuki.contest.layouts import find_inputs

            yield from [str(path) for path in find_inputs(Path(name))] or [name]
        else:
            yield name


def _answer(name: str, encoding: str | None, strict: bool, language: Language | None) -> dict[str, str]:
    path = Path(name)
    if name == "-":
        data = sys.stdin.buffer.read(SIZE_LIMIT + 1)
    elif path.is_dir():
        raise VasyukiError("the folder holds no test inputs")
    else:
        data = read_limited(path)
    judged = verdict.judge(decode_game(data, encoding), strict)
    if language is None:
        return {"output": judged.output}
    from vasyuki.referee.explanation import explain

    return {"output": judged.output, "explanation": explain(judged, language)}
