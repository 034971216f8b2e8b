"""Boards and plots."""

import re

import chess
import chess.pgn
import chess.svg
from markupsafe import Markup

from oracle.notation import LETTERS
from reports.language import language
from reports.model import Diagram, Plot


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
    """The board in letters, with brackets round the marked squares and parentheses round the move's."""
    board = chess.Board(diagram.fen)

    def cell(square: chess.Square) -> str:
        name, piece = chess.square_name(square), board.piece_at(square)
        edges = "[]" if name in diagram.marked else "()" if name in (diagram.arrow or ()) else "  "
        return f"{edges[0]}{_letters(piece):^3}{edges[1]}"

    ranks = [
        f"{rank + 1} " + "".join(cell(rank * 8 + file) for file in range(8)) for rank in range(7, -1, -1)
    ]
    return [*ranks, "    " + "    ".join(chess.FILE_NAMES)]


def _letters(piece: chess.Piece | None) -> str:
    """In Russian, a piece is written as the statement writes it."""
    if piece and language() == "ru":
        return ("Б" if piece.color else "Ч") + (LETTERS[piece.piece_type] or "п")
    return str(piece or ".")


def plot_points(plot: Plot, width: int, height: int) -> str:
    """The `points` of an SVG polyline, from the origin at the bottom left."""
    end = max([seconds for seconds, _ in plot.points], default=0) or 1
    places = [
        (seconds / end * width, height - count / plot.ceiling * height) for seconds, count in plot.points
    ]
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in [(0, height), *places])
