"""Other people's text, made safe to show."""

import re
from collections.abc import Sequence

from reports.language import trn


def printable(text: str, kept: str = "\n\xa0") -> str:
    """Spell out control characters and invisible ones, but for `kept`, so that none acts or hides."""
    if text.isprintable():
        return text
    return "".join(
        letter if letter.isprintable() or letter in kept else ascii(letter)[1:-1] for letter in text
    )


def excerpt(text: str, most_lines: int, width: int = 200) -> list[str]:
    lines = text.replace("\r\n", "\n").rstrip("\n").split("\n")
    shown = [
        printable(line if len(line) <= width else line[:width] + "…", kept="") for line in lines[:most_lines]
    ]
    if len(lines) > most_lines:
        shown.append(trn("… and {n} more line", "… and {n} more lines", len(lines) - most_lines))
    return shown


def markdown_text(value: object) -> str:
    """Return one line that Markdown shows as it is, with no link, tag or emphasis made of it."""
    line = printable(str(value)).replace("\n", " ")
    return re.sub(r"[\\`*_\[\]<>|~&$@]|:(?=//)|(?<=www)\.|^[#+-]", lambda sign: "\\" + sign[0], line)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some_of(names: Sequence[str], most: int = 10) -> str:
    return ", ".join(names[:most]) + (f" (+{len(names) - most:,})" if len(names) > most else "")


def spreadsheet_text(text: str) -> str:
    """Return a cell that Excel shows as text, and does not take for a formula."""
    return ("'" if text.lstrip().startswith(("=", "+", "-", "@")) else "") + printable(text)
