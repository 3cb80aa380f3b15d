"""Readers for the published search instances."""

import csv

from reference.search import GridProblem
from reference.search.grid import cells_marked

GRIDS = ["lak110d", "arena", "den312d", "maze-32-32-2", "random-32-32-20"]


def rows_of(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def grid_scenarios(data, name):
    """Each problem on a Moving AI map, with its shortest length."""
    cells = cells_marked((data / "grids" / f"{name}.map").read_text().splitlines()[4:], ".")
    for line in (data / "grids" / f"{name}.map.scen").read_text().splitlines()[1:]:
        if line.strip():
            *places, length = line.split("\t")[4:]
            x, y, goal_x, goal_y = map(int, places)
            yield GridProblem(cells, (x, y), (goal_x, goal_y), diagonals=True), float(length)


def korf_boards(data):
    """Korf's 15-puzzles by number, each with its fewest moves."""
    return {
        int(row["id"]): (tuple(map(int, row["tiles"].split())), int(row["optimal_length"]))
        for row in rows_of(data / "fifteen_puzzle" / "korf100.csv")
    }
