"""Frontier traces: list the frontier after each expansion."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import ClassVar

from ..errors import BankError
from ..follow import Carry, Lookup
from ..kind import Kind, Measure, Want
from ..parts import Number, Order, Part, Table
from ..problem import Grid, Problem
from ..rng import Rng
from . import romania
from .graph import Graph
from .narration import conventions, ending, frontier_trace, show_nodes
from .random_graphs import (
    admissible_estimates,
    consistent_estimates,
    random_graph,
    with_goal_anywhere,
)
from .strategies import ASTAR, BFS, DFS, GREEDY, MISCONCEPTIONS, UCS, Strategy, faulty_variants
from .typed import SEARCHES, read_graph
from .watch import Path, SearchRun, cheapest_routes, true_costs

MAX_STEPS = 40
MOST_UNASKED = 2  # expansions that may follow the last row of the table
NAMES = {"graph": "graph search", "tree": "tree search", "path": "tree search with a path check"}
MEASURES = {
    "steps": Measure("expansions", 2, 10),
    "detours": Measure("expansions off the path that is returned", 0, 7),
    "widest": Measure("nodes on the largest frontier", 1, 7),
}
SUBOPTIMAL = {"suboptimal": Measure("whether a cheaper path is missed")}
UPDATES = {"updates": Measure("cheaper routes found to known states", 0, 4)}
EDGES = "S -> A 1; S -> B 4; A -> B 2; A -> G 9; B -> G 3"


class FrontierTrace(Kind[Graph]):
    topic = "search"
    strategy: Strategy
    algorithm: str
    syntax = EDGES
    measures: ClassVar = MEASURES | SUBOPTIMAL
    balanced = ("steps",)
    settings: ClassVar[Mapping[str, tuple[str, ...]]] = {"search": SEARCHES}
    misconceptions: ClassVar = MISCONCEPTIONS

    def draw(self, rng: Rng, want: Want) -> Graph | None:
        search = want.settings["search"]
        steps = want.pick("steps", rng)
        graph = self.sample_graph(rng, want, steps, one_way=search == "tree")
        if self.strategy.informed:
            h = (
                admissible_estimates(rng, true_costs(graph))
                if self.strategy is GREEDY or want.ranges["reopened"][0]
                else consistent_estimates(rng, graph)
            )
            graph = replace(graph, heuristics={"h": h})
        if self.strategy in (BFS, UCS):
            graph = with_goal_anywhere(rng, graph)
        # Most draws fail here, before they are watched closely.
        graph = replace(graph, search=search)
        expanded = self.strategy.expanded(graph, MAX_STEPS)
        first_look = {"steps": len(expanded)}
        if "reopened" in self.measures:
            first_look["reopened"] = len(expanded) > len(set(expanded))
        # All of a level's tables are equally long, so the rows do not show where the search ends.
        asked = max(want.ranges["steps"][0], len(expanded) - MOST_UNASKED)
        return replace(graph, asked=asked) if want.allows(first_look) else None

    def sample_graph(self, rng: Rng, want: Want, steps: int, *, one_way: bool) -> Graph:
        size = min(11, max(7, steps + rng.integer(2, 4)))
        return random_graph(rng, size, one_way=one_way or rng.chance(0.5))

    def measure(self, spec: Graph) -> dict[str, int]:
        run = self.strategy.run(spec, MAX_STEPS)
        steps = run.expansions
        found = {
            "steps": len(steps),
            "detours": len(steps) - len(run.path[1:]),
            "widest": max(len(step.frontier) for step in steps),
        }
        if "suboptimal" in self.measures:
            best = cheapest_routes(spec).get(spec.goal)
            found["suboptimal"] = bool(best and spec.cost(run.path) > best.cost)
        if "updates" in self.measures:
            found["updates"] = _updates(run)
        if self.strategy is ASTAR:
            found["reopened"] = len(steps) > len({step.node.state for step in steps})
            found["greedy-differs"] = GREEDY.run(spec, MAX_STEPS).path != run.path
        return found

    def named(self) -> dict[str, Graph]:
        return romania.to_bucharest(self.settings["search"][0])

    def read(self, text: str) -> Graph:
        return read_graph(
            text, heuristics=["h"] * self.strategy.informed, search=self.settings["search"][0]
        )

    def solve(self, graph: Graph) -> SearchRun:
        """Return the whole run, or two rounds of one that provably loops."""
        run = self.strategy.run(graph, MAX_STEPS)
        if run.outcome != "unfinished":
            return run
        if shown := _two_rounds(self.strategy, graph, run):
            return SearchRun(run.steps[:shown], run.outcome)
        raise BankError(f"This search takes over {MAX_STEPS} steps, too many to trace by hand.")

    def pose(self, spec: Graph) -> Problem:
        strategy, run = self.strategy, self.solve(spec)
        faulty = {
            slug: variant.run(spec, len(run.steps) + 6)
            for slug, variant in faulty_variants(strategy, spec).items()
        }
        stopped = run.until_generated(spec.goal)
        early = {"ucs-goal-at-generation": stopped} if stopped else {}
        statement = (
            f"Trace {self.algorithm}, as {NAMES[spec.search]}. "
            + spec.introduction(h=self.strategy.informed),
            conventions(strategy, spec.search),
        )
        heading = f"Frontier afterwards, with {strategy.symbol}".removesuffix(", with ")
        rows = tuple(
            (str(number), step.node.state, show_nodes(strategy, spec, step.frontier))
            for number, step in enumerate(run.expansions, 1)
        )
        return Problem(
            statement,
            (self.table(spec, run, faulty | early), *_results(spec, run, early | faulty)),
            (Grid(("Step", "Expanded", heading), rows), ending(spec, run)),
            figure=spec.figure(h=self.strategy.informed),
            traces=(frontier_trace(strategy, spec, run),),
            facts={"expanded": [step.node.state for step in run.expansions]},
        )

    def table(self, graph: Graph, run: SearchRun, faulty: dict[str, SearchRun]) -> Table:
        keys = _frontiers(run)[: graph.asked or None]
        wrong = {slug: _frontiers(other) + [()] * len(keys) for slug, other in faulty.items()}
        # Someone who puts the wrong node first goes on to expand it.
        runs = [self.strategy.run(graph, len(keys), swap_at) for swap_at in range(1, len(keys))]
        mistaken = [list(pairwise(_frontiers(other))) for other in runs]
        cells = []
        for i, key in enumerate(keys):
            cases = [rows[i - 1] for rows in mistaken if 0 < i <= len(rows)]
            cases = [case for case in dict.fromkeys(cases) if case[0] != keys[i - 1]]
            cell = Order(
                f"frontier{i + 1}",
                f"The frontier after expansion {i + 1}",
                key,
                graph.names,
                mistakes={slug: rows[i] for slug, rows in wrong.items()},
                follow=Carry(f"frontier{i}", tuple(cases)) if i else None,
                on_figure=True,
            )
            cells.append((str(i + 1), cell))
        which = f"of the first {len(keys)} expansions" if graph.asked else "expansion"
        prompt = f"List the frontier after each {which}, in the order in which it would leave."
        return Table("frontiers", prompt, ("Expansion", "Frontier"), tuple(cells), points=3)


def _frontiers(run: SearchRun) -> list[Path]:
    return [tuple(node.state for node in step.frontier) for step in run.expansions]


def _results(graph: Graph, run: SearchRun, faulty: dict[str, SearchRun]) -> list[Part]:
    paths = {slug: other.path for slug, other in faulty.items() if other.path}
    prompt = "Which path does the search return? List its states, or write none."
    path = Order(
        "path", prompt, run.path, graph.names, mistakes=paths, partial=False, on_figure=True
    )
    if not run.path:
        return [path]
    costs = {slug: graph.cost(other) for slug, other in paths.items()}
    follow = Lookup("path", tuple((other, str(graph.cost(other))) for other in _routes(graph)))
    cost = graph.cost(run.path)
    return [
        path,
        Number("cost", "What does it cost?", cost, mistakes=costs, follow=follow, points=0.5),
    ]


def _routes(graph: Graph, most: int = 24) -> list[Path]:
    """Return the paths to the goal with the fewest steps, which are the likely wrong answers."""
    paths: list[Path] = [(graph.start,)]
    for path in paths:
        if path[-1] != graph.goal and len(paths) < 20 * most:
            paths += [(*path, name) for name in graph.exits[path[-1]] if name not in path]
    return [path for path in paths if path[-1] == graph.goal][:most]


def _updates(run: SearchRun) -> int:
    best: dict[str, float] = {}
    count = 0
    for node in (node for step in run.steps for node in step.added):
        count += node.cost < best.setdefault(node.state, node.cost)
        best[node.state] = min(node.cost, best[node.state])
    return count


def _two_rounds(strategy: Strategy, graph: Graph, run: SearchRun) -> int:
    """Count the steps that show a loop twice, or return 0 if the search is not sure to loop.

    It is sure to once a state leads back to itself with nothing else able to cut in.
    """
    for last, step in enumerate(run.steps if graph.search == "tree" else []):
        for first, earlier in enumerate(run.steps[:last]):
            if earlier.node.state != step.node.state or earlier.node not in step.node.path():
                continue
            if strategy is DFS:
                return 2 * last - first
            if strategy is GREEDY:
                lap = [other.node for other in run.steps[first : last + 1]]
                highest = max(graph.h[node.state] for node in lap)
                waiting = run.steps[last - 1].frontier[1:]
                own = all(earlier.node in node.path() for node in lap)
                if own and all(graph.h[node.state] > highest for node in waiting):
                    return 2 * last - first
    return 0


class BreadthFirstTrace(FrontierTrace):
    name, title = "bfs-trace", "Breadth-first search"
    strategy, algorithm = BFS, "breadth-first search"
    levels: ClassVar = {
        "easy": "steps=3..5 widest=2..4",
        "medium": "steps=5..7 widest=3..5 suboptimal=yes",
        "hard": "steps=7..9 widest=3..7 suboptimal=yes",
    }


class DepthFirstTrace(FrontierTrace):
    name, title = "dfs-trace", "Depth-first search"
    strategy, algorithm = DFS, "depth-first search"
    settings: ClassVar = {"search": ("path", "graph", "tree")}
    levels: ClassVar = {
        "easy": "steps=3..5 detours=0",
        "medium": "steps=5..7 detours=1..2",
        "hard": "steps=7..9 detours=2..4",
    }

    def sample_graph(self, rng: Rng, want: Want, steps: int, *, one_way: bool) -> Graph:
        """Make a graph with some edges removed, so that there are dead ends to back out of."""
        while True:
            graph = super().sample_graph(rng, want, steps, one_way=one_way)
            roads = tuple(road for road in graph.roads if rng.chance(0.5 if "G" in road else 0.85))
            thinned = replace(graph, roads=roads)
            if thinned.names == graph.names and len(cheapest_routes(thinned)) == len(graph.names):
                return thinned


class UniformCostTrace(FrontierTrace):
    name, title = "ucs-trace", "Uniform-cost search"
    strategy, algorithm = UCS, "uniform-cost search"
    measures: ClassVar = MEASURES | UPDATES
    levels: ClassVar = {
        "easy": "steps=3..5 updates=0",
        "medium": "steps=5..7 updates=1",
        "hard": "steps=7..9 updates=2..3",
    }


class GreedyTrace(FrontierTrace):
    name, title = "greedy-trace", "Greedy best-first search"
    strategy, algorithm = GREEDY, "greedy best-first search"
    syntax = f"{EDGES}; h S=5 A=2 B=3"
    levels: ClassVar = {
        "easy": "steps=3..5 detours=0..1",
        "medium": "steps=4..6 detours=1..2 suboptimal=yes",
        "hard": "steps=6..8 detours=2..3 suboptimal=yes",
    }

    def named(self) -> dict[str, Graph]:
        return super().named() | {"iasi-loop": romania.iasi_to_fagaras()}


class AStarTrace(FrontierTrace):
    name, title = "astar-trace", "A* search"
    strategy, algorithm = ASTAR, "A* search"
    syntax = GreedyTrace.syntax
    measures: ClassVar = (
        MEASURES
        | UPDATES
        | {
            "greedy-differs": Measure("whether greedy search returns another path"),
            "reopened": Measure("whether a state is expanded twice"),
        }
    )
    levels: ClassVar = {
        "easy": "steps=3..5 detours=0..1 reopened=no",
        "medium": "steps=5..7 detours=2..3 greedy-differs=yes reopened=no",
        "hard": "steps=7..9 updates=2..3 greedy-differs=yes reopened=yes",
    }
