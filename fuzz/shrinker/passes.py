"""Ways to make a game smaller. Each only proposes drafts; the shrinker tries them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, pairwise, product, zip_longest

import chess

from fuzz.generation.scenes.script import mirrored_move
from fuzz.shrinker.draft import Draft, Moves, spell
from fuzz.shrinker.restaging import restage
from oracle.game import Game
from oracle.notation import CHECK

_OPENING_PLIES = 6


def cut_the_end(draft: Draft) -> Iterator[Draft]:
    for kept in _halves(len(draft.moves) + len(draft.faulty)):
        yield Draft(draft.moves[:kept], draft.faulty.first(max(0, kept - len(draft.moves))))
    for index in range(len(draft.faulty) - 1):
        for width in (2, 1):
            yield replace(draft, faulty=draft.faulty.without(index, width))


def play_last_record_sooner(draft: Draft) -> Iterator[Draft]:
    """The last record as it is written, straight after the first few moves, where it may be illegal."""
    if spelled := spell(draft):
        for kept in range(min(len(draft.moves), _OPENING_PLIES)):
            yield Draft(draft.moves[:kept], Game(spelled[0][-1:]))


def drop_move_pairs(draft: Draft) -> Iterator[Draft]:
    """Runs of whole moves, the longest first."""
    moves = draft.moves
    width = len(moves) // 2 * 2
    while width:
        for start in range(0, len(moves) - width + 1, max(1, width // 4)):
            yield replace(draft, moves=moves[:start] + moves[start + width :])
        width = width // 4 * 2


def drop_holes(draft: Draft) -> Iterator[Draft]:
    """A hole of each side, however far apart, so that the moves between them close up."""
    white, black = draft.moves[::2], draft.moves[1::2]
    holes = [[index for index, move in enumerate(side) if move is None] for side in (white, black)]
    if count := min(map(len, holes)):
        for chosen in ([side[:count] for side in holes], [side[-count:] for side in holes]):
            yield replace(draft, moves=_merge(_without(white, chosen[0]), _without(black, chosen[1])))
    for one in holes[0]:
        for other in holes[1]:
            yield replace(draft, moves=_merge(_without(white, [one]), _without(black, [other])))


def drop_routes(draft: Draft) -> Iterator[Draft]:
    """A piece stays at home, or stops part of the way."""
    routes = sorted(_routes(draft.moves), key=lambda route: -route[-1])
    for route in routes:
        yield _with(draft, dict.fromkeys(route))
    for route in routes:
        for start in range(1, len(route)):
            yield _with(draft, dict.fromkeys(route[start:]))


def shorten_routes(draft: Draft) -> Iterator[Draft]:
    """A piece goes straight to where it got in several moves, or gets there in two."""
    for route in _routes(draft.moves):
        for first, last in sorted(combinations(range(len(route)), 2), key=lambda ends: ends[0] - ends[1]):
            plies = route[first : last + 1]
            start, end = draft.moves[plies[0]], draft.moves[plies[-1]]
            assert start and end
            holes: dict[int, chess.Move | None] = dict.fromkeys(plies)
            if start.from_square == end.to_square:
                yield _with(draft, holes)
                continue
            direct = chess.Move(start.from_square, end.to_square, end.promotion)
            yield _with(draft, holes | {plies[-1]: direct})
            yield _with(draft, holes | {plies[0]: direct})
            if len(plies) > 2 and first == 0:
                board = _board_before(draft.moves, plies[0])
                for step in board.generate_pseudo_legal_moves(chess.BB_SQUARES[start.from_square]):
                    onward = chess.Move(step.to_square, end.to_square, end.promotion)
                    yield _with(draft, holes | {plies[0]: step, plies[-1]: onward})


def move_earlier(draft: Draft) -> Iterator[Draft]:
    """A side's holes gather before its moves, where they meet the other side's and drop together."""
    for side in (0, 1):
        for one, other in pairwise(range(side, len(draft.moves), 2)):
            if draft.moves[one] and not draft.moves[other]:
                yield from drop_holes(_with(draft, {one: None, other: draft.moves[one]}))


def change_colours(draft: Draft) -> Iterator[Draft]:
    """If White's first move is a hole, Black may as well be White."""
    white = draft.moves[::2]
    if None in white:
        rest = _without(white, [white.index(None)])
        moves = tuple(move and mirrored_move(move) for move in _merge(draft.moves[1::2], rest))
        yield Draft(moves, Game(record.mirrored() for record in draft.faulty))


def simplify_marks(draft: Draft) -> Iterator[Draft]:
    """The record may be legal once its marks are true, and is then open to the other passes."""
    for index, record in enumerate(draft.faulty):
        for signed, mark in product([record, record.with_other_sign()], ["", CHECK]):
            yield replace(draft, faulty=draft.faulty.with_record(index, signed.marked(mark)))


PASSES = [
    cut_the_end,
    play_last_record_sooner,
    simplify_marks,
    restage,
    drop_holes,
    drop_move_pairs,
    drop_routes,
    shorten_routes,
    change_colours,
    move_earlier,
]


def _halves(length: int) -> Iterator[int]:
    """Lengths to keep, from none up toward all but one."""
    cut = length
    while cut:
        yield length - cut
        cut //= 2


def _routes(moves: Moves) -> list[list[int]]:
    """For each piece that moves, the plies on which it does."""
    routes: list[list[int]] = []
    standing: dict[tuple[int, chess.Square], list[int]] = {}
    for ply, move in enumerate(moves):
        if move:
            route = standing.pop((ply % 2, move.from_square), [])
            if not route:
                routes.append(route)
            route.append(ply)
            standing[ply % 2, move.to_square] = route
    return routes


def _board_before(moves: Moves, ply: int) -> chess.Board:
    board = chess.Board()
    for move in moves[:ply]:
        board.push(move or chess.Move.null())
    return board


def _with(draft: Draft, changes: dict[int, chess.Move | None]) -> Draft:
    return replace(draft, moves=tuple(changes.get(ply, move) for ply, move in enumerate(draft.moves)))


def _without(moves: Moves, indices: list[int]) -> Moves:
    return tuple(move for index, move in enumerate(moves) if index not in indices)


def _merge(white: Moves, black: Moves) -> Moves:
    turns = [move for pair in zip_longest(white, black) for move in pair]
    return tuple(turns[: len(white) + len(black)])
