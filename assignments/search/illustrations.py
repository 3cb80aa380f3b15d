"""The handout's worked examples, which are made by watching the reference."""

from dataclasses import replace
from typing import Any

from problem_bank.figures import Edge, Label, Node, Shape, Storyboard, Trace, board, fit
from problem_bank.figures.shapes import Mark
from problem_bank.kind import Kind
from problem_bank.search import romania
from problem_bank.search.deepening import DepthLimitedTrace, IterativeDeepeningTrace
from problem_bank.search.graph import Graph, Road
from problem_bank.search.narration import frontier_trace
from problem_bank.search.puzzles import Boards, boards_figure
from problem_bank.search.strategies import ASTAR, BFS, DFS, GREEDY, UCS, Strategy
from reference import search
from reference.search.grid import GARDENS

ROUTES = romania.to_bucharest()["romania"]
FORK = Graph(
    tuple(Road(here, there) for here, there in ("SA", "SB", "AC", "AD", "DG", "BG")),
    "S",
    "G",
    places={
        "S": (0, 0.9),
        "A": (1, 0.5),
        "B": (1.3, 1.3),
        "C": (2, 0),
        "D": (2, 0.7),
        "G": (3, 1.1),
    },
    search="graph",
    limit=2,
)
SHORTCUT = Graph(
    (Road("S", "A", 1), Road("S", "B", 3), Road("A", "B", 1), Road("B", "G", 3)),
    "S",
    "G",
    {"h": {"S": 0, "A": 4, "B": 0, "G": 0}},
    {"S": (0, 0.8), "A": (0.8, 0), "B": (1.6, 0.8), "G": (2.8, 0.8)},
    "graph",
)
PUZZLE = Boards((7, 2, 4, 5, 0, 6, 8, 3, 1), tuple(range(9)))


def glass_boxes() -> Trace:
    problem, story = search.GlassBoxes(3), Storyboard()
    contents = ("key 2", "key 3", "banana")
    shapes: list[Shape] = []
    for box, content in enumerate(contents):
        x = 130 * box
        shapes += [Node(f"{box}", x, 0, content, "square", 72), Label("", x, 50, f"box {box + 1}")]
        shapes += [Edge("", ((x - 90, 0), (x - 42, 0)), arrow=True)] if box else []
    story.step("All three boxes are locked, and you have key 1.", {"A goal": "no"})
    actions = search.breadth_first_search(problem) or []
    for box, state in enumerate(search.states_along(problem, actions)[1:]):
        story.marks[f"{box}"] = "done"
        why = f"You can unlock only box {box + 1}. Inside it: {contents[box]}."
        story.step(why, {"A goal": "yes" if problem.is_goal(state) else "no"})
    figure = fit(shapes, "Three boxes in a row, which hold key 2, key 3 and the banana.")
    return story.trace("Three boxes need three unlocks", {"done": "unlocked"}, figure)


def _searched(strategy: Strategy, graph: Graph, title: str) -> Trace:
    trace = frontier_trace(strategy, graph, strategy.run(graph, most=50))
    figure = graph.figure(costs=graph is not FORK, h=strategy.informed)
    return replace(trace, title=title, figure=figure)


def _in_passes(kind: Kind[Any], title: str) -> Trace:
    problem = kind.pose(FORK)
    return replace(problem.traces[0], title=title, figure=problem.figure)


def breadth_first() -> Trace:
    return _searched(BFS, ROUTES, "The fewest roads from Arad to Bucharest, on a part of the map")


def depth_first() -> Trace:
    return _searched(DFS, FORK, "From S to G, trying children in alphabetical order")


def depth_limited() -> Trace:
    return _in_passes(DepthLimitedTrace(), "From S to G with limit 2")


def iterative_deepening() -> Trace:
    return _in_passes(IterativeDeepeningTrace(), "From S to G with limits 0, 1 and 2")


def uniform_cost() -> Trace:
    return _searched(UCS, ROUTES, "The first route to Bucharest is not the cheapest")


def greedy() -> Trace:
    return _searched(GREEDY, ROUTES, "Always towards Bucharest, with h as the straight distance")


def astar() -> Trace:
    return _searched(ASTAR, ROUTES, "The cheapest route, with h as the straight distance")


def astar_inconsistent() -> Trace:
    return _searched(ASTAR, SHORTCUT, "With this admissible h, B must be expanded twice")


def _tile_by_tile(heuristic: Any, title: str) -> Trace:
    story, total = Storyboard(), 0
    story.step("Take the tiles one at a time. The blank is not a tile.", {"Total": "0"})
    for tile in PUZZLE.goal[1:]:
        here, home = PUZZLE.places_of(tile)
        total += (added := heuristic(*PUZZLE.with_only(tile)))
        why = f"Tile {tile} is at (row, column) {here}, and belongs at {home}. It adds {added}."
        story.step(why, {"Total": str(total)}, *PUZZLE.squares_of(tile))
    return story.trace(title, {"active": "this tile"}, boards_figure(PUZZLE))


def misplaced() -> Trace:
    return _tile_by_tile(search.misplaced_tiles, "Counting the tiles that are out of place")


def manhattan() -> Trace:
    return _tile_by_tile(search.manhattan_distance, "Adding up each tile's distance")


def gardens() -> Trace:
    shapes: list[Shape] = []
    story = Storyboard()
    for x, (name, rows) in zip((0, 250), GARDENS.items(), strict=True):
        cells = board([[mark.strip(".") for mark in row] for row in rows], name, x, size=30)
        shapes += [*cells, Label("", x + 15 * (len(rows[0]) - 1), -28, name)]
        story.marks |= {cell.id: "done" for cell in cells if cell.text == "#"}
    story.step("M is the monkey, b is a banana and # is a wall.")
    for name, rows in GARDENS.items():
        garden = search.BananaRun(rows)
        actions = search.astar_search(garden, search.banana_heuristic) or []
        bananas = garden.initial[1]
        for taken, ((x, y), left) in enumerate(search.states_along(garden, actions)):
            story.marks.setdefault(f"{name}{y},{x}", "waiting")
            if left != bananas:
                story.marks[f"{name}{y},{x}"], bananas = "chosen", left
                why = f"In the {name}, step {taken} picks the banana at ({x}, {y})."
                state = {"Bananas left": str(len(left)), "Steps left": str(len(actions) - taken)}
                story.step(why, state)
    alt = " ".join(f"The {name}, row by row: {' / '.join(rows)}" for name, rows in GARDENS.items())
    legend: dict[Mark, str] = {"waiting": "walked on", "chosen": "picked", "done": "wall"}
    return story.trace("A shortest walk in each garden", legend, fit(shapes, alt))
