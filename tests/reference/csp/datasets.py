"""Readers for the published Sudokus and colourings."""

from reference.csp import sudoku_grid
from tests.reference.search.datasets import rows_of


def sudokus(data, name):
    """Each puzzle's grid, with its solution as a dict from cell to number."""
    return [
        (
            sudoku_grid(row["puzzle"]),
            {divmod(i, 9): int(digit) for i, digit in enumerate(row["solution"])},
        )
        for row in rows_of(data / "sudoku" / f"{name}.csv")
    ]


def colourings(data):
    """Each DIMACS graph by name: its vertices, its edges and its chromatic number."""
    graphs = {}
    for row in rows_of(data / "graph_colouring" / "chromatic_numbers.csv"):
        lines = (data / "graph_colouring" / f"{row['name']}.col").read_text().splitlines()
        edges = [tuple(map(int, line.split()[1:])) for line in lines if line.startswith("e ")]
        vertices = range(1, int(row["vertices"]) + 1)
        graphs[row["name"]] = vertices, edges, int(row["chromatic_number"])
    return graphs
