"""The dialogue of tic-tac-toe, word for word as the statement gives it."""

from collections.abc import Callable
from itertools import cycle

from vasyuki.cli.terminal import read_numbers
from vasyuki.games.tictactoe import SIZES, add_cross, draw, is_full, is_solved, mark_at, new_field


def play(dimensions: int, ask: Callable[[str], str]) -> None:
    field = new_field(_ask_size(ask), dimensions)
    print(f"\n{draw(field)}\n")
    for player, mark in cycle([("A", "X"), ("B", "O" if dimensions == 2 else "X")]):
        position = read_numbers(ask(f"Player {player}: "), dimensions)
        if position is None or mark_at(field, *position) is None:
            print("Wrong position!")
        elif not add_cross(field, *position, mark=mark):
            print(f"{mark_at(field, *position)} is already there!")
        else:
            print(f"\n{draw(field)}\n")
            if is_solved(field):
                print(f"Player {player} wins!")
                return
            if is_full(field):
                print("Draw!")
                return


def _ask_size(ask: Callable[[str], str]) -> int:
    while True:
        numbers = read_numbers(ask("Enter the size of field: "), 1)
        if numbers and numbers[0] in SIZES:
            return numbers[0]
