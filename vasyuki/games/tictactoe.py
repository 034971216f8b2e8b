"""Tic-tac-toe. A field is a list of rows from the bottom up, and one dimension is a field of one row."""

Field = list[list[str]]

EMPTY = " "
SIZES = range(4, 10)
LINE_LENGTH = 3
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


def new_field(size: int, dimensions: int) -> Field:
    return [[EMPTY] * size for _ in range(size if dimensions == 2 else 1)]


def mark_at(field: Field, x: int, y: int = 1) -> str | None:
    """Return the mark in a cell, counting from 1 as the players do, or None outside the field."""
    if 1 <= y <= len(field) and 1 <= x <= len(field[0]):
        return field[y - 1][x - 1]
    return None


def add_cross(field: Field, x: int, y: int = 1, *, mark: str = "X") -> bool:
    """Write a mark if the cell exists and is empty, and say whether it was written."""
    if mark_at(field, x, y) != EMPTY:
        return False
    field[y - 1][x - 1] = mark
    return True


def is_solved(field: Field) -> bool:
    """Tell whether three equal marks stand side by side in a row, a column or a diagonal."""
    return any(
        all(mark_at(field, x + step * right, y + step * up) == mark for step in range(1, LINE_LENGTH))
        for y, row in enumerate(field, 1)
        for x, mark in enumerate(row, 1)
        if mark != EMPTY
        for right, up in DIRECTIONS
    )


def is_full(field: Field) -> bool:
    return all(EMPTY not in row for row in field)


def draw(field: Field) -> str:
    """Return the statement's picture of the field, with no final newline."""
    size = len(field[0])
    numbered_rows = len(field) > 1
    margin = "  " if numbered_rows else ""
    border = margin + "+-" * size + "+"
    lines = [border]
    for y in range(len(field), 0, -1):
        label = f"{y} " if numbered_rows else ""
        lines += [f"{label}|{'|'.join(field[y - 1])}|", border]
    lines.append(margin + "".join(f" {x}" for x in range(1, size + 1)))
    return "\n".join(lines)
