"""The pictures of a report: boards, plots, and outputs side by side with their differences marked."""

import re
from collections.abc import Mapping
from itertools import zip_longest

import chess
import chess.pgn
import chess.svg
from markupsafe import Markup

from oracle.notation import LETTERS
from reports.language import language
from reports.model import Diagram, Plot
from reports.text import excerpt

MarkedLine = list[tuple[str, bool]]
"""A marked line is a list of its pieces, each with whether it differs from the other output."""

_ROW = re.compile(r"(.*?)(\S{24})")


def board_svg(diagram: Diagram) -> Markup:
    ends = [chess.parse_square(name) for name in diagram.arrow or ()]
    colour = "red" if diagram.is_illegal else "green"
    arrows = [chess.pgn.Arrow(ends[0], ends[1], color=colour)] if ends else []
    fill = {chess.parse_square(name): "#f5c400b0" for name in diagram.marked}
    picture = chess.svg.board(chess.Board(diagram.fen), arrows=arrows, fill=fill)
    # It is safe as markup, since python-chess builds it from a parsed position and square numbers.
    # Its description is the board in English letters, which a page in Russian has no use for.
    return Markup(re.sub("(?s)<desc>.*?</desc>", "", picture))


def board_text(diagram: Diagram) -> list[str]:
    """Draw the board in letters, with brackets round marked squares and parentheses round the move's."""
    board = chess.Board(diagram.fen)

    def cell(square: chess.Square) -> str:
        name, piece = chess.square_name(square), board.piece_at(square)
        edges = "()" if name in (diagram.arrow or ()) else "  "
        if name in diagram.marked:
            edges = "[]"
        return f"{edges[0]}{_letters(piece):^3}{edges[1]}"

    lines = []
    for rank in reversed(range(8)):
        lines.append(f"{rank + 1} " + "".join(cell(chess.square(file, rank)) for file in range(8)))
    return [*lines, "    " + "    ".join(chess.FILE_NAMES)]


def _letters(piece: chess.Piece | None) -> str:
    """In Russian, a piece is written as the statement writes it."""
    if piece and language() == "ru":
        return ("Б" if piece.color else "Ч") + (LETTERS[piece.piece_type] or "п")
    return str(piece or ".")


def plot_points(plot: Plot, width: int, height: int) -> str:
    """Return the `points` of an SVG polyline, which starts from the origin at the bottom left."""
    end = max([seconds for seconds, _ in plot.points], default=0) or 1
    places = [
        (seconds / end * width, height - count / plot.ceiling * height) for seconds, count in plot.points
    ]
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in [(0, height), *places])


def marked_outputs(outputs: Mapping[str, str]) -> dict[str, list[MarkedLine]]:
    """Mark where outputs differ: the first against the second, and every other against the first."""
    pieces = [[_pieces(line) for line in excerpt(text, 12)] for text in outputs.values()]
    against = pieces if len(pieces) < 2 else [pieces[1]] + [pieces[0]] * (len(pieces) - 1)
    return {label: _mark(own, other) for label, own, other in zip(outputs, pieces, against, strict=True)}


def _pieces(line: str) -> list[str]:
    """Split a row of a board into its indent and its cells, and any other line into its words."""
    if row := _ROW.fullmatch(line.rstrip(" ")):
        return [row[1], *re.findall("...", row[2])]
    return re.split("( +)", line.rstrip(" "))


def _mark(lines: list[list[str]], others: list[list[str]]) -> list[MarkedLine]:
    # A board and a message differ everywhere, and marks would only get in the way.
    others = lines if {len(lines), len(others)} == {1, 8} else others
    return [
        [(piece, piece != facing) for piece, facing in zip_longest(line, other or []) if piece]
        for line, other in zip_longest(lines, others)
        if line is not None
    ]
