"""Estimates of the cost still to pay, each the true cost of a relaxed problem or less."""

from .grid import Cell
from .puzzle import Board


def misplaced_tiles(state: Board, goal: Board) -> int:
    """Return how many tiles are not where `goal` has them.

    Boards are square, of any size, flattened row by row. 0 is the blank, which is not a tile.
    """
    raise NotImplementedError


def manhattan_distance(state: Board, goal: Board) -> int:
    """Return the rows plus columns between each tile and its place in `goal`, summed.

    Boards are square, of any size, flattened row by row. 0 is the blank, which is not a tile.
    """
    raise NotImplementedError


def banana_heuristic(state: tuple[Cell, frozenset[Cell]]) -> float:
    """Estimate the steps that the monkey needs to gather every banana that is left.

    `state` is `(monkey, bananas)`: a cell `(x, y)` and a frozenset of other cells. The estimate
    must be zero or more and never above the truth, wherever the walls are.
    """
    raise NotImplementedError
