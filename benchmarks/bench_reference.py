"""The search and CSP references against their peers, then on the long published data sets.

Times are CPU seconds, the best of three. Each side models an instance in its own way, and that is
timed too, but for networkx, which is handed a finished graph. Every answer is checked.
"""

import math
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

import constraint
import networkx as nx
import simpleai.search as simpleai

from reference import csp, search
from tests.reference.csp.datasets import colourings, sudokus
from tests.reference.search.datasets import GRIDS, grid_scenarios, korf_boards

DATA = Path(__file__).parents[2] / "shared" / "data"

Run = Callable[[], Any]
Race = tuple[str, Run, Run]  # the instance, our run and the peer's; their answers must agree


def timed(run: Run, repeats: int = 3) -> tuple[float, Any]:
    best = math.inf
    for _ in range(repeats):
        start = time.process_time()
        answer = run()
        best = min(best, time.process_time() - start)
        if best > 1:
            break  # long enough to be steady
    return best, answer


class Simple(simpleai.SearchProblem):
    """One of our problems, as simpleai wants it, with no call in between."""

    def __init__(self, problem: search.Problem, h: Any = None) -> None:
        super().__init__(problem.initial)
        self.actions, self.result, self.is_goal = problem.actions, problem.result, problem.is_goal
        self.cost, self.heuristic = problem.action_cost, h


def peer_model(variables: Any, domain: Callable[[Any], Any], groups: Any) -> Any:
    """Solve with python-constraint2, by forward checking and fewest remaining values."""
    problem = constraint.Problem(constraint.BacktrackingSolver())
    for variable in variables:
        problem.addVariable(variable, list(domain(variable)))
    for group in groups:
        problem.addConstraint(constraint.AllDifferentConstraint(), group)
    return problem.getSolution()


def peer_sudoku(grid: list[list[int]]) -> Any:
    cells = [(row, column) for row in range(9) for column in range(9)]
    units = [lambda r, c: r, lambda r, c: c, lambda r, c: r // 3 * 3 + c // 3]
    groups = [[cell for cell in cells if unit(*cell) == i] for unit in units for i in range(9)]
    clues = {(r, c): [grid[r][c]] for r, c in cells if grid[r][c]}
    return peer_model(cells, lambda cell: clues.get(cell, range(1, 10)), groups)


def our_sudoku(grid: list[list[int]]) -> Any:
    return csp.forward_checking_search(csp.Sudoku(grid))


def peer_colouring(vertices: Any, edges: Any, colours: int) -> bool:
    borders = sorted({tuple(sorted(edge)) for edge in edges})
    return bool(peer_model(vertices, lambda vertex: range(colours), borders))


def our_colouring(vertices: Any, edges: Any, colours: int) -> bool:
    return bool(csp.forward_checking_search(csp.MapColouring(vertices, edges, range(colours))))


def peer_queens(size: int) -> bool:
    problem = constraint.Problem(constraint.BacktrackingSolver())
    problem.addVariables(range(size), range(size))
    for x, y in combinations(range(size), 2):
        problem.addConstraint(lambda a, b, gap=y - x: a != b and abs(a - b) != gap, (x, y))
    return bool(problem.getSolution())


def simple_queens(size: int) -> Any:
    def apart(columns: Any, rows: Any) -> bool:
        return rows[0] != rows[1] and abs(rows[0] - rows[1]) != columns[1] - columns[0]

    queens = csp.Queens(size)
    rules = [(pair, apart) for pair in combinations(queens.variables, 2)]
    problem = simpleai.CspProblem(queens.variables, queens.domains, rules)
    return simpleai.backtrack(problem, inference=False)


def against_simpleai() -> Iterator[Race]:
    puzzle = search.SlidingPuzzle((3, 2, 5, 7, 0, 1, 4, 6, 8))
    yield (
        "breadth-first, 8-puzzle of 10 moves",
        lambda: len(search.breadth_first_search(puzzle)),
        lambda: simpleai.breadth_first(Simple(puzzle), graph_search=True).depth,
    )
    hard = search.SlidingPuzzle((7, 2, 4, 5, 0, 6, 8, 3, 1))
    h = partial(search.manhattan_distance, goal=hard.goal)
    yield (
        "A*, 8-puzzle of 26 moves",
        lambda: len(search.astar_search(hard, h)),
        lambda: simpleai.astar(Simple(hard, h), graph_search=True).depth,
    )
    trips = [search.RouteProblem(search.ROMANIA, *ends) for ends in combinations(search.ROMANIA, 2)]
    yield (
        "uniform-cost, 190 trips in Romania",
        lambda: [search.path_cost(trip, search.uniform_cost_search(trip)) for trip in trips],
        lambda: [simpleai.uniform_cost(Simple(trip), graph_search=True).cost for trip in trips],
    )
    yield (
        "backtracking, 8 queens",
        lambda: csp.backtracking_search(csp.Queens(8)),
        lambda: simple_queens(8),
    )


def against_constraint() -> Iterator[Race]:
    yield (
        "8 to 24 queens",
        lambda: [bool(csp.forward_checking_search(csp.Queens(size))) for size in range(8, 25)],
        lambda: [peer_queens(size) for size in range(8, 25)],
    )
    if not DATA.is_dir():
        return
    for name in "easy50", "hardest":
        grids = [grid for grid, _ in sudokus(DATA, name)]
        yield (
            f"Sudoku, {name}",
            lambda grids=grids: list(map(our_sudoku, grids)),
            lambda grids=grids: list(map(peer_sudoku, grids)),
        )
    graphs = colourings(DATA)
    yield (
        "colouring 14 DIMACS graphs",
        lambda: [our_colouring(*graph) for graph in graphs.values()],
        lambda: [peer_colouring(*graph) for graph in graphs.values()],
    )
    vertices, edges, colours = graphs["myciel4"]
    yield (
        "myciel4 with a colour too few",
        partial(our_colouring, vertices, edges, colours - 1),
        partial(peer_colouring, vertices, edges, colours - 1),
    )


def against_networkx() -> Iterator[Race]:
    rng = random.Random(0)
    scattered = nx.gnm_random_graph(10_000, 40_000, seed=0)
    for name, graph, weight in [
        ("100 by 100 weighted grid", nx.grid_2d_graph(100, 100), partial(rng.randint, 1, 20)),
        ("random graph, 10,000 nodes", scattered, partial(rng.randint, 1, 20)),
        ("the same, no two costs equal", scattered.copy(), rng.random),
    ]:
        nx.set_edge_attributes(graph, {edge: weight() for edge in graph.edges}, "weight")
        roads = search.two_way(graph.edges(data="weight"))
        ends = [rng.sample(list(roads), 2) for _ in range(10)]
        trips = [search.RouteProblem(roads, *pair) for pair in ends]
        yield (
            f"Dijkstra, {name}",
            lambda trips=trips: [search.path_cost(t, search.uniform_cost_search(t)) for t in trips],
            lambda graph=graph, ends=ends: [nx.single_source_dijkstra(graph, *e)[0] for e in ends],
        )


def all_grids() -> str:
    scenarios = [scenario for name in GRIDS for scenario in grid_scenarios(DATA, name)]
    for problem, length in scenarios:
        actions = search.astar_search(problem, problem.distance_without_walls)
        assert abs(search.path_cost(problem, actions) - length) < 0.001
    return f"{len(scenarios)} grid scenarios"


def fifteen_puzzles() -> str:
    h = partial(search.manhattan_distance, goal=tuple(range(16)))
    for number in 12, 79:
        board, length = korf_boards(DATA)[number]
        assert len(search.astar_search(search.SlidingPuzzle(board), h)) == length
    return "Korf's 15-puzzles 12 and 79"


def hard_sudokus() -> str:
    for grid, solution in sudokus(DATA, "top95"):
        assert our_sudoku(grid) == solution
    return "Sudoku, top95"


def refutations() -> str:
    names = ["queen6_6", "queen7_7", "2-Insertions_3"]
    for vertices, edges, colours in map(colourings(DATA).get, names):
        assert not our_colouring(vertices, edges, colours - 1)
    return f"a colour too few: {', '.join(names)}"


def main() -> None:
    for peer, goal, races in [
        ("simpleai", 2, against_simpleai()),
        ("python-constraint2", 2, against_constraint()),
        ("networkx", 1, against_networkx()),
    ]:
        print(f"\n{f'Against {peer} (goal {goal}x)':46}    ours    peer  speed-up")
        for name, ours, theirs in races:
            (our_time, answer), (their_time, expected) = timed(ours), timed(theirs)
            assert answer == expected, name
            ratio = their_time / our_time
            verdict = "" if ratio >= goal else "  below the goal"
            print(f"  {name:44}{our_time:8.3f}{their_time:8.3f}{ratio:9.2f}x{verdict}")
    if not DATA.is_dir():
        print("\n../shared/data is absent, so the published data sets were skipped.")
        return
    print("\nPublished answers, all matched")
    for check in all_grids, fifteen_puzzles, hard_sudokus, refutations:
        seconds, name = timed(check, repeats=1)
        print(f"  {name:60}{seconds:8.1f}", flush=True)


if __name__ == "__main__":
    main()
