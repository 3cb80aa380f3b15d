"""Three problems to model as CSPs."""

import math

from .problem import CSP


class MapColouring(CSP):
    def __init__(self, regions, borders, colours):
        self.variables = list(regions)
        self.domains = {}
        self.neighbors = {}
        for region in regions:
            self.domains[region] = list(colours)
            self.neighbors[region] = []
        for first, second in borders:
            if second not in self.neighbors[first]:
                self.neighbors[first].append(second)
                self.neighbors[second].append(first)

    def allows(self, x, a, y, b):
        return a != b


class Sudoku(CSP):
    def __init__(self, grid):
        size = len(grid)
        box = math.isqrt(size)
        self.variables = [(r, c) for r in range(size) for c in range(size)]
        self.domains = {}
        self.neighbors = {}
        for r, c in self.variables:
            if grid[r][c] == 0:
                self.domains[(r, c)] = list(range(1, size + 1))
            else:
                self.domains[(r, c)] = [grid[r][c]]
            self.neighbors[(r, c)] = []
            for r2, c2 in self.variables:
                if (r2, c2) == (r, c):
                    continue
                same_box = r // box == r2 // box and c // box == c2 // box
                if r == r2 or c == c2 or same_box:
                    self.neighbors[(r, c)].append((r2, c2))

    def allows(self, x, a, y, b):
        return a != b


class ShiftSchedule(CSP):
    def __init__(self, available, crew=1):
        self.variables = []
        self.domains = {}
        for night in range(len(available)):
            for place in range(crew):
                self.variables.append((night, place))
                self.domains[(night, place)] = list(available[night])
        self.neighbors = {}
        for x in self.variables:
            self.neighbors[x] = []
            for y in self.variables:
                if x != y and abs(x[0] - y[0]) <= 1:
                    self.neighbors[x].append(y)

    def allows(self, x, a, y, b):
        return a != b
