"""Heuristics: estimates of the remaining cost, which never overestimate it."""

from math import isqrt

from .grid import Cell
from .puzzle import Board


def misplaced_tiles(state: Board, goal: Board) -> int:
    """Return how many tiles are not where `goal` has them.

    Boards are square, of any size, flattened row by row. 0 is the blank, which is not a tile.
    """
    return sum(tile != 0 and tile != wanted for tile, wanted in zip(state, goal, strict=True))


def manhattan_distance(state: Board, goal: Board) -> int:
    """Return the rows plus columns between each tile and its place in `goal`, summed.

    Boards are square, of any size, flattened row by row. 0 is the blank, which is not a tile.
    """
    width = isqrt(len(state))
    total = 0
    for place, tile in enumerate(state):
        if tile != 0:
            home = goal.index(tile)
            total += abs(place // width - home // width) + abs(place % width - home % width)
    return total


def steps_between(a: Cell, b: Cell) -> int:
    """Return the length of a shortest walk if there were no walls."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def spanning_tree_length(cells: frozenset[Cell]) -> int:
    """Return the least total length of links that join all `cells`, by Prim's algorithm."""
    first, *others = cells
    gap = {cell: steps_between(first, cell) for cell in others}
    total = 0
    while gap:
        nearest = min(gap, key=gap.__getitem__)
        total += gap.pop(nearest)
        gap = {cell: min(old, steps_between(nearest, cell)) for cell, old in gap.items()}
    return total


def banana_heuristic(state: tuple[Cell, frozenset[Cell]]) -> float:
    """Estimate the steps that the monkey needs to gather every banana that is left.

    `state` is `(monkey, bananas)`: a cell `(x, y)` and a frozenset of other cells. The estimate
    must be zero or more and never above the truth, wherever the walls are.
    """
    monkey, bananas = state
    if not bananas:
        return 0
    # The monkey must reach some banana, and its walk from there links all the others.
    return min(steps_between(monkey, banana) for banana in bananas) + spanning_tree_length(bananas)
