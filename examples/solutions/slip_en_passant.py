"""New Васюки: a solution with one slip.

Encoding: standard input to standard output in UTF-8, whatever the locale.
Slip: it tests its own king's safety before lifting the pawn taken en passant. So it forbids taking a
checking pawn that way, and allows the capture that opens a line to its own king.
"""

import re
import sys
from collections.abc import Iterator

# A square is a complex number, file + rank * 1j, so that a direction is simply added to it.
Board = dict[complex, str]

WHITE, BLACK = "Б", "Ч"
ENEMY = {WHITE: BLACK, BLACK: WHITE}
FORWARD = {WHITE: 1j, BLACK: -1j}
HOME = {WHITE: 0j, BLACK: 7j}
SQUARES = {"abcdefgh"[file] + str(rank + 1): complex(file, rank) for file in range(8) for rank in range(8)}
STRAIGHT: list[complex] = [1, -1, 1j, -1j]
DIAGONAL = [way * (1 + 1j) for way in STRAIGHT]
JUMPS = [way * jump for way in STRAIGHT for jump in (2 + 1j, 1 + 2j)]
WAYS = {"Кр": STRAIGHT + DIAGONAL, "Ф": STRAIGHT + DIAGONAL, "Л": STRAIGHT, "С": DIAGONAL, "К": JUMPS}
MOVE = re.compile(r"(Кр|[ФЛСК])?([a-h][1-8])[-:]([a-h][1-8])(Кр|[ФЛСК])?")


class Violation(Exception):
    pass


def require(condition: bool, message: str) -> None:
    if not condition:
        raise Violation(message)


def attacked_from(board: Board, source: complex) -> Iterator[complex]:
    colour, kind = board[source][0], board[source][1:]
    ways = [FORWARD[colour] - 1, FORWARD[colour] + 1] if kind == "п" else WAYS[kind]
    for way in ways:
        for distance in range(1, 8 if kind in ("Ф", "Л", "С") else 2):
            square = source + way * distance
            yield square
            if square in board:
                break


def under_attack(board: Board, square: complex, colour: str) -> bool:
    return any(square in attacked_from(board, source) for source in board if board[source][0] != colour)


def in_check(board: Board, colour: str) -> bool:
    king = next(square for square in board if board[square] == colour + "Кр")
    return under_attack(board, king, colour)


class Game:
    def __init__(self) -> None:
        self.board: Board = {}
        for colour, home in HOME.items():
            for file, kind in enumerate(["Л", "К", "С", "Ф", "Кр", "С", "К", "Л"]):
                self.board[home + file] = colour + kind
                self.board[home + file + FORWARD[colour]] = colour + "п"
        self.untouched = set(self.board)
        self.skipped: complex | None = None

    def shift(self, source: complex, target: complex) -> None:
        self.board[target] = self.board.pop(source)
        self.untouched -= {source, target}
        self.skipped = None

    def targets(self, source: complex) -> set[complex]:
        board = self.board
        colour, kind = board[source][0], board[source][1:]
        squares = {square for square in attacked_from(board, source) if board.get(square, " ")[0] != colour}
        if kind != "п":
            return squares
        squares &= {*board, self.skipped}
        for distance in (1, 2) if source in self.untouched else (1,):
            ahead = source + FORWARD[colour] * distance
            if ahead in board:
                break
            squares.add(ahead)
        return squares

    def castle(self, colour: str, way: int) -> None:
        board, home, message = self.board, HOME[colour], "Нарушение правил рокировки"
        king, rook = home + 4, home + (7 if way > 0 else 0)
        require(board.get(king) == colour + "Кр" and board.get(rook) == colour + "Л", message)
        require(king in attacked_from(board, rook), message)
        safe = not any(under_attack(board, square, colour) for square in (king, king + way))
        allowed = safe and {king, rook} <= self.untouched
        self.shift(king, king + 2 * way)
        self.shift(rook, king + way)
        require(not in_check(board, colour), "Король оказался под шахом")
        require(allowed, message)

    def move(self, colour: str, match: re.Match[str]) -> None:
        board, kind, promotion = self.board, match[1] or "п", match[4]
        source, target = SQUARES[match[2]], SQUARES[match[3]]
        promotes = kind == "п" and target.imag == HOME[ENEMY[colour]].imag
        require(board.get(source) == colour + kind and target in self.targets(source), "Ход невозможен")
        require(not promotion or (promotes and promotion != "Кр"), "Ход невозможен")
        en_passant = kind == "п" and target == self.skipped
        self.shift(source, target)
        # The slip: this test belongs after the next statement.
        require(not in_check(board, colour), "Король оказался под шахом")
        if en_passant:
            del board[target - FORWARD[colour]]
        if kind == "п" and abs(target - source) == 2:
            self.skipped = (source + target) / 2
        if promotes:
            require(bool(promotion), "Пешка не превратилась в фигуру")
            board[target] = colour + promotion

    def play(self, colour: str, word: str) -> None:
        pieces_before = len(self.board)
        if match := MOVE.match(word):
            self.move(colour, match)
        else:
            self.castle(colour, -1 if word.startswith("0-0-0") else 1)
        captured, checked = len(self.board) < pieces_before, in_check(self.board, ENEMY[colour])
        says_capture, says_check = ":" in word, word[-1] in "+X"
        require(says_capture or not captured, "Не указано взятие")
        require(says_check or not checked, "Не указан шах или мат")
        require(captured or not says_capture, "Нет взятия")
        require(checked or not says_check, "Нет шаха или мата")


def solve(text: str) -> str:
    game = Game()
    for ply, word in enumerate(word for word in text.split() if not word.endswith(".")):
        try:
            game.play(BLACK if ply % 2 else WHITE, word)
        except Violation as violation:
            return f"Ход {'черных' if ply % 2 else 'белых'} #{ply // 2 + 1}. {violation}.\n"
    return "".join(
        "".join(game.board.get(complex(file, rank), "").ljust(3, ".") for file in range(8)) + "\n"
        for rank in reversed(range(8))
    )


if __name__ == "__main__":
    sys.stdout.buffer.write(solve(sys.stdin.buffer.read().decode("utf-8-sig")).encode("utf-8"))
