"""Walking on a grid with walls."""

import math
from collections.abc import Iterable

from .problem import Problem

Cell = tuple[int, int]  # (x, y): column and row, from the top left
Harvest = tuple[Cell, frozenset[Cell]]  # where the monkey is, and the bananas that are left

STRAIGHT = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
MOVES = STRAIGHT | {"NE": (1, -1), "SE": (1, 1), "SW": (-1, 1), "NW": (-1, -1)}


def cells_marked(rows: Iterable[str], marks: str) -> frozenset[Cell]:
    """The cells of a picture that show one of `marks`."""
    return frozenset(
        (x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in marks
    )


class GridProblem(Problem):
    """Walk over the `open_cells`. Actions are compass points, such as "N".

    A straight step costs 1. With `diagonals`, a diagonal one costs √2 and may not cut a corner.
    """

    def __init__(
        self, open_cells: frozenset[Cell], initial: Cell, goal: Cell, *, diagonals: bool = False
    ) -> None:
        self.open_cells = open_cells
        self.initial = initial
        self.goal = goal
        self.diagonals = diagonals

    def actions(self, state: Cell) -> list[str]:
        x, y = state
        free = self.open_cells
        return [
            name
            for name, (dx, dy) in (MOVES if self.diagonals else STRAIGHT).items()
            if (x + dx, y + dy) in free and (x + dx, y) in free and (x, y + dy) in free
        ]

    def result(self, state: Cell, action: str) -> Cell:
        dx, dy = MOVES[action]
        return state[0] + dx, state[1] + dy

    def is_goal(self, state: Cell) -> bool:
        return state == self.goal

    def action_cost(self, state: Cell, action: str, next_state: Cell) -> float:
        return 1 if action in STRAIGHT else math.sqrt(2)

    def distance_without_walls(self, state: Cell) -> float:
        """Return the steps to the goal if there were no walls. This heuristic is consistent."""
        dx, dy = abs(state[0] - self.goal[0]), abs(state[1] - self.goal[1])
        return dx + dy - (2 - math.sqrt(2)) * min(dx, dy) if self.diagonals else dx + dy


class BananaRun(Problem):
    """A monkey gathers every banana in a garden, by straight steps that cost 1.

    In the picture, `M` is the monkey, `b` a banana, `.` grass and `#` a wall.

    >>> BananaRun(["M.b"]).initial
    ((0, 0), frozenset({(2, 0)}))
    """

    def __init__(self, rows: list[str]) -> None:
        (monkey,) = cells_marked(rows, "M")
        self.rows = rows
        self.walk = GridProblem(cells_marked(rows, "Mb."), monkey, monkey)
        self.initial = monkey, cells_marked(rows, "b")

    def actions(self, state: Harvest) -> list[str]:
        return self.walk.actions(state[0])

    def result(self, state: Harvest, action: str) -> Harvest:
        monkey = self.walk.result(state[0], action)
        return monkey, state[1] - {monkey}

    def is_goal(self, state: Harvest) -> bool:
        return not state[1]


# The gardens on which a heuristic's work is scored.
GARDENS = {
    "orchard": ["b.....b", "...#...", "b..M...", "...#..b", ".b....."],
    "lawn": ["....b...", "b.....#.", "..#.M..b", "b......b"],
}
