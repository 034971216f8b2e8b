"""Other people's text, made safe to show."""

import re
from collections.abc import Sequence

from reports.language import trn


def printable(text: str) -> str:
    """Control characters and invisible ones are spelled out, so that they neither act nor hide."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(
        letter if letter.isprintable() or letter == "\n" else ascii(letter)[1:-1] for letter in text
    )


def excerpt(text: str, most_lines: int, width: int = 200) -> list[str]:
    lines = text.replace("\r\n", "\n").rstrip("\n").split("\n")
    shown = [printable(line if len(line) <= width else line[:width] + "…") for line in lines[:most_lines]]
    if len(lines) > most_lines:
        shown.append(trn("… and {n} more line", "… and {n} more lines", len(lines) - most_lines))
    return shown


def markdown_text(value: object) -> str:
    """One line that Markdown shows as it is, with no link, tag or emphasis made of it."""
    line = printable(str(value)).replace("\n", " ")
    return re.sub(r"[\\`*_\[\]<>|~&$@]|:(?=//)|(?<=www)\.|^[#+-]", lambda sign: "\\" + sign[0], line)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some_of(names: Sequence[str], most: int = 10) -> str:
    return ", ".join(names[:most]) + (f" (+{len(names) - most:,})" if len(names) > most else "")
