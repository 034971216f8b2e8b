"""A report as report.html, report.md and report.json, with its games as contest files."""

import hashlib
import json
import os
import re
import shlex
import subprocess
from dataclasses import asdict, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path

import jinja2
from markupsafe import Markup

from reports import pictures
from reports.folders import DATA, GAMES, PAGES, fingerprints, replace_report
from reports.language import language, number, tr
from reports.model import GAME_FILE, Finding, Report, Table, grouped
from reports.pictures import marked_outputs
from reports.text import excerpt, markdown_text, printable, some_of

FORMAT_VERSION = 1

MOST_BOARDS = 200
"""A picture takes 30 kB, so only this many findings get one. Later ones show their board in letters."""

_MOST_NARROW_COLUMNS = 12
_MOVE = re.compile(r"((?:Кр|[КФЛС])?[a-h][1-8][-:][a-h][1-8](?:Кр|[КФЛС])?[+X]?|0-0(?:-0)?[+X]?)")


def write_report(report: Report, folder: Path) -> None:
    """Write the report's files. An earlier report in the folder stays whole until this one replaces it."""
    replace_report(folder, _files(report, folder))


def _files(report: Report, folder: Path) -> dict[str, bytes]:
    """Return every file of the report, by its name in the folder."""
    files = dict(report.files)
    for name, part in report.parts.items():
        own = _files(replace(part, started=report.started), folder / name)
        files |= {f"{name}/{inside}": data for inside, data in own.items()}
    shown = [(group, _add_game(group.shown, files, folder)) for group in grouped(report.findings)]
    for name in PAGES:
        page = _templates().get_template(name).render(report=report, groups=shown, most_boards=MOST_BOARDS)
        files[name] = _encoded(page)
    data = _as_data(report)
    data["files"] = fingerprints(files, data)
    return files | {DATA: _encoded(json.dumps(data, ensure_ascii=False, indent=1) + "\n")}


def _encoded(text: str) -> bytes:
    # A file name that is not valid Unicode comes out as an escape, which is also valid in JSON.
    return text.encode("utf-8", "backslashreplace")


def _add_game(finding: Finding, files: dict[str, bytes], folder: Path) -> dict[str, str]:
    """Return the name of the game's file and the command that replays it, as far as there are any."""
    if finding.game is None:
        return {}
    # A game is named by its content, so that nobody's text has a say in where it goes.
    stem = f"{GAMES}/{finding.kind}-{hashlib.sha256(finding.game.encode()).hexdigest()[:8]}"
    name = f"{stem}.txt"
    files[name] = _encoded(finding.game)
    if finding.answer is not None:
        files[f"{stem}.a"] = _encoded(finding.answer)
    words = [str(folder / name) if word == GAME_FILE else word for word in finding.replay]
    return {"file": name, "replay": subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)}


def _parts(table: Table) -> list[Table]:
    """Cut a table of many narrow columns into parts that each fit across a sheet."""
    wide = table.wide_columns
    if wide is None:
        return [table]
    parts = []
    for start in range(wide, max(len(table.columns), wide + 1), _MOST_NARROW_COLUMNS):
        end = start + _MOST_NARROW_COLUMNS
        columns, *rows = [[*row[:wide], *row[start:end]] for row in [table.columns, *table.rows]]
        parts.append(replace(table, columns=columns, rows=rows))
    return parts


def _with_whole_moves(text: str) -> Markup:
    """Return the text as HTML in which no move can be broken at its dash by the end of a line."""
    pieces = _MOVE.split(printable(text))
    pieces[1::2] = [Markup('<span class="move">{}</span>').format(move) for move in pieces[1::2]]
    return Markup().join(pieces)


def _games_to_show(finding: Finding, saved: dict[str, str]) -> list[tuple[str, list[str], str | None]]:
    """Return the saved game, and the input if it is another: each with a title, its lines and its file."""
    games = [(tr("The game"), finding.input, saved.get("file"))]
    if finding.game is not None and finding.game.split() != finding.input.split():
        games = [
            (tr("A short game that shows it"), finding.game, saved["file"]),
            (tr("The whole test"), finding.input, None),
        ]
    return [
        (title, excerpt(text.replace("\xa0", " ").replace("\t", " "), 220), file)
        for title, text, file in games
        if text and not finding.paste
    ]


def _as_data(report: Report) -> dict[str, object]:
    tables = [*report.tables, *([report.protocol.table] if report.protocol else [])]
    return {
        "version": FORMAT_VERSION,
        "command": report.command,
        "release": _release(),
        "started": report.started.isoformat(timespec="seconds"),
        "seconds": round(report.seconds, 3),
        "headline": report.headline,
        "failure": report.failure,
        **report.extra,
        "findings": [finding_as_data(finding) for finding in report.findings],
        "notes": list(report.notes),
        "warnings": list(report.warnings),
        "figures": dict(report.figures),
        "tables": [{"title": table.title, "columns": table.columns, "rows": table.rows} for table in tables],
        "plot": report.plot and asdict(report.plot),
    }


def finding_as_data(finding: Finding) -> dict[str, object]:
    data = {key: value for key, value in vars(finding).items() if value is not None}
    if finding.diagram:
        data["diagram"] = vars(finding.diagram)
    optional = {key: data.pop(key) for key in ("paste", "lists", "more_games")}
    del data["replay"], data["extra"], data["label"], data["is_folded"], data["is_known"]
    return data | {key: value for key, value in optional.items() if value} | dict(finding.extra)


@cache
def _release() -> str:
    return version("vasyuki")


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("reports"),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals |= {"release": _release(), "tr": tr, "number": number, "language": language}
    templates.filters |= {
        "printable": printable,
        "markdown": markdown_text,
        "excerpt": excerpt,
        "games": _games_to_show,
        "parts": _parts,
        "prose": _with_whole_moves,
        "some_of": some_of,
        "marked": marked_outputs,
        "board_svg": pictures.board_svg,
        "board_text": pictures.board_text,
        "plot_points": pictures.plot_points,
    }
    return templates
