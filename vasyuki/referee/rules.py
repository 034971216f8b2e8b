"""The rules of a move, in the statement's order. The numbers in comments are those of its messages."""

from . import faults
from .castling import castle
from .geometry import ALL_LINES, LINES_THROUGH, NOWHERE, find_attacker, on_last_rank
from .notation import Record
from .pieces import EMPTY, KING, PAWN
from .position import Position


def play(position: Position, record: Record) -> int:
    """Make the move and return its faults, 0 for none.

    The position is changed in place, because a copy would cost as much as judging the move. A move that
    cannot be carried out leaves it as it was; any other is made, whatever its faults.
    """
    board, mover, enemy = position.board, position.mover, position.enemy
    king, enemy_king = position.own_king, position.enemy_king
    found = 0
    captured = EMPTY
    skipped = NOWHERE

    # A move changes only the lines through the squares that it empties and fills, so only those are searched
    # for a check. Where that is not enough, or not obviously so, every line is.
    if record.castling:
        found, king = castle(position, record.castling)
        if king == NOWHERE:
            return found
        own_lines, enemy_lines = ALL_LINES[king], ALL_LINES[enemy_king]
    else:
        source, target = record.source, record.target
        piece, captured = board[source], board[target]
        own_lines = LINES_THROUGH[king][source]
        enemy_lines = LINES_THROUGH[enemy_king][source] + LINES_THROUGH[enemy_king][target]

        # 1. The named piece stands there, and can go to the target.
        if not piece & record.kind & mover:
            return faults.NO_SUCH_PIECE
        if captured & mover:
            return faults.OWN_PIECE_ON_TARGET
        if not (piece & record.attackers or piece & record.pushers):
            return faults.WRONG_SHAPE
        for square in record.between:
            if board[square]:
                return faults.PATH_BLOCKED
        if record.promotion and (not piece & PAWN or not on_last_rank(target) or record.promotion == KING):
            return faults.FALSE_PROMOTION

        if piece & PAWN:
            if record.pushers:
                if captured:
                    return faults.PAWN_BLOCKED
                if record.between:
                    skipped = record.between[0]
            elif target == position.skipped:
                # En passant takes the pawn on the source's rank and the target's file.
                passer = source - source % 8 + target % 8
                captured, board[passer] = board[passer], EMPTY
                own_lines, enemy_lines = ALL_LINES[king], ALL_LINES[enemy_king]
            elif not captured:
                return faults.PAWN_HAS_NO_PREY

            # 4. A pawn on the last rank becomes a piece.
            if record.promotion:
                piece = record.promotion & mover
            elif on_last_rank(target):
                found |= faults.PROMOTION_MISSING
        elif source == king:
            king = target
            own_lines = ALL_LINES[king]

        board[source], board[target] = EMPTY, piece
        position.entered[target] = True

    # 2. The mover's king is not left in check.
    if position.in_check:
        own_lines = ALL_LINES[king]
    if own_lines and find_attacker(board, king, own_lines, enemy) != NOWHERE:
        found |= faults.KING_ATTACKED

    # 5 and 7. A capture is marked, and nothing else is.
    if captured:
        if not record.says_capture:
            found |= faults.CAPTURE_UNMARKED
    elif record.says_capture:
        found |= faults.FALSE_CAPTURE

    # 6 and 8. A check is marked, and nothing else is.
    check = find_attacker(board, enemy_king, enemy_lines, mover) != NOWHERE if enemy_lines else False
    if check:
        if not record.says_check:
            found |= faults.CHECK_UNMARKED
    elif record.says_check:
        found |= faults.FALSE_CHECK

    position.mover, position.enemy = enemy, mover
    position.own_king, position.enemy_king = enemy_king, king
    position.in_check, position.skipped = check, skipped
    return found
