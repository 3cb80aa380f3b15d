"""Heuristics: estimates of the remaining cost, which never overestimate it."""

import math

from .grid import Cell
from .puzzle import Board


def misplaced_tiles(state: Board, goal: Board) -> int:
    """Return how many tiles are not where `goal` has them."""
    return sum(1 for tile, wanted in zip(state, goal) if tile != 0 and tile != wanted)


def manhattan_distance(state: Board, goal: Board) -> int:
    """Return the rows plus columns between each tile and its place in `goal`, summed."""
    width = math.isqrt(len(state))
    total = 0
    for index, tile in enumerate(state):
        if tile == 0:
            continue
        row, col = divmod(index, width)
        goal_row, goal_col = divmod(goal.index(tile), width)
        total += abs(row - goal_row) + abs(col - goal_col)
    return total


def distance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def spanning_tree(cells):
    """Weight of a minimum spanning tree (Prim's algorithm)."""
    outside = list(cells)
    inside = [outside.pop()]
    weight = 0
    while outside:
        length, cell = min((distance(a, b), b) for a in inside for b in outside)
        weight += length
        outside.remove(cell)
        inside.append(cell)
    return weight


def banana_heuristic(state: tuple[Cell, frozenset[Cell]]) -> float:
    """Walk to some banana, then on to another, and span all the rest."""
    monkey, bananas = state
    if not bananas:
        return 0
    if len(bananas) == 1:
        return distance(monkey, next(iter(bananas)))
    estimates = []
    for first in bananas:
        rest = bananas - {first}
        link = min(distance(first, other) for other in rest)
        estimates.append(distance(monkey, first) + link + spanning_tree(rest))
    return min(estimates)
