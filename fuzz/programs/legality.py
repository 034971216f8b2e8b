"""Reading a move that a program lists, and saying why it is legal or not."""

import chess

from fuzz.situations.geometry import king_square


def as_move(board: chess.Board, uci: str) -> chess.Move:
    """Read a move that a program has listed, even one like a1a1 that python-chess refuses to read."""
    if uci.startswith("O"):
        king = king_square(board, board.turn)
        return chess.Move(king, chess.square(6 if uci == "O-O" else 2, chess.square_rank(king)))
    promotion = chess.PIECE_SYMBOLS.index(uci[4]) if uci[4:] and uci[4] in chess.PIECE_SYMBOLS else None
    return chess.Move(chess.parse_square(uci[:2]), chess.parse_square(uci[2:4]), promotion)


def nearly_legal_moves(board: chess.Board) -> list[chess.Move]:
    """List the castlings that are barred, and then the moves that only the king's safety forbids."""
    king, home = king_square(board, board.turn), chess.BB_RANK_1 if board.turn else chess.BB_RANK_8
    moves = []
    if board.chess960 and chess.BB_SQUARES[king] & home:
        moves = [
            chess.Move(king, rook)
            for rook in chess.scan_forward(board.pieces_mask(chess.ROOK, board.turn) & home)
        ]
    elif chess.BB_SQUARES[king] & home & chess.BB_FILE_E:
        rooks = board.pieces(chess.ROOK, board.turn)
        moves = [chess.Move(king, king + step) for step, rook in ((2, 3), (-2, -4)) if king + rook in rooks]
    moves += sorted(board.pseudo_legal_moves, key=lambda move: not board.is_en_passant(move))
    return [move for move in moves if not board.is_legal(move)]


def why_legal(board: chess.Board, move: chess.Move) -> str:
    if board.is_castling(move):
        return "the right to castle stands, the way is clear, and no square of the king's path is attacked"
    target = chess.square_name(move.to_square)
    if board.is_en_passant(move):
        can = "take en passant"
    elif move.promotion:
        can = f"be promoted on {target}"
    else:
        can = f"take on {target}" if board.is_capture(move) else f"go to {target}"
    return f"{piece_named(board, move.from_square)} can {can}, and its king is then not attacked"


def why_illegal(board: chess.Board, move: chess.Move) -> str:
    if board.color_at(move.from_square) != board.turn:
        return f"the side to move has no piece on {chess.square_name(move.from_square)}"
    if move.promotion in (chess.PAWN, chess.KING):
        return f"nothing is promoted to a {chess.piece_name(move.promotion)}"
    if board.is_castling(move):
        return _why_not_castling(board, move)
    if not board.is_pseudo_legal(move):
        return f"{piece_named(board, move.from_square)} has no such move here"
    after = board.copy(stack=False)
    after.push(move)
    return _attack_on(after, king_square(after, board.turn), not board.turn, "the king afterwards")


def _why_not_castling(board: chess.Board, move: chess.Move) -> str:
    king, is_short = move.from_square, move.to_square > move.from_square
    rights = (
        board.clean_castling_rights()
        & chess.BB_RANKS[chess.square_rank(king)]
        & board.occupied_co[board.turn]
    )
    rook = next((square for square in chess.scan_forward(rights) if (square > king) == is_short), None)
    if rook is None or (board.chess960 and rook != move.to_square):
        return "there is no right to castle there"
    goal, rooks_goal = (
        chess.square(file, chess.square_rank(king)) for file in ((6, 5) if is_short else (2, 3))
    )
    path = chess.between(king, goal) | chess.BB_SQUARES[goal]
    needed = path | chess.between(rook, rooks_goal) | chess.BB_SQUARES[rooks_goal]
    for square in chess.scan_forward(needed & board.occupied):
        if square not in (king, rook):
            return f"{piece_named(board, square)} is in the way"
    without_rook = board.copy(stack=False)
    without_rook.remove_piece_at(rook)
    for square in [king, *chess.scan_forward(path)]:
        position = without_rook if square == goal else board
        if position.is_attacked_by(not board.turn, square):
            return _attack_on(
                position, square, not board.turn, f"{chess.square_name(square)}, on the king's path"
            )
    return "that is not how castling is written"


def _attack_on(board: chess.Board, square: chess.Square, colour: chess.Color, what: str) -> str:
    return f"{piece_named(board, chess.msb(board.attackers_mask(colour, square)))} attacks {what}"


def piece_named(board: chess.Board, square: chess.Square) -> str:
    return f"the {chess.piece_name(board.piece_type_at(square) or chess.PAWN)} on {chess.square_name(square)}"
