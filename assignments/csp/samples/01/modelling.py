class MapColouring:
    def __init__(self, regions, borders, colours):
        self.variables = list(regions)
        self.domains = dict.fromkeys(regions, list(colours))
        self.neighbors = {r: set() for r in regions}
        for x, y in borders:
            self.neighbors[x].add(y)
            self.neighbors[y].add(x)
    def allows(self, x, a, y, b):
        return a != b

class Sudoku:
    def __init__(self, grid):
        n = len(grid)
        self.k = int(n ** 0.5)
        self.variables = [(r, c) for c in range(n) for r in range(n)]
        self.neighbors = {x: [y for y in self.variables if y != x and self.sees(x, y)] for x in self.variables}
        self.domains = {(r, c): [grid[r][c]] if grid[r][c] else [v for v in range(1, n + 1)] for r, c in self.variables}
    def sees(self, x, y):
        k = self.k
        return x[0] == y[0] or x[1] == y[1] or (x[0] // k, x[1] // k) == (y[0] // k, y[1] // k)
    def allows(self, x, a, y, b):
        return a != b or not self.sees(x, y)

class ShiftSchedule:
    def __init__(self, available, crew=1):
        self.variables = [(n, p) for p in range(crew) for n in range(len(available))]
        self.domains = {v: tuple(available[v[0]]) for v in self.variables}
        self.neighbors = {x: [y for y in self.variables if x != y and -1 <= x[0] - y[0] <= 1] for x in self.variables}
    def allows(self, x, a, y, b):
        return not a == b
