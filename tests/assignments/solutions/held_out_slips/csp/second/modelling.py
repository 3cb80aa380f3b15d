"""Three problems to model as CSPs."""

from .problem import CSP


class MapColouring(CSP):
    def __init__(self, regions, borders, colours):
        self.variables = []
        self.domains = {}
        self.neighbors = {}
        for r in regions:
            self.variables.append(r)
            self.domains[r] = list(colours)
            self.neighbors[r] = []
        for r1, r2 in borders:
            if r2 not in self.neighbors[r1]:
                self.neighbors[r1].append(r2)
                self.neighbors[r2].append(r1)

    def allows(self, x, a, y, b):
        if a == b:
            return False
        return True


class Sudoku(CSP):
    def __init__(self, grid):
        n = len(grid)
        k = 3 if n == 9 else 2
        self.variables = []
        self.domains = {}
        self.neighbors = {}
        for r in range(n):
            for c in range(n):
                self.variables.append((r, c))
                if grid[r][c] == 0:
                    self.domains[(r, c)] = list(range(1, n + 1))
                else:
                    self.domains[(r, c)] = [grid[r][c]]
                peers = set()
                for i in range(n):
                    peers.add((r, i))
                    peers.add((i, c))
                top = (r // k) * k
                left = (c // k) * k
                for i in range(top, top + k):
                    for j in range(left, left + k):
                        peers.add((i, j))
                peers.remove((r, c))
                self.neighbors[(r, c)] = list(peers)

    def allows(self, x, a, y, b):
        return a != b


class ShiftSchedule(CSP):
    def __init__(self, available, crew=1):
        self.variables = []
        self.domains = {}
        self.neighbors = {}
        for night in range(len(available)):
            for place in range(crew):
                var = (night, place)
                self.variables.append(var)
                self.domains[var] = list(available[night])
                nbrs = []
                for p in range(crew):
                    if p != place:
                        nbrs.append((night, p))
                    if night > 0:
                        nbrs.append((night - 1, p))
                    if night < len(available) - 1:
                        nbrs.append((night + 1, p))
                self.neighbors[var] = nbrs

    def allows(self, x, a, y, b):
        return a != b
