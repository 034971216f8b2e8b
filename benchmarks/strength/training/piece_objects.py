"""Pieces are objects that remember their own moves, in a dictionary; a broken rule is an exception."""

import re
import sys

MOVE = re.compile(r"(Кр|[ФЛСК])?([a-h][1-8])([-:])([a-h][1-8])(Кр|[ФЛСК])?")
STRAIGHT = [(1, 0), (-1, 0), (0, 1), (0, -1)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
STEPS = {"Кр": STRAIGHT + DIAGONAL, "Ф": STRAIGHT + DIAGONAL, "Л": STRAIGHT, "С": DIAGONAL, "К": JUMPS}


class RuleError(Exception):
    pass


class Piece:
    def __init__(self, name, white):
        self.name = name
        self.white = white
        self.moved = False
        self.jumped_at = None

    def __str__(self):
        return (("Б" if self.white else "Ч") + self.name).ljust(3, ".")


def square(text):
    return ord(text[0]) - ord("a"), int(text[1]) - 1


class Game:
    def __init__(self):
        self.board = {}
        for x, name in enumerate(["Л", "К", "С", "Ф", "Кр", "С", "К", "Л"]):
            self.board[x, 0] = Piece(name, True)
            self.board[x, 1] = Piece("п", True)
            self.board[x, 6] = Piece("п", False)
            self.board[x, 7] = Piece(name, False)
        self.kings = {True: (4, 0), False: (4, 7)}
        self.white = True
        self.ply = 0

    def look(self, start, step):
        """The first occupied square in a direction, or the first one off the board."""
        x, y = start[0] + step[0], start[1] + step[1]
        while 0 <= x < 8 and 0 <= y < 8 and (x, y) not in self.board:
            x += step[0]
            y += step[1]
        return x, y

    def holds(self, place, white, names):
        piece = self.board.get(place)
        return piece is not None and piece.white == white and piece.name in names

    def attacked(self, place, by):
        x, y = place
        behind = y - 1 if by else y + 1
        if self.holds((x - 1, behind), by, ["п"]) or self.holds((x + 1, behind), by, ["п"]):
            return True
        for name in ["К", "Кр"]:
            for dx, dy in STEPS[name]:
                near = (x + dx, y + dy)
                if near in self.board and self.holds(near, by, [name]):
                    return True
        for step in STRAIGHT:
            if self.holds(self.look(place, step), by, ["Л", "Ф"]):
                return True
        return any(self.holds(self.look(place, step), by, ["С", "Ф"]) for step in DIAGONAL)

    def in_check(self, white):
        return self.attacked(self.kings[white], not white)

    def piece_reaches(self, name, start, end):
        for dx, dy in STEPS[name]:
            for distance in range(1, 2 if name in ["К", "Кр"] else 8):
                place = (start[0] + dx * distance, start[1] + dy * distance)
                if place == end:
                    return True
                if place in self.board:
                    break
        return False

    def pawn_victim(self, pawn, start, end):
        """The square that a pawn's move clears."""
        up = 1 if pawn.white else -1
        dx, dy = end[0] - start[0], (end[1] - start[1]) * up
        if dx == 0 and end not in self.board:
            if dy == 1:
                return end
            if dy == 2 and not pawn.moved and (start[0], start[1] + up) not in self.board:
                pawn.jumped_at = self.ply
                return end
        if abs(dx) == 1 and dy == 1:
            if end in self.board:
                return end
            beside = (end[0], start[1])
            if beside in self.board and self.board[beside].jumped_at == self.ply - 1:
                return beside
        raise RuleError("Ход невозможен")

    def carry(self, start, end):
        piece = self.board.pop(start)
        piece.moved = True
        self.board[end] = piece
        if piece.name == "Кр":
            self.kings[piece.white] = end

    def castle(self, long):
        y = 0 if self.white else 7
        step = -1 if long else 1
        home, corner = (4, y), (0 if long else 7, y)
        ready = self.holds(home, self.white, ["Кр"]) and self.holds(corner, self.white, ["Л"])
        if not ready or self.look(home, (step, 0)) != corner:
            raise RuleError("Нарушение правил рокировки")
        spoiled = self.board[home].moved or self.board[corner].moved
        unsafe = self.in_check(self.white) or self.attacked((4 + step, y), not self.white)
        self.carry(home, (4 + 2 * step, y))
        self.carry(corner, (4 + step, y))
        if self.in_check(self.white):
            raise RuleError("Король оказался под шахом")
        if spoiled or unsafe:
            raise RuleError("Нарушение правил рокировки")

    def move(self, word):
        name, start, _, end, new_name = MOVE.match(word).groups()
        name, start, end = name or "п", square(start), square(end)
        if not self.holds(start, self.white, [name]):
            raise RuleError("Ход невозможен")
        if end in self.board and self.board[end].white == self.white:
            raise RuleError("Ход невозможен")
        piece = self.board[start]
        promotes = name == "п" and end[1] in (0, 7)
        if new_name and (new_name == "Кр" or not promotes):
            raise RuleError("Ход невозможен")
        victim = end
        if name == "п":
            victim = self.pawn_victim(piece, start, end)
        elif not self.piece_reaches(name, start, end):
            raise RuleError("Ход невозможен")
        captured = self.board.pop(victim, None) is not None
        self.carry(start, end)
        if new_name:
            piece.name = new_name
        if self.in_check(self.white):
            raise RuleError("Король оказался под шахом")
        if promotes and not new_name:
            raise RuleError("Пешка не превратилась в фигуру")
        return captured

    def play(self, word):
        captured = False
        if word.startswith("0-0"):
            self.castle(word.startswith("0-0-0"))
        else:
            captured = self.move(word)
        check = self.in_check(not self.white)
        marked = word[-1] in "+X"
        if captured and ":" not in word:
            raise RuleError("Не указано взятие")
        if check and not marked:
            raise RuleError("Не указан шах или мат")
        if ":" in word and not captured:
            raise RuleError("Нет взятия")
        if marked and not check:
            raise RuleError("Нет шаха или мата")
        self.white = not self.white
        self.ply += 1


def solve(text):
    game = Game()
    for line in text.splitlines():
        number, _, words = line.partition(".")
        for word in words.split():
            try:
                game.play(word)
            except RuleError as error:
                return f"Ход {'белых' if game.white else 'черных'} #{number}. {error}.\n"
    rows = ["".join(str(game.board.get((x, y), "...")) for x in range(8)) for y in range(7, -1, -1)]
    return "\n".join(rows) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(solve(sys.stdin.buffer.read().decode()).encode())
