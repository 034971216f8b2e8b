"""Each condition of castling as the only one that fails, pairs of them, and what merely looks like one."""

from itertools import combinations

import chess

from fuzz.generation.legal_game import LegalGame
from fuzz.generation.scenes import castling as scenes
from fuzz.generation.scenes.castling import LONG, SHORT, Wing
from fuzz.search.situations.attacks import attacks_after
from fuzz.search.situations.family import (
    PIECES,
    SIDES,
    Family,
    Illegal,
    Legal,
    Theme,
    Trait,
    file_of,
    piece_on,
    whose,
)
from oracle.notation import Record

WINGS = [SHORT, LONG]
_CAPTORS = [*PIECES, "corner rook"]

_KING_AWAY = Family(
    Illegal.CASTLING_PLACES,
    "{} castling with the king {}",
    WINGS,
    ["one step off", "further off", "replaced", "castled"],
    once=[(LONG, "castled")],
    scene=scenes.king_away,
)
_ROOK_AWAY = Family(
    Illegal.CASTLING_PLACES,
    "{} castling with the rook gone and {} in its corner",
    WINGS,
    ["nothing", "an own piece", "an enemy piece"],
    scene=scenes.rook_away,
)
# A judge that only remembers who has moved gives message 3 all the same, unless the king lands in check.
_AWAY_INTO_CHECK = Family(
    Illegal.CASTLING_PLACES,
    "{} castling into check, with {}",
    WINGS,
    ["the rook gone", "an enemy rook in the corner", "the king away and in check"],
    each=lambda wing, what: (
        what == "the rook gone" or (wing == SHORT) == (what == "an enemy rook in the corner")
    ),
    scene=scenes.away_into_check,
)
_BLOCKED = Family(
    Illegal.CASTLING_PLACES,
    "{} castling blocked only on the {}-file by an {} piece",
    WINGS,
    "bcdfg",
    SIDES,
    possible=lambda wing, file, side: (file in "fg") == (wing == SHORT),
    each=lambda wing, file, side: side == "own",
    once=lambda wing, file, side: file in "bg",
    scene=scenes.blocked,
)
_REPLACEMENTS = ["the rook that took back", "a rook that came later"]
_ROOK_TAKEN = Family(
    lambda wing, captor, corner: (
        Illegal.CASTLING_HISTORY if corner in _REPLACEMENTS else Illegal.CASTLING_PLACES
    ),
    "{} castling after a {} took the rook, with {} in the corner",
    WINGS,
    _CAPTORS,
    ["the captor", "nothing", "an own piece", *_REPLACEMENTS],
    # These would attack the way.
    possible=lambda wing, captor, corner: corner != "the captor" or captor in ("pawn", "knight", "bishop"),
    each=lambda wing, captor, corner: (
        (captor, corner) in [("bishop", "the captor"), ("knight", _REPLACEMENTS[0])]
    ),
    once=[
        (SHORT, "bishop", _REPLACEMENTS[1]),
        (LONG, "pawn", _REPLACEMENTS[1]),
        (SHORT, "corner rook", _REPLACEMENTS[1]),
        (LONG, "king", _REPLACEMENTS[1]),
        (LONG, "bishop", "nothing"),
        (SHORT, "bishop", "an own piece"),
    ],
    scene=scenes.rook_taken,
)
_RETURNED = Family(
    Illegal.CASTLING_HISTORY,
    "{} castling after the {} left and came back by {}",
    WINGS,
    ["king", "rook"],
    ["steps along the rank", "steps up and back", "captures"],
    each=lambda wing, piece, how: how == ("steps up and back" if piece == "king" else "steps along the rank"),
    once=[(SHORT, "king", "captures"), (LONG, "rook", "captures"), (SHORT, "rook", "steps up and back")],
    scene=scenes.returns,
)
_CASTLED_BEFORE = Family(
    Illegal.CASTLING_HISTORY,
    "{} castling after the king castled and came back",
    WINGS,
    once=[LONG],
    scene=scenes.returns_after_castling,
)
_SWAPPED = Family(
    Illegal.CASTLING_HISTORY,
    "{} castling with the other rook, since the first left",
    WINGS,
    once=[SHORT],
    scene=scenes.rooks_swapped,
)
_ATTACKS = ["out of check by", "through the attack of", "into check by"]
_ATTACKED = Family(
    Illegal.CASTLING_ATTACKS,
    "{} castling {} a {}",
    WINGS,
    _ATTACKS,
    PIECES,
    # A king gives no check, and cannot attack the crossed square without attacking the goal too.
    possible=lambda wing, where, piece: piece != "king" or where == _ATTACKS[2],
    each=lambda wing, where, piece: piece == "bishop",
    once=lambda wing, where, piece: where == _ATTACKS[1] and piece == "pawn",
    scene=lambda rng, wing, where, piece: scenes.attacked(
        rng, wing, (chess.E1, wing.crossed, wing.goal)[_ATTACKS.index(where)], piece
    ),
)
_CONDITIONS = [
    "a piece away",
    "a blocked way",
    "a past move",
    "a check",
    "an attacked way",
    "an attacked goal",
]
_TWO_FAULTS = Family(
    Illegal.PRIORITY,
    "{} castling with {} and {}",
    WINGS,
    _CONDITIONS,
    _CONDITIONS,
    possible=lambda wing, *two: (
        two in combinations(_CONDITIONS, 2)
        and two not in [("a piece away", "a past move"), ("a piece away", "an attacked goal")]
    ),
    once=[
        (SHORT, "a check", "an attacked goal"),
        (LONG, "a blocked way", "an attacked goal"),
    ],
    scene=scenes.two_faults,
)


def _of_wing(wing: Wing, *_: object) -> Theme:
    return Legal.SHORT_CASTLING if wing == SHORT else Legal.LONG_CASTLING


# The legal twins. One castling can be in many, so they stand in the order in which their scenes can follow
# each other: the past first, and the position last.
_ENEMY_CASTLED = Family(
    _of_wing,
    "{} castling after the enemy's {} castling",
    WINGS,
    WINGS,
    once=lambda wing, other: wing == other,
    scene=scenes.enemy_castled,
)
_ENEMY_MOVED = Family(
    _of_wing,
    "{} castling after the enemy's {} left home",
    WINGS,
    ["king", "rooks"],
    each=True,
    scene=scenes.enemy_moved,
)
_TOOK_ROOK = Family(
    _of_wing,
    "{} castling after taking the enemy's rook on that wing",
    WINGS,
    each=True,
    scene=scenes.took_enemy_rook,
)
_CHECKED_EARLIER = Family(
    _of_wing, "{} castling after an earlier check", WINGS, once=True, scene=scenes.checked_earlier
)
_PAWNS_MOVED = Family(
    _of_wing, "{} castling after every pawn left home", WINGS, each=True, scene=scenes.pawns_moved
)
_OTHER_ROOK_MOVED = Family(
    _of_wing,
    "{} castling after the other rook moved",
    WINGS,
    each=True,
    scene=lambda rng, wing: scenes.other_rook_visits(rng, wing, wing.other.rook + 8),
)
_OTHER_ROOK_PASSED = Family(
    _of_wing,
    "{} castling after the other rook left this one's file",
    WINGS,
    each=True,
    scene=lambda rng, wing: scenes.other_rook_visits(rng, wing, wing.rook + rng.choice([8, 16])),
)
_OTHER_ROOK_TAKEN = Family(
    _of_wing,
    "{} castling after a capture on the other corner",
    WINGS,
    each=True,
    scene=scenes.other_rook_taken,
)
_GIVES_CHECK = Family(
    _of_wing,
    "{} castling checks along the {}",
    WINGS,
    ["file", "rank"],
    each=lambda wing, line: line == "file",
    scene=scenes.gives_check,
)
_ROOK_ATTACKED = Family(
    _of_wing,
    "{} castling with an attack on the {}-file's square",
    WINGS,
    "abh",
    possible=lambda wing, file: (file == "h") == (wing == SHORT),
    each=True,
    scene=lambda rng, wing, file: scenes.attacked(rng, wing, "abcdefgh".index(file), "bishop"),
)
_AFTER_CAPTURE = Family(
    _of_wing, "{} castling just after a capture", WINGS, each=True, scene=scenes.after_capture
)
_CHECKS_CASTLED = Family(
    _of_wing,
    "check to a king that has not moved since {} castling",
    WINGS,
    each=True,
    scene=scenes.checks_castled_king,
)


_ENTERS = Family(
    _of_wing,
    "after {} castling, a piece uses the square that the {} left",
    WINGS,
    ["king", "rook"],
    each=True,
    scene=scenes.enters_square_of,
)


def after_castling_traits(game: LegalGame, move: chess.Move, gives_check: bool) -> list[Trait]:
    """Of a legal move that shows whether a judge has put the king and the rook in their new places."""
    traits = []
    if gives_check:
        last = next((record for record in game.records[::-2] if record.piece == chess.KING), None)
        traits += [_CHECKS_CASTLED(wing) for wing in WINGS if last and last.castling == wing.record.castling]
    rank = 0 if game.board.turn else 56
    passes_king = chess.between(move.from_square, move.to_square) >> rank + chess.E1 & 1
    if passes_king or move.to_square - rank in (chess.A1, chess.H1):
        castled = {record.castling for record in game.records[-2::-2]}
        wings = [
            wing
            for wing in WINGS
            if wing.record.castling in castled and (passes_king or move.to_square - rank == wing.rook)
        ]
        traits += [_ENTERS(wing, "king" if passes_king else "rook") for wing in wings]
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
        results += map(self._attacked, _ATTACKS, (self._king, self._crossed, self._goal))
        failing = {
            name: traits for name, traits in zip(_CONDITIONS, results, strict=True) if traits is not None
        }
        if away is not None and results[1] is None and results[-1] is not None:
            return self._away_into_check()
        if len(failing) > 1:
            return [_TWO_FAULTS(self._wing, *failing)] if len(failing) == 2 else []
        return next(iter(failing.values())) if failing else self._twins()

    def _away(self) -> list[Trait] | None:
        board, wing = self._board, self._wing
        king = chess.msb(board.kings & board.occupied_co[board.turn])
        rook_home = board.pieces_mask(chess.ROOK, board.turn) >> self._rook & 1
        if king != self._king:
            where = "one step off" if chess.square_distance(king, self._king) == 1 else "further off"
            where = (
                "replaced"
                if board.piece_at(self._king)
                else "castled"
                if self._castled(board.turn)
                else where
            )
            return [_KING_AWAY(wing, where)] if rook_home and not self._visits(self._rook) else []
        if rook_home:
            return None
        if self._visits(self._king):
            return []
        corner = f"an {whose(board, self._rook)} piece" if board.piece_at(self._rook) else "nothing"
        if captor := self._captor(self._rook):
            if corner != "an enemy piece":
                return [_ROOK_TAKEN(wing, captor, corner)]
            return (
                [_ROOK_TAKEN(wing, captor, "the captor")]
                if len(self._visits(self._rook)) == 1 and captor in PIECES[:3]
                else []
            )
        return [_ROOK_AWAY(wing, corner)]

    def _away_into_check(self) -> list[Trait]:
        board = self._board
        if board.king(board.turn) != self._king:
            is_alone = board.is_check() and not self._visits(self._rook)
            return [_AWAY_INTO_CHECK(self._wing, "the king away and in check")] if is_alone else []
        is_enemy_rook = board.rooks >> self._rook & 1
        if is_enemy_rook and len(board.attackers(not board.turn, self._goal)) == 1:
            return []
        return [
            _AWAY_INTO_CHECK(self._wing, "an enemy rook in the corner" if is_enemy_rook else "the rook gone")
        ]

    def _blocked(self) -> list[Trait] | None:
        board = self._board
        blockers = chess.between(self._king, self._rook) & board.occupied
        if blockers.bit_count() != 1:
            return [] if blockers else None
        return [_BLOCKED(self._wing, file_of(chess.msb(blockers)), whose(board, chess.msb(blockers)))]

    def _moved(self) -> list[Trait] | None:
        wing, turn = self._wing, self._board.turn
        king, rook = self._visits(self._king), self._visits(self._rook)
        if bool(king) == bool(rook):
            return [] if king else None
        if self._castled(turn):
            return [_CASTLED_BEFORE(wing)]
        own = [record for record, side in king or rook if side == turn]
        if captor := rook and self._captor(self._rook):
            # Once a rook of one's own has left the corner, any judge knows that the right is gone.
            took_back = own[0].capture and len(rook) == 2
            return [_ROOK_TAKEN(wing, captor, _REPLACEMENTS[not took_back])] if len(own) == 1 else []
        if rook and self._route(self._rook)[-1] != self._rook:
            return [_SWAPPED(wing)]
        how = "steps along the rank" if own[0].target >> 3 == self._king >> 3 else "steps up and back"
        return [
            _RETURNED(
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
        return [_ATTACKED(self._wing, where, piece_on(board, chess.msb(attackers)))]

    def _twins(self) -> list[Trait]:
        board, wing, rook = self._board, self._wing, self._rook
        turn, other_rook = board.turn, rook ^ 7
        route, enemy_records = self._route(other_rook), self._game.records[::-2]
        holds = {
            _TOOK_ROOK: any(side == turn and record.capture for record, side in self._visits(rook ^ 56)),
            _AFTER_CAPTURE: any(record.capture for record in enemy_records[:1]),
            _CHECKED_EARLIER: any(record.mark for record in enemy_records),
            _PAWNS_MOVED: not board.pieces_mask(chess.PAWN, turn)
            & (chess.BB_RANK_2 if turn else chess.BB_RANK_7),
            _OTHER_ROOK_MOVED: len(route) > 1,
            _OTHER_ROOK_PASSED: any(at & 7 == rook & 7 for at in route[:-1]),
            _OTHER_ROOK_TAKEN: any(
                side != turn and record.capture for record, side in self._visits(other_rook)
            ),
        }
        traits = [
            _ROOK_ATTACKED(wing, file_of(at))
            for at in (rook, rook + 1)[: 1 + (wing == LONG)]
            if board.is_attacked_by(not turn, at)
        ]
        if (after := attacks_after(board, chess.Move(self._king, self._goal))).checks:
            traits.append(_GIVES_CHECK(wing, "rank" if after.enemy_king >> 3 == rook >> 3 else "file"))
        traits += [family(wing) for family in holds if holds[family]]
        traits += [
            _ENEMY_CASTLED(wing, each) for each in WINGS if each.record.castling == self._castled(not turn)
        ]
        left = {record.source for record in enemy_records if not record.castling}
        moved = {"king": self._king ^ 56 in left, "rooks": {rook ^ 56, other_rook ^ 56} <= left}
        return traits + [_ENEMY_MOVED(wing, piece) for piece in moved if moved[piece]]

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
