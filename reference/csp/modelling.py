"""Three problems to model as CSPs."""

from collections.abc import Sequence
from math import isqrt

from .problem import CSP, Value, Variable


class MapColouring(CSP):
    """Give each of the `regions` one of the `colours`, so that regions with a border differ.

    `borders` lists pairs of different regions, each pair in one order or in both. A region may
    have no border at all. The variables are the regions, and the values are the colours.
    """

    def __init__(
        self,
        regions: Sequence[Variable],
        borders: Sequence[tuple[Variable, Variable]],
        colours: Sequence[Value],
    ) -> None:
        """Set `self.variables`, `self.domains` and `self.neighbors`."""
        self.variables = list(regions)
        self.domains = {region: list(colours) for region in regions}
        self.neighbors = {region: [] for region in regions}
        for here, there in borders:
            if there not in self.neighbors[here]:
                self.neighbors[here].append(there)
                self.neighbors[there].append(here)

    def allows(self, x: Variable, a: Value, y: Variable, b: Value) -> bool:
        """Return whether the neighbours `x` and `y` may have the colours `a` and `b`."""
        return bool(a != b)


class Sudoku(CSP):
    """Fill a grid so that each row, each column and each box holds every number once.

    `grid[row][column]` is a clue, or 0 for a blank. A 9 by 9 grid has the numbers 1 to 9 and boxes
    of 3 by 3; a 4 by 4 grid has 1 to 4 and boxes of 2 by 2. The variables are all the cells, clues
    too, as `(row, column)` counted from 0. The values are the numbers.
    """

    def __init__(self, grid: Sequence[Sequence[int]]) -> None:
        """Set `self.variables`, `self.domains` and `self.neighbors`."""
        size, box = len(grid), isqrt(len(grid))
        cells = [(row, column) for row in range(size) for column in range(size)]
        # With the clues first, plain backtracking finds a conflict with one at once.
        self.variables = sorted(cells, key=lambda cell: not grid[cell[0]][cell[1]])
        self.domains = {}
        self.neighbors = {}
        for row, column in cells:
            clue = grid[row][column]
            self.domains[row, column] = [clue] if clue else list(range(1, size + 1))
            top, left = row - row % box, column - column % box
            peers = {(row, i) for i in range(size)} | {(i, column) for i in range(size)}
            peers |= {(top + i, left + j) for i in range(box) for j in range(box)}
            self.neighbors[row, column] = sorted(peers - {(row, column)})

    def allows(self, x: Variable, a: int, y: Variable, b: int) -> bool:
        """Return whether the neighbours `x` and `y` may hold the numbers `a` and `b`."""
        return a != b


class ShiftSchedule(CSP):
    """Staff every night with `crew` different people, and nobody on two consecutive nights.

    `available[night]` lists the people who can work that night. The last night is not followed by
    the first. The variables are the places to fill, as `(night, place)` with both counted from 0
    and `place` below `crew`. The values are the people.
    """

    def __init__(self, available: Sequence[Sequence[Value]], crew: int = 1) -> None:
        """Set `self.variables`, `self.domains` and `self.neighbors`."""
        places = [(night, place) for night in range(len(available)) for place in range(crew)]
        self.variables = places
        self.domains = {(night, place): list(available[night]) for night, place in places}
        self.neighbors = {
            x: [y for y in places if y != x and abs(x[0] - y[0]) <= 1] for x in places
        }

    def allows(self, x: Variable, a: Value, y: Variable, b: Value) -> bool:
        """Return whether the neighbours `x` and `y` may be filled by the people `a` and `b`."""
        return bool(a != b)
