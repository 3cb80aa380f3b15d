"""Watch your search at work. Try `python -m search.watch map`, or `maze`, `puzzle` or `garden`."""

import argparse
import traceback
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from . import algorithms, heuristics
from .grid import BananaRun, Cell, GridProblem, cells_marked
from .problem import Action, Heuristic, Problem, State, path_cost, states_along
from .puzzle import SlidingPuzzle
from .routes import ROMANIA, STRAIGHT_LINE_TO_BUCHAREST, RouteProblem

MOST_CALLS = 200_000  # expansions

SEARCHES: dict[str, Callable[[Problem, Heuristic], Any]] = {
    "bfs": lambda problem, h: algorithms.breadth_first_search(problem),
    "dfs": lambda problem, h: algorithms.depth_first_search(problem),
    "ids": lambda problem, h: algorithms.iterative_deepening_search(problem),
    "ucs": lambda problem, h: algorithms.uniform_cost_search(problem),
    "greedy": lambda problem, h: algorithms.greedy_search(problem, h),
    "astar": lambda problem, h: algorithms.astar_search(problem, h),
}

CITIES = {
    "Arad": (2, 6),
    "Bucharest": (47, 18),
    "Craiova": (25, 22),
    "Drobeta": (9, 20),
    "Eforie": (70, 22),
    "Fagaras": (34, 8),
    "Giurgiu": (42, 22),
    "Hirsova": (70, 16),
    "Iasi": (60, 5),
    "Lugoj": (9, 14),
    "Mehadia": (9, 17),
    "Neamt": (48, 2),
    "Oradea": (10, 0),
    "Pitesti": (36, 15),
    "Rimnicu Vilcea": (22, 12),
    "Sibiu": (19, 8),
    "Timisoara": (2, 11),
    "Urziceni": (57, 16),
    "Vaslui": (65, 10),
    "Zerind": (5, 3),
}
MAZE = [
    "###############################",
    "#.........#...........#.......#",
    "#.........#...........#.......#",
    "#.........#....###....#...G...#",
    "#..............#.#....#.......#",
    "#...S.....#....#.#....#####...#",
    "#.........#....#..............#",
    "#.........######..............#",
    "#.............................#",
    "###############################",
]
GARDEN = [
    "###############",
    "#b....#......b#",
    "#.###.#.####..#",
    "#..b#...M..#b.#",
    "#.###.####.#..#",
    "#.....b.......#",
    "###############",
]


class Watched(Problem):
    """A problem that notes each state whose actions are asked for."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.initial = problem.initial
        self.expanded: list[State] = []

    def actions(self, state: State) -> list[Action]:
        self.expanded.append(state)
        if len(self.expanded) > MOST_CALLS:
            raise SystemExit(
                f"Stopped after {MOST_CALLS:,} expansions. Either the search is caught in a cycle, "
                "or this problem is too large for it."
            )
        return self.problem.actions(state)

    def result(self, state: State, action: Action) -> State:
        return self.problem.result(state, action)

    def is_goal(self, state: State) -> bool:
        return self.problem.is_goal(state)

    def action_cost(self, state: State, action: Action, next_state: State) -> float:
        return self.problem.action_cost(state, action, next_state)


def solve(problem: Problem, search: str, h: Heuristic) -> tuple[list[State], list[State]]:
    """Run a search and print a summary. Return its path's states, and those that it expanded."""
    watched = Watched(problem)
    actions = SEARCHES[search](watched, h)
    print(f"{search} made {len(watched.expanded):,} expansions.")
    if not isinstance(actions, list):
        raise SystemExit(f"It returned {actions!r}, but there is a solution: a list of actions.")
    state = problem.initial
    for number, action in enumerate(actions, 1):
        if action not in problem.actions(state):
            raise SystemExit(f"Its action number {number}, {action!r}, cannot be taken in {state}.")
        state = problem.result(state, action)
    ending = "reaches the goal" if problem.is_goal(state) else "DOES NOT reach the goal"
    print(f"Its path of {len(actions)} actions costs {path_cost(problem, actions):g} and {ending}.")
    return states_along(problem, actions), watched.expanded


def paint(rows: list[str], marks: dict[Cell, str]) -> None:
    """Print a picture with `marks` laid over it."""
    print()
    for y, row in enumerate(rows):
        print("".join(marks.get((x, y), mark) for x, mark in enumerate(row)).rstrip())
    print()


def line(start: Cell, end: Cell) -> list[Cell]:
    """The cells between two others."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy))
    return [(x + round(dx * i / steps), y + round(dy * i / steps)) for i in range(steps)]


def watch_map(search: str, start: str) -> None:
    """Drive to Bucharest."""
    problem = RouteProblem(ROMANIA, start, "Bucharest")
    path, expanded = solve(problem, search, STRAIGHT_LINE_TO_BUCHAREST.__getitem__)
    roads = [(here, there) for here in ROMANIA for there in ROMANIA[here] if here < there]
    marks: dict[Cell, str] = {}
    for mark, legs in (".", roads), ("*", list(pairwise(path))):
        for here, there in map(sorted, legs):
            marks |= dict.fromkeys(line(CITIES[here], CITIES[there]), mark)
    for city, (x, y) in CITIES.items():
        label = f"[{city}]" if city in expanded else city
        marks |= {(x - 2 + i, y): letter for i, letter in enumerate(label)}
    paint([" " * 79] * 23, marks)
    print("* is the path, and [a city in brackets] was expanded.")
    print("Path:    ", ", ".join(path))
    print("Expanded:", ", ".join(expanded[:40]) + (", ..." if expanded[40:] else ""))


def watch_maze(search: str) -> None:
    """Walk from S to G."""
    (start,), (goal,) = cells_marked(MAZE, "S"), cells_marked(MAZE, "G")
    problem = GridProblem(cells_marked(MAZE, "S.G"), start, goal)
    path, expanded = solve(problem, search, problem.distance_without_walls)
    marks = dict.fromkeys(expanded, ".") | dict.fromkeys(path, "*") | {start: "S", goal: "G"}
    paint([row.replace(".", " ") for row in MAZE], marks)
    print("* is the path, and . was expanded.")


def watch_puzzle(search: str, heuristic: str) -> None:
    """Solve an 8-puzzle."""
    problem = SlidingPuzzle((3, 2, 5, 7, 0, 1, 4, 6, 8))
    h = heuristics.manhattan_distance if heuristic == "manhattan" else heuristics.misplaced_tiles
    path, _ = solve(problem, search, lambda board: h(board, problem.goal))
    for first in range(0, min(len(path), 40), 8):
        print()
        for row in 0, 3, 6:
            boards = (" ".join(map(str, board[row : row + 3])) for board in path[first : first + 8])
            print((" -> " if row == 3 else "    ").join(boards).replace("0", "_"))
    if path[40:]:
        print(f"\n... and {len(path) - 40:,} boards more.")


def watch_garden(search: str) -> None:
    """Gather every banana, guided by your own heuristic."""
    problem = BananaRun(GARDEN)
    path, _ = solve(problem, search, heuristics.banana_heuristic)
    picked = [cell for (_, before), (cell, after) in pairwise(path) if before != after]
    marks = {cell: "*" for cell, _ in path} | {problem.initial[0]: "M"}
    marks |= {cell: str(number) for number, cell in enumerate(picked, 1)}
    paint([row.replace(".", " ") for row in GARDEN], marks)
    print("* is the path from M, and the bananas are numbered as they were picked.")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m search.watch", description=__doc__)
    parser.add_argument("scene", choices=["map", "maze", "puzzle", "garden"])
    parser.add_argument("search", choices=list(SEARCHES), nargs="?", default="astar")
    parser.add_argument(
        "--start", choices=list(CITIES), default="Arad", metavar="CITY", help="for the map"
    )
    parser.add_argument(
        "--heuristic",
        choices=["manhattan", "misplaced"],
        default="manhattan",
        help="for the puzzle",
    )
    chosen = parser.parse_args(arguments)
    try:
        if chosen.scene == "map":
            watch_map(chosen.search, chosen.start)
        elif chosen.scene == "maze":
            watch_maze(chosen.search)
        elif chosen.scene == "puzzle":
            watch_puzzle(chosen.search, chosen.heuristic)
        else:
            watch_garden(chosen.search)
    except NotImplementedError as error:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        print(f"Nothing to watch yet: write {frame.f_code.co_qualname}, then try again.")


if __name__ == "__main__":
    main()
