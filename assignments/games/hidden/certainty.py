"""Proves, game by game, that no luck can make a correct MCTS choose a wrong move.

Every run is followed at once: any outcome of each playout, any order of expansion, any tie-break.
For each node this bounds what MAX can have won from its first k visits, and lists every way that
those visits can have been shared among its children. It errs only towards allowing too much.
"""

import math
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from ..public.harness_game import Table
from .tables import maximises

Shape = Any  # MAX's share of a leaf, or a tuple of shapes
Counts = tuple[int, ...]  # the visits to each child
Bounds = list[tuple[float, float]]  # the least and most that MAX has won after 0, 1, ... visits

ITERATIONS = (12, 20, 30, 45, 60, 80)


def share(utility: float) -> float:
    """Return the wins that a playout with this utility gives MAX: 0, 1/2 or 1."""
    return 0.5 if utility == 0 else float(utility > 0)


def _shape(case: Table, node: int) -> Shape:
    if not case["kids"][node]:
        return share(case["values"][node])
    return tuple(sorted((_shape(case, child) for child in case["kids"][node]), key=repr))


def _outcomes(shape: Shape) -> set[float]:
    return set().union(*map(_outcomes, shape)) if isinstance(shape, tuple) else {shape}


@cache
def _bounds(shape: Shape, for_max: bool, c: float) -> Bounds:
    outcomes, visits = _outcomes(shape), ITERATIONS[-1] + 2
    worst, best = min(outcomes), max(outcomes)
    if worst == best:
        return [(k * best, k * best) for k in range(visits)]
    children = [_bounds(child, not for_max, c) for child in shape]
    below = []
    for possible in islice(_sharings(children, for_max, c), visits):
        totals = [[b[n] for b, n in zip(children, counts, strict=True)] for counts in possible]
        least = min(sum(low for low, _ in total) for total in totals)
        below.append((least, max(sum(high for _, high in total) for total in totals)))
    # A node's first playout may begin at the node itself, or at a child.
    return [(0, 0)] + [
        (min(worst + earlier[0], now[0]), max(best + earlier[1], now[1]))
        for earlier, now in zip(below, below[1:], strict=False)  # noqa: RUF007
    ]


def _means(children: list[Bounds], counts: Counts, for_max: bool) -> list[tuple[float, float]]:
    """Return each child's lowest and highest possible win rate, for the player who chooses."""
    means = [(b[n][0] / n, b[n][1] / n) for b, n in zip(children, counts, strict=True)]
    return means if for_max else [(1 - high, 1 - low) for low, high in means]


def _sharings(children: list[Bounds], for_max: bool, c: float) -> Iterator[set[Counts]]:
    """Yield the ways in which UCB1 can divide 0, 1, 2, ... visits among the children."""
    possible: set[Counts] = {(0,) * len(children)}
    while True:
        yield possible
        possible = {
            (*counts[:i], counts[i] + 1, *counts[i + 1 :])
            for counts in possible
            for i in _choices(children, counts, for_max, c)
        }


def _choices(children: list[Bounds], counts: Counts, for_max: bool, c: float) -> set[int]:
    if 0 in counts:
        return {i for i, visits in enumerate(counts) if not visits}
    means, choices = _means(children, counts, for_max), set()
    for extra in range(3):  # programs differ a little in what they count as the parent's visits
        bonuses = [c * math.sqrt(math.log(sum(counts) + extra) / n) for n in counts]
        bar = max(low + bonus for (low, _), bonus in zip(means, bonuses, strict=True))
        choices |= {i for i, (_, high) in enumerate(means) if high + bonuses[i] >= bar - 1e-9}
    return choices


def _at_root(case: Table) -> tuple[list[Bounds], Iterator[set[Counts]]]:
    for_max, c = maximises(case, 0), case["c"]
    children = [_bounds(_shape(case, child), not for_max, c) for child in case["kids"][0]]
    return children, _sharings(children, for_max, c)


def winning_moves(case: Table) -> list[int]:
    """Return the children that are best under perfect play, whatever the size of a win."""
    moves, values = case["kids"][0], case["values"]
    return [child for child in moves if share(values[child]) == share(values[0])]


def sure_iterations(case: Table) -> int | None:
    """Return how many iterations make a best move lead in both visits and win rate, if any do."""
    good = [child in winning_moves(case) for child in case["kids"][0]]
    children, sharings = _at_root(case)

    def leads(counts: Counts) -> bool:
        rows = list(zip(good, counts, _means(children, counts, maximises(case, 0)), strict=True))
        visits = max(n for is_good, n, _ in rows if is_good)
        rate = max(low for is_good, _, (low, _) in rows if is_good)
        return all(is_good or (n < visits and high < rate) for is_good, n, (_, high) in rows)

    before: set[Counts] = set()  # one playout may have been spent at the root itself
    for done, possible in enumerate(islice(sharings, ITERATIONS[-1] + 1)):
        if done in ITERATIONS and not all(good) and all(map(leads, possible | before)):
            return done
        before = possible
    return None


def playout_ranges(case: Table) -> list[tuple[int, int]]:
    """Return the fewest and the most playouts that each move can get, with a margin of one."""
    iterations = case["iterations"]
    possible = set().union(*islice(_at_root(case)[1], iterations - 1, iterations + 2))
    return [(max(min(column) - 1, 1), max(column) + 1) for column in zip(*possible, strict=True)]


def reply_sharings(case: Table, node: int) -> list[set[Counts]]:
    """Return the ways to divide 0, 1, 2, ... playouts below one of the root's children."""
    for_max, c = maximises(case, 1), case["c"]
    replies = [_bounds(_shape(case, reply), not for_max, c) for reply in case["kids"][node]]
    return list(islice(_sharings(replies, for_max, c), case["iterations"] + 1))
