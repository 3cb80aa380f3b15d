"""My CSP models."""

from itertools import product

from .problem import CSP


class MapColouring(CSP):
    def __init__(self, regions, borders, colours):
        self.variables = [r for r in regions]
        self.domains = {r: [c for c in colours] for r in regions}
        touching = {r: set() for r in regions}
        for p, q in borders:
            touching[p].add(q)
            touching[q].add(p)
        self.neighbors = {r: list(touching[r]) for r in regions}

    def allows(self, x, a, y, b):
        if a == b:
            return False
        return True


def peers(row, col, n):
    side = int(n ** 0.5)
    cells = set()
    for k in range(n):
        cells.add((row, k))
        cells.add((k, col))
    top = row - row % side
    left = col - col % side
    for dr, dc in product(range(side), repeat=2):
        cells.add((top + dr, left + dc))
    cells.remove((row, col))
    return list(cells)


class Sudoku(CSP):
    def __init__(self, grid):
        n = len(grid)
        self.variables = list(product(range(n), repeat=2))
        self.neighbors = {cell: peers(cell[0], cell[1], n) for cell in self.variables}
        self.domains = dict()
        for row, col in self.variables:
            clue = grid[row][col]
            self.domains[row, col] = [clue] if clue else list(range(1, n + 1))

    def allows(self, x, a, y, b):
        return not a == b


class ShiftSchedule(CSP):
    def __init__(self, available, crew=1):
        nights = len(available)
        self.variables = list(product(range(nights), range(crew)))
        self.domains = {(n, p): list(available[n]) for n, p in self.variables}
        self.neighbors = {}
        for n, p in self.variables:
            linked = [(n, q) for q in range(crew) if q != p]
            if n > 0:
                linked += [(n - 1, q) for q in range(crew)]
            if n < nights - 1:
                linked += [(n + 1, q) for q in range(crew)]
            self.neighbors[n, p] = linked

    def allows(self, x, a, y, b):
        return a != b
