"""Three problems to model as CSPs."""

import math
from collections.abc import Sequence

from .problem import CSP, Value, Variable


class MapColouring(CSP):
    """Give each of the `regions` one of the `colours`, so that regions with a border differ."""

    def __init__(
        self,
        regions: Sequence[Variable],
        borders: Sequence[tuple[Variable, Variable]],
        colours: Sequence[Value],
    ) -> None:
        self.variables = list(regions)
        self.domains = {region: list(colours) for region in regions}
        adjacent = {region: set() for region in regions}
        for one, other in borders:
            adjacent[one].add(other)
            adjacent[other].add(one)
        self.neighbors = {region: list(adjacent[region]) for region in regions}

    def allows(self, x: Variable, a: Value, y: Variable, b: Value) -> bool:
        return a != b


class Sudoku(CSP):
    """Fill a grid so that each row, each column and each box holds every number once."""

    def __init__(self, grid: Sequence[Sequence[int]]) -> None:
        size = len(grid)
        self.box_size = math.isqrt(size)
        self.variables = [(row, column) for row in range(size) for column in range(size)]
        self.domains = {}
        for row, column in self.variables:
            clue = grid[row][column]
            self.domains[row, column] = [clue] if clue else list(range(1, size + 1))
        self.neighbors = {
            cell: [other for other in self.variables if other != cell and self.sees(cell, other)]
            for cell in self.variables
        }

    def box(self, cell):
        return cell[0] // self.box_size, cell[1] // self.box_size

    def sees(self, x, y):
        return x[0] == y[0] or x[1] == y[1] or self.box(x) == self.box(y)

    def allows(self, x: Variable, a: int, y: Variable, b: int) -> bool:
        return a != b


class ShiftSchedule(CSP):
    """Staff every night with `crew` different people, and nobody on two consecutive nights."""

    def __init__(self, available: Sequence[Sequence[Value]], crew: int = 1) -> None:
        nights = range(len(available))
        self.variables = [(night, place) for night in nights for place in range(crew)]
        self.domains = {(night, place): list(available[night]) for night, place in self.variables}
        self.neighbors = {
            x: [y for y in self.variables if y != x and abs(x[0] - y[0]) <= 1]
            for x in self.variables
        }

    def allows(self, x: Variable, a: Value, y: Variable, b: Value) -> bool:
        return a != b
