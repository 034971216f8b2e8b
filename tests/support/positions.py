"""Positions for the referee that no game has to lead to, and its own count of legal moves."""

from vasyuki.referee.attacks import ALL_LINES, find_attacker
from vasyuki.referee.faults import CAPTURE_UNMARKED, rules_broken
from vasyuki.referee.geometry import NAMES, NOWHERE, SQUARES
from vasyuki.referee.notation import read_record
from vasyuki.referee.pieces import BISHOP, BLACK, KING, KNIGHT, PAWN, PIECES, QUEEN, ROOK, WHITE
from vasyuki.referee.position import Position
from vasyuki.referee.rules import play

KINDS = dict(zip("pnbrqk", [PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING], strict=True))


def from_fen(fen):
    rows, turn, rights, skipped = fen.split()[:4]
    letters = "".join(
        "." * int(sign) if sign.isdigit() else sign for row in rows.split("/")[::-1] for sign in row
    )
    position = Position()
    position.board = [
        None if letter == "." else PIECES[WHITE if letter.isupper() else BLACK, KINDS[letter.lower()]]
        for letter in letters
    ]
    position.mover, position.enemy = (WHITE, BLACK) if turn == "w" else (BLACK, WHITE)
    position.own_king = position.board.index(PIECES[position.mover, KING])
    position.enemy_king = position.board.index(PIECES[position.enemy, KING])
    position.in_check = find_attacker(position.board, ALL_LINES[position.own_king], position.enemy) != NOWHERE
    position.skipped = SQUARES.get(skipped, NOWHERE)
    for right, corner in zip("KQkq", ["h1", "a1", "h8", "a8"], strict=True):
        position.entered[SQUARES[corner]] = right not in rights
    return position


def broken(fen, word):
    return rules_broken(play(from_fen(fen), read_record(word)))


def perft(position, depth):
    """Offers the referee every record that names a piece of the mover's, and counts those it accepts."""
    if depth == 0:
        return 1
    stems = ["0-0", "0-0-0"]
    for source, piece in enumerate(position.board):
        if piece is not None and piece.colour is position.mover:
            for target in NAMES:
                letters = ["", "К", "С", "Л", "Ф", "Кр"] if piece.kind is PAWN and target[1] in "18" else [""]
                stems += [f"{piece.kind.value}{NAMES[source]}-{target}{letter}" for letter in letters]
    total = 0
    for stem in stems:
        # Marks cannot mend the first four rules, which saves trying them on most records.
        faults = play(position.copy(), read_record(stem))
        if faults and faults & -faults < CAPTURE_UNMARKED:
            continue
        for word in {stem, stem + "+"} | (
            set() if stem[0] == "0" else {stem.replace("-", ":") + mark for mark in ("", "+")}
        ):
            after = position.copy()
            if not play(after, read_record(word)):
                total += perft(after, depth - 1)
    return total
