"""The referee's one shortcut: finding the checks that a move makes without a full scan round both kings."""

from .geometry import RAY_THROUGH, Ray
from .notation import Record
from .pieces import KING, Board, Colour
from .position import Position


def find_checks(position: Position, record: Record, captured: int | None) -> tuple[bool, bool]:
    """Tell whether the mover's king is attacked after the move, and whether the enemy's is.

    A king that stood safe, and has not moved, can be attacked in two ways only: along the line that the move
    opened, or by the piece that moved. Looking at just those makes the referee nearly twice as fast.
    """
    board, source, target = position.board, record.source, record.target
    king, enemy_king = position.own_king, position.enemy_king

    # Castling and en passant empty two squares, so they get the full scan.
    if record.castling is not None or (captured is not None and captured != target):
        exposed = position.attacker(king, position.enemy) is not None
        return exposed, position.attacker(enemy_king, position.mover) is not None

    if position.in_check or king == target:
        exposed = position.attacker(king, position.enemy) is not None
    else:
        opened = RAY_THROUGH[king][source]
        exposed = opened is not None and _attacks_along(board, opened, king, position.enemy)

    piece = board[target]
    if piece is not None and piece.attacks[target][enemy_king] is not None:
        occupied = RAY_THROUGH[enemy_king][target]
        # Only a knight attacks from a square that is on no line.
        if occupied is None or _attacks_along(board, occupied, enemy_king, position.mover):
            return exposed, True
    opened = RAY_THROUGH[enemy_king][source]
    return exposed, opened is not None and _attacks_along(board, opened, enemy_king, position.mover)


def may_expose_king(position: Position, record: Record) -> bool:
    """Return False if a possible move surely leaves the mover's king safe. The move is not made."""
    king, source = position.own_king, record.source
    if position.in_check or record.kind is KING or record.target == position.en_passant:
        return True
    ray = RAY_THROUGH[king][source]
    while ray is not None and ray.square != source:
        ray = ray.rest
    return ray is not None and _attacks_along(position.board, ray.rest, king, position.enemy)


def _attacks_along(board: Board, ray: Ray | None, king: int, colour: Colour) -> bool:
    while ray is not None:
        piece = board[ray.square]
        if piece is not None:
            return piece.colour is colour and piece.attacks[ray.square][king] is not None
        ray = ray.rest
    return False
