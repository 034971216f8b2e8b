"""The rules of a move. The numbers in comments are those of the statement's messages."""

from . import faults
from .attacks import ALL_LINES, LINE_THROUGH, find_attacker
from .castling import castle
from .geometry import ATTACKERS, NOWHERE, ON_LAST_RANK
from .notation import Record
from .pieces import KING, PAWN, PIECES
from .position import Position


def play(position: Position, record: Record) -> int:
    """Make the move and return its faults, 0 for none.

    The position changes in place, because a copy would cost as much as judging the move. A move that
    cannot be carried out leaves it as it was; any other is made, whatever its faults.
    """
    board = position.board
    mover, enemy = position.mover, position.enemy
    king, enemy_king = position.own_king, position.enemy_king
    found = 0
    captured = None
    skipped = NOWHERE

    # A move opens the line through the square that it leaves, and attacks from the one that it reaches.
    # Only those lines are searched for a check, unless the move does more than that.
    if record.castling is not None:
        found, king = castle(position, record.castling)
        if king == NOWHERE:
            return found
        own_lines, enemy_lines = ALL_LINES[king], ALL_LINES[enemy_king]
    else:
        source, target = record.source, record.target
        piece, captured = board[source], board[target]
        own_lines, enemy_lines = LINE_THROUGH[king][source], LINE_THROUGH[enemy_king][source]

        # 1. The named piece stands there, and can go to the target.
        if piece is None or piece.kind is not record.kind or piece.colour is not mover:
            return faults.NO_SUCH_PIECE
        if captured is not None and captured.colour is mover:
            return faults.OWN_PIECE_ON_TARGET
        if piece is not record.pusher and piece not in record.attackers:
            return faults.WRONG_SHAPE
        if record.between is not None:
            for square in record.between:
                if board[square] is not None:
                    return faults.PATH_BLOCKED
        promotion = record.promotion
        if promotion is not None and (
            piece.kind is not PAWN or not ON_LAST_RANK[target] or promotion is KING
        ):
            return faults.FALSE_PROMOTION

        if piece.kind is PAWN:
            if piece is record.pusher:
                if captured is not None:
                    return faults.PAWN_BLOCKED
                if record.between is not None:
                    skipped = record.between[0]
            elif target == position.skipped:
                # En passant takes the pawn on the source's rank and the target's file.
                passer = source - source % 8 + target % 8
                captured, board[passer] = board[passer], None
                own_lines, enemy_lines = ALL_LINES[king], ALL_LINES[enemy_king]
            elif captured is None:
                return faults.PAWN_HAS_NO_PREY

            # 4. A pawn on the last rank becomes a piece.
            if promotion is not None:
                piece = PIECES[mover, promotion]
            elif ON_LAST_RANK[target]:
                found |= faults.PROMOTION_MISSING
        elif source == king:
            king = target
            own_lines = ALL_LINES[king]

        board[source], board[target] = None, piece
        position.entered[target] = True
        if piece in ATTACKERS[enemy_king][target]:
            enemy_lines = LINE_THROUGH[enemy_king][target] if enemy_lines is None else ALL_LINES[enemy_king]

    # 2. The mover's king is not left in check.
    if position.in_check:
        own_lines = ALL_LINES[king]
    if own_lines is not None and find_attacker(board, own_lines, enemy) != NOWHERE:
        found |= faults.KING_ATTACKED

    # 5 and 7. A capture is marked, and nothing else is.
    if captured is not None and not record.says_capture:
        found |= faults.CAPTURE_UNMARKED
    if captured is None and record.says_capture:
        found |= faults.FALSE_CAPTURE

    # 6 and 8. A check is marked, and nothing else is.
    check = enemy_lines is not None and find_attacker(board, enemy_lines, mover) != NOWHERE
    if check and not record.says_check:
        found |= faults.CHECK_UNMARKED
    if not check and record.says_check:
        found |= faults.FALSE_CHECK

    position.mover, position.enemy = enemy, mover
    position.own_king, position.enemy_king = enemy_king, king
    position.in_check, position.skipped = check, skipped
    return found
