"""Which situations of castling a move is in. That takes the history of the game, not only its position."""

import chess

from fuzz.generation.directions import PIECES
from fuzz.generation.scenes.castling import LONG, Wing
from fuzz.referee.records import LegalGame
from fuzz.search.situations import castling as families
from fuzz.search.situations.attacks import attacks_after
from fuzz.search.situations.castling import WINGS
from fuzz.situations.family import Trait, file_of, piece_on, whose
from oracle.notation import Record


def after_castling_traits(game: LegalGame, move: chess.Move, gives_check: bool) -> list[Trait]:
    """Of a legal move that shows whether a judge has put the king and the rook in their new places."""
    traits = []
    if gives_check:
        last = next((record for record in game.records[::-2] if record.piece == chess.KING), None)
        traits += [
            families.CHECKS_CASTLED(wing) for wing in WINGS if last and last.castling == wing.record.castling
        ]
    rank = 0 if game.board.turn else 56
    passes_king = chess.between(move.from_square, move.to_square) >> rank + chess.E1 & 1
    if passes_king or move.to_square - rank in (chess.A1, chess.H1):
        castled = {record.castling for record in game.records[-2::-2]}
        wings = [
            wing
            for wing in WINGS
            if wing.record.castling in castled and (passes_king or move.to_square - rank == wing.rook)
        ]
        traits += [families.ENTERS(wing, "king" if passes_king else "rook") for wing in wings]
    return traits


class Castling:
    """One wing's castling in one position, with squares as the side to move has them."""

    def __init__(self, game: LegalGame, wing: Wing) -> None:
        self._game, self._board, self._wing = game, game.board, wing
        rank = 0 if game.board.turn else 56
        self._king, self._rook, self._crossed, self._goal = (
            rank + at for at in (chess.E1, wing.rook, wing.crossed, wing.goal)
        )

    def traits(self) -> list[Trait]:
        """Each condition gives None if it holds, or else the traits for when it alone fails."""
        away = self._away()
        results = [away, self._blocked(), self._moved() if away is None else None]
        results += map(self._attacked, families.ATTACKS, (self._king, self._crossed, self._goal))
        failing = {
            name: traits
            for name, traits in zip(families.CONDITIONS, results, strict=True)
            if traits is not None
        }
        if away is not None and results[1] is None and results[-1] is not None:
            return self._away_into_check()
        if len(failing) > 1:
            return [families.TWO_FAULTS(self._wing, *failing)] if len(failing) == 2 else []
        return next(iter(failing.values())) if failing else self._twins()

    def _away(self) -> list[Trait] | None:
        board, wing = self._board, self._wing
        king = chess.msb(board.kings & board.occupied_co[board.turn])
        rook_home = board.pieces_mask(chess.ROOK, board.turn) >> self._rook & 1
        if king != self._king:
            where = "one step off" if chess.square_distance(king, self._king) == 1 else "further off"
            if board.piece_at(self._king):
                where = "replaced"
            elif self._castled(board.turn):
                where = "castled"
            return [families.KING_AWAY(wing, where)] if rook_home and not self._visits(self._rook) else []
        if rook_home:
            return None
        if self._visits(self._king):
            return []
        corner = f"an {whose(board, self._rook)} piece" if board.piece_at(self._rook) else "nothing"
        if captor := self._captor(self._rook):
            if corner != "an enemy piece":
                return [families.ROOK_TAKEN(wing, captor, corner)]
            return (
                [families.ROOK_TAKEN(wing, captor, "the captor")]
                if len(self._visits(self._rook)) == 1 and captor in PIECES[:3]
                else []
            )
        return [families.ROOK_AWAY(wing, corner)]

    def _away_into_check(self) -> list[Trait]:
        board = self._board
        if board.king(board.turn) != self._king:
            is_alone = board.is_check() and not self._visits(self._rook)
            return [families.AWAY_INTO_CHECK(self._wing, "the king away and in check")] if is_alone else []
        is_enemy_rook = board.rooks >> self._rook & 1
        if is_enemy_rook and len(board.attackers(not board.turn, self._goal)) == 1:
            return []
        return [
            families.AWAY_INTO_CHECK(
                self._wing, "an enemy rook in the corner" if is_enemy_rook else "the rook gone"
            )
        ]

    def _blocked(self) -> list[Trait] | None:
        board = self._board
        blockers = chess.between(self._king, self._rook) & board.occupied
        if blockers.bit_count() != 1:
            return [] if blockers else None
        return [families.BLOCKED(self._wing, file_of(chess.msb(blockers)), whose(board, chess.msb(blockers)))]

    def _moved(self) -> list[Trait] | None:
        wing, turn = self._wing, self._board.turn
        king, rook = self._visits(self._king), self._visits(self._rook)
        if bool(king) == bool(rook):
            return [] if king else None
        if self._castled(turn):
            return [families.CASTLED_BEFORE(wing)]
        own = [record for record, side in king or rook if side == turn]
        if captor := rook and self._captor(self._rook):
            # Once a rook of one's own has left the corner, any judge knows that the right is gone.
            took_back = own[0].capture and len(rook) == 2
            return (
                [families.ROOK_TAKEN(wing, captor, families.REPLACEMENTS[not took_back])]
                if len(own) == 1
                else []
            )
        if rook and self._route(self._rook)[-1] != self._rook:
            return [families.SWAPPED(wing)]
        how = "steps along the rank" if own[0].target >> 3 == self._king >> 3 else "steps up and back"
        return [
            families.RETURNED(
                wing, "king" if king else "rook", "captures" if all(each.capture for each in own) else how
            )
        ]

    def _attacked(self, where: str, square: chess.Square) -> list[Trait] | None:
        board = self._board
        attackers = board.attackers_mask(not board.turn, square) & (
            chess.BB_ALL if square == self._goal else ~board.kings
        )
        if attackers.bit_count() != 1:
            return [] if attackers else None
        return [families.ATTACKED(self._wing, where, piece_on(board, chess.msb(attackers)))]

    def _twins(self) -> list[Trait]:
        board, wing, rook = self._board, self._wing, self._rook
        turn, other_rook = board.turn, rook ^ 7
        route, enemy_records = self._route(other_rook), self._game.records[::-2]
        holds = {
            families.TOOK_ROOK: any(
                side == turn and record.capture for record, side in self._visits(rook ^ 56)
            ),
            families.AFTER_CAPTURE: any(record.capture for record in enemy_records[:1]),
            families.CHECKED_EARLIER: any(record.mark for record in enemy_records),
            families.PAWNS_MOVED: not board.pieces_mask(chess.PAWN, turn)
            & (chess.BB_RANK_2 if turn else chess.BB_RANK_7),
            families.OTHER_ROOK_MOVED: len(route) > 1,
            families.OTHER_ROOK_PASSED: any(at & 7 == rook & 7 for at in route[:-1]),
            families.OTHER_ROOK_TAKEN: any(
                side != turn and record.capture for record, side in self._visits(other_rook)
            ),
        }
        traits = [
            families.ROOK_ATTACKED(wing, file_of(at))
            for at in (rook, rook + 1)[: 1 + (wing == LONG)]
            if board.is_attacked_by(not turn, at)
        ]
        if (after := attacks_after(board, chess.Move(self._king, self._goal))).checks:
            traits.append(
                families.GIVES_CHECK(wing, "rank" if after.enemy_king >> 3 == rook >> 3 else "file")
            )
        traits += [family(wing) for family in holds if holds[family]]
        traits += [
            families.ENEMY_CASTLED(wing, each)
            for each in WINGS
            if each.record.castling == self._castled(not turn)
        ]
        left = {record.source for record in enemy_records if not record.castling}
        moved = {"king": self._king ^ 56 in left, "rooks": {rook ^ 56, other_rook ^ 56} <= left}
        return traits + [families.ENEMY_MOVED(wing, piece) for piece in moved if moved[piece]]

    def _castled(self, side: chess.Color) -> str:
        return next((record.castling for record in self._game.records[not side :: 2] if record.castling), "")

    def _visits(self, square: chess.Square) -> list[tuple[Record, chess.Color]]:
        """The moves from or to the square, each with the side that made it."""
        moves = enumerate(self._board.move_stack)
        return [
            (self._game.records[ply], ply % 2 == 0)
            for ply, move in moves
            if square in (move.from_square, move.to_square)
        ]

    def _captor(self, corner: chess.Square) -> str:
        """What took the rook in this corner before it ever moved."""
        for record, side in self._visits(corner)[:1]:
            if side != self._board.turn:
                from_corner = record.piece == chess.ROOK and record.source == corner ^ 56
                return "corner rook" if from_corner else PIECES[record.piece - 1]
        return ""

    def _route(self, start: chess.Square) -> list[chess.Square]:
        """The squares that the piece which began on `start` has stood on."""
        route = [start]
        for move in self._board.move_stack:
            if move.to_square == route[-1]:
                break
            if move.from_square == route[-1]:
                route.append(move.to_square)
        return route
