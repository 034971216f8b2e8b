"""Shrinking a game of records, which may end in some that break a rule."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random
from typing import Self

import chess

from fuzz.history import Attempt
from fuzz.referee.classifier import situations_of
from fuzz.referee.records import LegalGame, attempt_of, deciding_move, legal_start, spellings
from fuzz.referee.writing import staged
from fuzz.search.random_play import give_check, play_randomly
from fuzz.shrinker import passes
from fuzz.shrinker.draft import Draft, Moves
from fuzz.shrinker.restaging import SHORT_ENOUGH, TRIES, restage
from fuzz.shrinker.shrinker import Pass, shrink_draft
from oracle.game import Game
from oracle.notation import CHECK, Record

_OPENING_PLIES = 6
_MOST_SITUATIONS, _RELATIVES, _SCRIPTS = 2, 12, 24


@dataclass(frozen=True)
class RecordDraft(Draft):
    faulty: Game = field(default_factory=Game)
    """These are the first record that breaks a rule and all the records after it."""
    game: Game = field(default_factory=Game)
    """This is the whole game, if the draft is settled."""

    @classmethod
    def of(cls, game: Game) -> "RecordDraft":
        history = legal_start(game).history
        return cls(history.moves, history, Game(game[len(history) :]), game)

    @property
    def size(self) -> tuple[int, ...]:
        """A shorter game is smaller. Next count the moves that matter, and then the faulty records' signs."""
        signs = sum(len(str(record)) + record.capture for record in self.faulty)
        return len(self.moves) + len(self.faulty), sum(map(bool, self.moves)), signs

    @property
    def outcome(self) -> Game:
        return self.game

    def next_attempt(self) -> Attempt | None:
        turn = chess.BLACK if len(self.moves) % 2 else chess.WHITE
        return attempt_of(self.faulty[0], turn) if self.faulty else None

    def mirrored(self, moves: Moves) -> Self:
        return replace(super().mirrored(moves), faulty=Game(record.mirrored() for record in self.faulty))

    def settled(self) -> Self | None:
        """Write the moves with their true marks too.

        A faulty record that has become legal joins the moves.
        """
        draft = super().settled()
        if draft is None:
            return None
        legal = LegalGame()
        legal.push_all(draft.history.moves)
        game = legal.then(*self.faulty)
        history = legal.play_while_legal(self.faulty).history
        moves = draft.moves + history.moves[len(draft.moves) :]
        return replace(self, moves=moves, history=history, faulty=Game(game[len(moves) :]), game=game)


def cut_the_end(draft: RecordDraft) -> Iterator[RecordDraft]:
    moves, faulty = draft.moves, draft.faulty
    for kept in passes.lengths_to_keep(len(moves) + len(faulty)):
        yield RecordDraft(moves[:kept], faulty=faulty.first(max(0, kept - len(moves))))
    for index in range(len(faulty) - 1):
        for width in (2, 1):
            yield replace(draft, faulty=faulty.without(index, width))


def play_last_record_sooner(draft: RecordDraft) -> Iterator[RecordDraft]:
    """Put the last record, as it is written, straight after the first few moves, where it may be illegal."""
    for kept in range(min(len(draft.moves), _OPENING_PLIES)):
        yield RecordDraft(draft.moves[:kept], faulty=Game(draft.game[-1:]))


def simplify_marks(draft: RecordDraft) -> Iterator[RecordDraft]:
    """Try plainer marks.

    A record whose marks become true may be legal, and then the other passes can edit it.
    """
    for index, record in enumerate(draft.faulty):
        for spelling in spellings(record, ["", CHECK]):
            yield replace(draft, faulty=draft.faulty.with_record(index, spelling))


def stage_relatives(draft: RecordDraft) -> Iterator[RecordDraft]:
    """Try new games for the last move's situations, and for others of their families.

    The bug may show just as well with another piece, direction or colour, for which the game is shorter.
    """
    if len(draft.game) <= SHORT_ENOUGH:
        return
    rng = Random(len(draft.game))
    for situation in situations_of(*deciding_move(draft.game))[:_MOST_SITUATIONS]:
        relatives = situation.family.situations
        # The predicate may insist on the same kind of piece, so the relatives with it get their own turn.
        alike = [relative for relative in relatives if relative.key == situation.key]
        for group in ([situation], alike, relatives):
            stagings = filter(None, (staged(rng.choice(group), rng, _SCRIPTS) for _ in range(_RELATIVES)))
            games = sorted((start.then(last) for start, last in stagings), key=len)
            yield from map(RecordDraft.of, games[:TRIES])


def start_with_early_check(draft: RecordDraft) -> Iterator[RecordDraft]:
    """If the last move is made in check, try the replies to the earliest checks instead.

    The planner does not find such short games.
    """
    if len(draft.game) <= SHORT_ENOUGH:
        return
    start, record = deciding_move(draft.game)
    for early in _early_checks() if start.checkers else ():
        moves = [
            move
            for move in early.board.pseudo_legal_moves
            if early.board.piece_type_at(move.from_square) == record.piece
        ]
        for move in moves[:TRIES]:
            yield RecordDraft.of(early.then(Record.of(early.board, move)))


@cache
def _early_checks() -> list[LegalGame]:
    """Return a game of at most five plies that ends in check, for each kind of piece that can give one.

    The games are found by random play, so a kind may be missing.
    """
    rng, games = Random(0), dict[object, LegalGame]()
    for plies in sorted([3, 4, 5] * 30):
        game = LegalGame()
        play_randomly(game, plies, give_check, rng)
        if game.checkers:
            games.setdefault(game.plies[-1].piece, game)
    return list(games.values())


_PASSES: list[Pass[RecordDraft]] = [
    cut_the_end,
    play_last_record_sooner,
    simplify_marks,
    start_with_early_check,
    stage_relatives,
    restage,
    passes.drop_holes,
    passes.drop_move_pairs,
    passes.drop_routes,
    passes.shorten_routes,
    passes.change_colours,
    passes.postpone_moves,
]


def shrink_game(game: Game, still_shows: Callable[[Game], bool], seconds: float = math.inf) -> Game:
    """Return the smallest game found in that time for which the predicate holds, as it does for this one."""
    return shrink_draft(RecordDraft.of(game), lambda draft: still_shows(draft.game), _PASSES, seconds).game
