"""Ways to make a game smaller. Each only proposes drafts, and the shrinker tries them."""

from collections.abc import Iterator
from itertools import combinations, pairwise, product, zip_longest

import chess

from fuzz.shrinker.draft import Draft, Moves
from fuzz.shrinker.shrinker import AnyDraft


def lengths_to_keep(length: int) -> Iterator[int]:
    """Yield 0, then half of the length, then three quarters of it, and so on up to all but one."""
    cut = length
    while cut:
        yield length - cut
        cut //= 2


def drop_move_pairs(draft: AnyDraft) -> Iterator[AnyDraft]:
    """Drop runs of whole moves, the longest first."""
    moves = draft.moves
    width = len(moves) // 2 * 2
    while width:
        for start in range(0, len(moves) - width + 1, max(1, width // 4)):
            yield draft.with_moves(moves[:start] + moves[start + width :])
        width = width // 4 * 2


def drop_holes(draft: AnyDraft) -> Iterator[AnyDraft]:
    """Drop as many holes of one side as of the other, however far apart, so that the moves close up."""
    first_side, second_side = draft.moves[::2], draft.moves[1::2]
    first_holes, second_holes = _holes(first_side), _holes(second_side)
    count = min(len(first_holes), len(second_holes))
    if not count:
        return
    choices = [(first_holes[:count], second_holes[:count]), (first_holes[-count:], second_holes[-count:])]
    choices += [([one], [other]) for one, other in product(first_holes, second_holes)]
    for first, second in choices:
        yield draft.with_moves(_interleaved(_without(first_side, first), _without(second_side, second)))


def drop_routes(draft: AnyDraft) -> Iterator[AnyDraft]:
    """Let a piece stay at home, or stop part of the way."""
    routes = sorted(_routes(draft.moves), key=lambda route: -route[-1])
    for route in routes:
        yield _changed(draft, dict.fromkeys(route))
    for route in routes:
        for start in range(1, len(route)):
            yield _changed(draft, dict.fromkeys(route[start:]))


def shorten_routes(draft: AnyDraft) -> Iterator[AnyDraft]:
    """Let a piece go in one move, or in two, to where it went in several."""
    for route in _routes(draft.moves):
        for first, last in sorted(combinations(range(len(route)), 2), key=lambda ends: ends[0] - ends[1]):
            plies = route[first : last + 1]
            start, end = draft.moves[plies[0]], draft.moves[plies[-1]]
            assert start and end
            holes: dict[int, chess.Move | None] = dict.fromkeys(plies)
            if start.from_square == end.to_square:
                yield _changed(draft, holes)
                continue
            direct = chess.Move(start.from_square, end.to_square, end.promotion)
            yield _changed(draft, holes | {plies[-1]: direct})
            yield _changed(draft, holes | {plies[0]: direct})
            if len(plies) > 2 and first == 0:
                board = _board_before(draft, plies[0])
                for step in board.generate_pseudo_legal_moves(chess.BB_SQUARES[start.from_square]):
                    onward = chess.Move(step.to_square, end.to_square, end.promotion)
                    yield _changed(draft, holes | {plies[0]: step, plies[-1]: onward})


def postpone_moves(draft: AnyDraft) -> Iterator[AnyDraft]:
    """Swap a move with its side's next hole, so that the hole can be dropped with one of the other side's."""
    for side in (0, 1):
        for one, other in pairwise(range(side, len(draft.moves), 2)):
            if draft.moves[one] and not draft.moves[other]:
                yield from drop_holes(_changed(draft, {one: None, other: draft.moves[one]}))


def change_colours(draft: AnyDraft) -> Iterator[AnyDraft]:
    """Swap the colours and drop one of White's holes, which saves a ply.

    This works only from the initial position.
    """
    white, black = draft.moves[::2], draft.moves[1::2]
    if draft.history.start is None and None in white:
        yield draft.mirrored(_interleaved(black, _without(white, [white.index(None)])))


def _holes(moves: Moves) -> list[int]:
    return [index for index, move in enumerate(moves) if move is None]


def _routes(moves: Moves) -> list[list[int]]:
    """Return, for each piece that moves, the plies on which it does."""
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


def _board_before(draft: Draft, ply: int) -> chess.Board:
    board = draft.history.start_board()
    for move in draft.moves[:ply]:
        board.push(move or chess.Move.null())
    return board


def _changed(draft: AnyDraft, changes: dict[int, chess.Move | None]) -> AnyDraft:
    return draft.with_moves(tuple(changes.get(ply, move) for ply, move in enumerate(draft.moves)))


def _without(moves: Moves, indices: list[int]) -> Moves:
    return tuple(move for index, move in enumerate(moves) if index not in indices)


def _interleaved(first_side: Moves, second_side: Moves) -> Moves:
    turns = [move for pair in zip_longest(first_side, second_side) for move in pair]
    return tuple(turns[: len(first_side) + len(second_side)])
