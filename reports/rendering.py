"""A report as report.html, report.md and report.json, with its games as contest files."""

import hashlib
import json
import os
import shlex
import subprocess
from dataclasses import asdict
from functools import cache
from importlib.metadata import version
from pathlib import Path

import jinja2

from reports import pictures
from reports.differences import marked_outputs
from reports.language import language, number, tr
from reports.model import GAME_FILE, Finding, Report, grouped
from reports.text import excerpt, markdown_text, printable
from vasyuki.contest.files import write_whole

FORMAT_VERSION = 1

MOST_BOARDS = 200
"""A picture takes 30 kB, so later findings show their board in letters."""


def write_report(report: Report, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    groups = grouped(report.findings)
    shown = [(group, _save_game(group.shown, folder)) for group in groups]
    # First, since it is what marks the others as a report's.
    write_whole(folder / "report.json", json.dumps(_as_data(report), ensure_ascii=False, indent=1) + "\n")
    for name in ("report.html", "report.md"):
        page = _templates().get_template(name).render(report=report, groups=shown, most_boards=MOST_BOARDS)
        write_whole(folder / name, page)


def _save_game(finding: Finding, folder: Path) -> dict[str, str]:
    """Return the file's name and the command that replays it, as far as there are any."""
    if finding.game is None:
        return {}
    for game, answer in finding.more_games.items():
        _save(finding.kind, game, answer, folder)
    name = _save(finding.kind, finding.game, finding.answer, folder)
    path = folder / name
    words = [str(path) if word == GAME_FILE else word for word in finding.replay]
    return {"file": name, "replay": subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)}


def _save(kind: str, game: str, answer: str | None, folder: Path) -> str:
    # Named by its content, so that nobody's text has a say in where it goes.
    name = f"games/{kind}-{hashlib.sha256(game.encode()).hexdigest()[:8]}.txt"
    (folder / "games").mkdir(exist_ok=True)
    write_whole(folder / name, game)
    if answer is not None:
        write_whole((folder / name).with_suffix(".a"), answer)
    return name


def _games_to_show(finding: Finding, saved: dict[str, str]) -> list[tuple[str, list[str], str | None]]:
    """The input, and the saved game if it is another: each with a title, its lines and its file."""
    games = [(tr("The game"), finding.input, saved.get("file"))]
    if finding.game is not None and finding.game.split() != finding.input.split():
        games = [
            (tr("The test"), finding.input, None),
            (tr("The shortest game that shows it"), finding.game, saved["file"]),
        ]
    return [
        (title, excerpt(text.replace("\xa0", " ").replace("\t", " "), 220), file)
        for title, text, file in games
        if text and not finding.paste
    ]


def _as_data(report: Report) -> dict[str, object]:
    return {
        "version": FORMAT_VERSION,
        "command": report.command,
        "release": version("vasyuki"),
        "started": report.started.isoformat(timespec="seconds"),
        "seconds": round(report.seconds, 3),
        "headline": report.headline,
        "failure": report.failure,
        **report.extra,
        "findings": [_finding_as_data(finding) for finding in report.findings],
        "warnings": list(report.warnings),
        "figures": dict(report.figures),
        "tables": [
            {"title": each.title, "columns": each.columns, "rows": each.rows} for each in report.tables
        ],
        "plot": report.plot and asdict(report.plot),
    }


def _finding_as_data(finding: Finding) -> dict[str, object]:
    data = {key: value for key, value in asdict(finding).items() if value is not None}
    optional = {key: data.pop(key) for key in ("paste", "lists", "more_games")}
    del data["replay"], data["extra"]
    return data | {key: value for key, value in optional.items() if value} | dict(finding.extra)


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
    templates.globals |= {"release": version("vasyuki"), "tr": tr, "number": number, "language": language}
    templates.filters |= {
        "printable": printable,
        "markdown": markdown_text,
        "excerpt": excerpt,
        "games": _games_to_show,
        "marked": marked_outputs,
        "board_svg": pictures.board_svg,
        "board_text": pictures.board_text,
        "plot_points": pictures.plot_points,
    }
    return templates
