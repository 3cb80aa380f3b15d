"""Random games that are likely to expose mistakes.

Each is built from a generator that Hypothesis seeds. Left to itself, Hypothesis favours shallow
trees and equal leaves, in which there is little to prune.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, pairwise
from random import Random
from typing import Any

from autograder.portable.attempt import Record
from reference.games import MAX, MIN, Nim, TicTacToe

from ..public.harness_game import Table, TableGame
from .tables import Nested, backed_up, table, with_transpositions

LONGEST_GAME = 100  # plies, as the handout promises
ODD_STYLES = ("objects", "objects", "numbers", "falsy")
# Every one of these is exact as a float, so that converting one loses nothing.
EXTREMES: list[Sequence[float]] = [
    range(-9, 0),
    range(-99, 100),
    [-1, -1, 0, 1],
    [sign * n * 2**70 for n in range(1, 10) for sign in (1, -1)],
    [n * 1e300 for n in range(1, 10)],
    [n * -1e300 for n in range(1, 10)],
    [n / 10 for n in range(-90, 90)],
    [5 + n * 1e-12 for n in range(9)],
]


def exposing(rng: Random, faulty: Callable[..., Any], build: Callable[[Random], Table]) -> Table:
    """Return a game that `faulty` gets wrong, for a mistake that few random games expose."""
    while True:
        game = TableGame(case := build(rng), Record())
        value, action = faulty(game, game.root)
        if value != case["values"][0] or case["values"][game.moves(0)[action]] != value:
            return case


def distinct(rng: Random, most: int = 99) -> Iterator[int]:
    """Return positive values, so that only the `numbers` cases fail a search that starts at 0."""
    yield from rng.sample(range(1, most + 1), most)
    yield from count(most + 1)


def grow(
    rng: Random, depth: int, leaf: Callable[[], Any], widths: Sequence[int], stop: float = 0.2
) -> Nested:
    """Return a tree with one line of `depth` plies. Other lines may `stop` sooner."""
    if not depth:
        return leaf()
    children = [grow(rng, depth - 1, leaf, widths, stop)]
    for _ in range(rng.choice(widths) - 1):
        children.append(grow(rng, 0 if rng.random() < stop else depth - 1, leaf, widths, stop))
    rng.shuffle(children)
    return children


def tree(
    rng: Random, depths: Sequence[int], *, first: str = MAX, ties: bool = False, **settings: Any
) -> Table:
    depth = rng.choice(depths)
    leaf = (lambda: rng.randint(1, 4)) if ties else distinct(rng).__next__
    widths = (2, 2, 2, 2, 1, 3) if depth > 2 else (2, 3, 3, 4 - depth)
    return table(grow(rng, depth, leaf, widths, 0.3 if depth > 3 else 0.2), first, **settings)


def full_tree(rng: Random, depth: int, width: int) -> Table:
    return table(grow(rng, depth, distinct(rng, width**depth).__next__, [width], 0))


def long_game(rng: Random) -> Table:
    """Return a game of mostly forced moves. A player may sometimes end it, but should not."""
    line: Nested = 50
    for ply in reversed(range(LONGEST_GAME)):
        ending = 90 - ply // 3 if ply % 2 else 2 + ply // 3
        line = [line] if ply % 19 else rng.sample([line, ending], 2)
    return table(line, long=True)


def long_line(plies: int, utility: float, estimate: float) -> Nested:
    """Return a line of forced moves, whose utility differs from its estimates."""
    line: Nested = utility
    for _ in range(plies):
        line = (estimate, [line])
    return line


def extreme_tree(rng: Random) -> Table:
    pool = rng.choice(EXTREMES)
    shape = grow(rng, rng.randint(1, 3), lambda: rng.choice(pool), (2, 2, 3))
    return table(shape, rng.choice([MAX, MAX, MIN]), extreme=True)


def odd_tree(rng: Random) -> Table:
    return tree(rng, (1, 2, 3), ties=rng.random() < 0.6, style=rng.choice(ODD_STYLES))


def meeting_lines(rng: Random) -> Table:
    """Return a game in which the states of a level share their children."""
    numbers, widths = count(), [1, 2, 3, 3, 3, 3][: rng.randint(4, 6)]
    levels = [[next(numbers) for _ in range(width)] for width in widths]
    kids: list[list[int]] = []
    for level, next_level in pairwise(levels):
        own = [rng.sample(next_level, 2) for _ in level]
        for child in next_level:
            if not any(child in below for below in own):
                rng.choice(own).append(child)
        kids += own
    kids += [[] for _ in levels[-1]]
    utilities = distinct(rng)
    values = [None if below else next(utilities) for below in kids]
    return backed_up({"kids": kids, "values": values, "first": MAX})


def tic_tac_toe(rng: Random, empty: int) -> TicTacToe:
    """Return an unfinished position of tic-tac-toe."""
    game = TicTacToe()
    while game.initial.count(".") > empty:
        game.initial = game.result(game.initial, rng.choice(game.actions(game.initial)))
        if game.is_terminal(game.initial):
            game.initial = TicTacToe.initial
    return game


def real_game(rng: Random) -> Table:
    nim = Nim(rng.choice([(1, 2), (2, 2), (1, 1, 2), (3, 1), (2, 3)]))
    return with_transpositions(rng.choice([nim, tic_tac_toe(rng, 3), tic_tac_toe(rng, 5)]))


def misleading(rng: Random, height: int, widths: Sequence[int], first: str = MAX) -> Table:
    """Return an endless game in which a state's estimate is unrelated to those below it."""
    case = table(grow(rng, height, lambda: (0, None), widths, 0), first)
    values = distinct(rng, max(99, len(case["kids"])))
    return case | {"values": [next(values) for _ in case["kids"]]}


def horizon(rng: Random) -> Table:
    depth = rng.choice([1, 1, 2, 2, 3])
    widths = (2, 2, 3) if depth == 1 else (1, 2, 2)
    height = min(2 * depth, 5)  # far enough to tell one ply too many from twice as many
    return misleading(rng, height, widths, rng.choice([MAX, MAX, MIN])) | {"depth": depth}


def early_endings(rng: Random) -> Table:
    """Return a game in which some lines end at the limit, and some before it."""
    values, depth = distinct(rng), rng.choice([2, 2, 4])

    def leaf() -> Nested:
        return next(values) if rng.random() < 0.7 else (next(values), None)

    shape = grow(rng, rng.randint(depth - 1, depth), leaf, (2, 2, 3) if depth == 2 else (1, 2, 2))
    return table(shape, depth=depth)


def unhurried(rng: Random, odd: bool = False) -> Table:
    """Return a game with one best move at every depth from 2 on. The time lasts to depth 4."""
    values = distinct(rng)
    moves = [
        (next(values), [(1 + next(values), None) for _ in range(rng.randint(1, 3))])
        for _ in range(rng.randint(2, 3))
    ]
    case = table([*moves, (0.5, None)], depth=3, overruns_at=len(moves) + 1, steady=True)
    return case | ({"style": rng.choice(ODD_STYLES), "clock_starts": 5000} if odd else {})


def hurried(rng: Random, depths: Sequence[int], widths: Sequence[int]) -> Table:
    """Return a game whose best move changes with the depth. The time runs out mid-search."""
    depth = rng.choice(depths)
    case = misleading(rng, depth + 1, widths, rng.choice([MAX, MAX, MIN]))
    for below in case["kids"][1:]:
        if below and len(below) > 1 and case["kids"][below[-1]] is None and depth < 4:
            case["kids"][below[-1]] = [] if rng.random() < 0.15 else None
    overruns_at = rng.randrange(1, len(case["kids"][0])) if depth < 4 else 1
    seconds = rng.choice([1, 0.25, 5, 60])
    return case | {"depth": depth, "overruns_at": overruns_at, "seconds": seconds}


def short_game(rng: Random) -> Table:
    """Return a game that can be searched to its end, but whose estimates are misleading."""
    case, values = tree(rng, (1, 2, 3, 4)), distinct(rng)
    scores = zip(case["values"], case["kids"], strict=True)
    return case | {"values": [next(values) if below else v for v, below in scores], "depth": 99}
