"""The cost of solving the 8-puzzle by iterative deepening and by A*, measured and plotted."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from reference.search import (
    SlidingPuzzle,
    astar_search,
    iterative_deepening_search,
    manhattan_distance,
    misplaced_tiles,
)
from reference.search.puzzle import Board

from ..errors import BankError
from ..figures import Edge, Figure, Label, Node, Shape, fit
from ..figures.shapes import Form, Mark
from ..problem import Grid
from ..rng import Rng
from .watch import reachable

GOAL = tuple(range(9))
DEEPEST = 30
DEEPENING_GIVES_UP = 14  # each further two moves cost it about three times as much
SEARCHES: dict[str, Callable[[SlidingPuzzle], object]] = {
    "iterative deepening": iterative_deepening_search,
    "A* with h1": partial(astar_search, h=partial(misplaced_tiles, goal=GOAL)),
    "A* with h2": partial(astar_search, h=partial(manhattan_distance, goal=GOAL)),
}
STYLES: tuple[tuple[Form, Mark], ...] = (
    ("square", "chosen"),
    ("circle", "waiting"),
    ("square", "done"),
)


class Row(NamedTuple):
    depth: int
    boards: int
    generated: dict[str, float]  # the mean, for each search that was run


class _Counted(SlidingPuzzle):
    generated = 0

    def result(self, state: Board, action: str) -> Board:
        self.generated += 1
        return super().result(state, action)


def search_costs(deepest: int, boards: int, seed: int | str) -> Iterator[Row]:
    """Yield the mean number of nodes generated on random boards of each even solution depth."""
    if not 2 <= deepest <= DEEPEST or boards < 1:
        raise BankError(f"Give a depth from 2 to {DEEPEST}, and at least one board.")
    nodes = reachable(SlidingPuzzle(GOAL), deepest)
    for depth, layer in groupby(nodes, lambda node: node.depth):
        if depth and depth % 2 == 0:
            states = [node.state for node in layer]
            sample = Rng("search costs", seed, depth).sample(states, min(boards, len(states)))
            means = {
                name: sum(_generated(search, state) for state in sample) / len(sample)
                for name, search in SEARCHES.items()
                if search is not iterative_deepening_search or depth <= DEEPENING_GIVES_UP
            }
            yield Row(depth, len(sample), means)


def _generated(search: Callable[[SlidingPuzzle], object], state: Board) -> int:
    puzzle = _Counted(state)
    search(puzzle)
    return puzzle.generated


def table(rows: Sequence[Row]) -> Grid:
    def mean(row: Row, name: str) -> str:
        return f"{row.generated[name]:,.0f}" if name in row.generated else "not run"

    lines = ((str(r.depth), str(r.boards), *(mean(r, name) for name in SEARCHES)) for r in rows)
    return Grid(("depth", "boards", *SEARCHES), tuple(lines))


def plot(rows: Sequence[Row]) -> Figure:
    """Plot the cost against the depth, on a logarithmic scale."""
    width, height = 560, 320
    decades = math.ceil(math.log10(max(cost for row in rows for cost in row.generated.values())))

    def point(depth: int, cost: float) -> tuple[int, int]:
        return width * depth // rows[-1].depth, -round(height * math.log10(cost) / decades)

    shapes: list[Shape] = [
        Label("", width // 2, -height - 28, "8-puzzle: mean nodes generated", size=16),
        Label("", width // 2, 40, "Moves in the shortest solution"),
        Edge("", ((0, 0), (0, -height))),
        *(Label("", point(row.depth, 1)[0], 16, str(row.depth)) for row in rows),
    ]
    for power in range(decades + 1):
        y = point(0, 10**power)[1]
        shapes.append(Edge("", ((0, y), (width, y)), mark="cut" if power else "plain"))
        shapes.append(Label("", -8, y, f"{10**power:,}", "end"))
    said = []
    for i, (name, (form, mark)) in enumerate(zip(SEARCHES, STYLES, strict=True)):
        costs = {row.depth: row.generated[name] for row in rows if name in row.generated}
        points = [point(*pair) for pair in costs.items()]
        key = (width + 50, -height + 24 * i)
        for pair in [*pairwise(points), ((key[0] - 20, key[1]), (key[0] + 20, key[1]))]:
            shapes.append(Edge("", pair, mark=mark))
        shapes += [Node("", x, y, "", form, 9, mark=mark) for x, y in [*points, key]]
        shapes.append(Label("", key[0] + 28, key[1], name, "start"))
        said.append(f"{name}: " + ", ".join(f"{c:,.0f} at depth {d}" for d, c in costs.items()))
    return fit(shapes, f"Mean nodes generated on the 8-puzzle. {'. '.join(said)}.")
