"""Boards and plots."""

import chess
import chess.svg
from markupsafe import Markup

from reports.model import Diagram, Plot


def board_svg(diagram: Diagram) -> Markup:
    ends = [chess.parse_square(name) for name in diagram.arrow or ()]
    arrows = [(ends[0], ends[1])] if ends else []
    fill = {chess.parse_square(name): "#e5202099" for name in diagram.marked}
    # Safe as markup: python-chess builds it from a parsed position and square numbers.
    return Markup(chess.svg.board(chess.Board(diagram.fen), arrows=arrows, fill=fill))


def board_text(diagram: Diagram) -> list[str]:
    """The board in letters, with brackets round the marked squares and parentheses round the move's."""
    board = chess.Board(diagram.fen)

    def cell(square: chess.Square) -> str:
        name, piece = chess.square_name(square), board.piece_at(square)
        edges = "[]" if name in diagram.marked else "()" if name in (diagram.arrow or ()) else "  "
        return f"{edges[0]}{piece or '.'}{edges[1]}"

    ranks = [
        f"{rank + 1} " + "".join(cell(rank * 8 + file) for file in range(8)) for rank in range(7, -1, -1)
    ]
    return [*ranks, "   " + "  ".join(chess.FILE_NAMES)]


def plot_points(plot: Plot, width: int, height: int) -> str:
    """The `points` of an SVG polyline, from the origin at the bottom left."""
    end = max([seconds for seconds, _ in plot.points], default=0) or 1
    places = [
        (seconds / end * width, height - count / plot.ceiling * height) for seconds, count in plot.points
    ]
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in [(0, height), *places])
