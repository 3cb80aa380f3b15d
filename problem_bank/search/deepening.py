"""Depth-limited search and iterative deepening: list the states in the order visited."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from reference.search.algorithms import FifoFrontier, LifoFrontier

from ..errors import BankError
from ..figures import Frame, Trace
from ..figures.shapes import Mark
from ..kind import Kind, Measure, Want
from ..mistakes import explained
from ..notation import show_list
from ..parts import Choice, Order, Table
from ..problem import Grid, Problem
from ..rng import Rng
from . import romania, strategies
from .graph import Graph
from .narration import marked, show_path
from .random_graphs import random_graph, with_goal_anywhere, with_goal_at
from .typed import read_graph
from .watch import Path, SearchRun, cheapest_routes, path_to, watch

MAX_VISITS = 80
EDGES = "S -> A; S -> B; A -> C; B -> C; B -> G; C -> G"
RULES = (
    "The start is at depth 0. Successors are tried in alphabetical order, and one is refused only "
    "if it is already on the current path. A node gets the goal test when it is visited, and the "
    "search stops at the goal. A node at the limit is visited but has no successors."
)
LEGEND: dict[Mark, str] = {
    "active": "the current path",
    "waiting": "still to try",
    "done": "visited in this pass",
    "chosen": "the solution",
}
OUTCOMES = {
    "solution": "It finds the goal.",
    "cutoff": "It does not find the goal, and some node was at the limit: the result is cutoff.",
    "failure": "It does not find the goal, and no node was at the limit: the result is failure.",
}
MISCONCEPTIONS = {
    **explained("dls-limit-short", "dls-limit-long", "dls-global-visited"),
    "dls-breadth-first": "You went level by level. Each pass is depth first.",
    "successors-reversed": strategies.MISCONCEPTIONS["successors-reversed"],
    **explained("dls-cutoff-as-failure"),
    "ids-visited-kept": "You skipped the states that an earlier pass visited. Each pass begins "
    "again from the start.",
}


def one_pass(
    graph: Graph, limit: int, *, lifo: bool = True, backwards: bool = True, close: bool = False
) -> SearchRun:
    problem = graph.problem(backwards=backwards)
    frontier = LifoFrontier() if lifo else FifoFrontier()
    return watch(problem, frontier, "path", limit=limit, most=MAX_VISITS + 1, close=close)


def faulty_passes(graph: Graph, limit: int) -> dict[str, SearchRun]:
    return {
        "dls-global-visited": one_pass(graph, limit, close=True),
        "dls-limit-short": one_pass(graph, limit - 1),
        "dls-limit-long": one_pass(graph, limit + 1),
        "dls-breadth-first": one_pass(graph, limit, lifo=False, backwards=False),
        "successors-reversed": one_pass(graph, limit, backwards=False),
    }


class DepthLimitedTrace(Kind[Graph]):
    name, title, topic = "depth-limited-trace", "Depth-limited search", "search"
    measures: ClassVar = {
        "visits": Measure("nodes visited", 3, 20),
        "limit": Measure("the depth limit", 1, 5),
        "result": Measure("the result: 0 is a solution, 1 cutoff and 2 failure", 0, 2),
        "repeats": Measure("visits to a state that was visited before", 0, 10),
    }
    balanced = ("result",)
    levels: ClassVar = {
        "easy": "visits=7..8 limit=2..4 repeats=0..2",
        "medium": "visits=9..12 limit=3..5 repeats=1..5",
        "hard": "visits=13..15 limit=3..5 repeats=3..6",
    }
    misconceptions: ClassVar = MISCONCEPTIONS
    syntax = f"{EDGES}; limit 2"

    def draw(self, rng: Rng, want: Want) -> Graph:
        result = list(OUTCOMES)[want.pick("result", rng)]
        one_way = result == "failure" or rng.chance(0.7)
        # If nearly every state were visited, a list of them all would earn partial credit.
        size = rng.integer(8, 11) if want.ranges["visits"][0] > 8 else rng.integer(7, 10)
        graph = with_goal_anywhere(rng, random_graph(rng, size, one_way=one_way, most_cost=1))
        if result == "failure" or (result == "cutoff" and rng.chance(0.5)):
            graph = _with_goal_cut_off(graph)
        return replace(graph, limit=want.pick("limit", rng), start_given=True)

    def measure(self, spec: Graph) -> dict[str, int]:
        run = one_pass(spec, spec.limit)
        return {
            "visits": len(run.visited),
            "limit": spec.limit,
            "repeats": len(run.visited) - len(set(run.visited)),
            "result": list(OUTCOMES).index(run.outcome) if run.outcome in OUTCOMES else 1,
        }

    def named(self) -> dict[str, Graph]:
        return {name: replace(graph, limit=2) for name, graph in romania.to_bucharest().items()}

    def read(self, text: str) -> Graph:
        return read_graph(text, limit=True)

    def pose(self, spec: Graph) -> Problem:
        run, faulty = one_pass(spec, spec.limit), faulty_passes(spec, spec.limit)
        _refuse_if_long([run])
        outcomes = {slug: r.outcome for slug, r in faulty.items() if r.outcome in OUTCOMES}
        if run.outcome == "cutoff":
            outcomes["dls-cutoff-as-failure"] = "failure"
        skipped = int(spec.start_given)
        visits = Order(
            "visited",
            f"{spec.start} is visited first. List the visits after it, in order, with any repeats."
            if spec.start_given
            else "List the states in the order visited, with any repeats.",
            run.visited[skipped:],
            spec.names,
            mistakes={slug: other.visited[skipped:] for slug, other in faulty.items()},
            on_figure=True,
            points=3,
        )
        prompt = "Is the result a solution, cutoff or failure?"
        statement = (
            f"Trace depth-limited search with limit {spec.limit}. {spec.introduction(costs=False)}",
            f"{RULES} With no solution, the result is cutoff if any node was at the limit, and "
            "failure otherwise.",
        )
        rows = tuple(
            (step.node.state, str(step.node.depth), show_path(path_to(step.node)))
            for step in run.steps
        )
        return Problem(
            statement,
            (visits, Choice("result", prompt, run.outcome, tuple(OUTCOMES), mistakes=outcomes)),
            (Grid(("Visit", "Depth", "Path"), rows), OUTCOMES[run.outcome]),
            figure=spec.figure(costs=False),
            traces=(Trace("The search", tuple(_frames(spec, spec.limit, run)), LEGEND),),
        )


class IterativeDeepeningTrace(Kind[Graph]):
    name, title, topic = "iterative-deepening-trace", "Iterative deepening", "search"
    measures: ClassVar = {
        "visits": Measure("nodes visited up to the last pass that is asked for", 6, 40),
        "passes": Measure("passes", 3, 6),
    }
    balanced = ("passes",)
    levels: ClassVar = {
        "easy": "visits=9..13 passes=3..4",
        "medium": "visits=17..22 passes=4..5",
        "hard": "visits=28..36 passes=5..6",
    }
    misconceptions: ClassVar = MISCONCEPTIONS
    syntax = EDGES

    def draw(self, rng: Rng, want: Want) -> Graph | None:
        passes = want.pick("passes", rng)
        size = rng.integer(max(8, passes + 5), 11)
        graph = random_graph(rng, size, one_way=rng.chance(0.7), most_cost=1)
        goals = [name for name, node in cheapest_routes(graph).items() if node.cost == passes - 1]
        if not goals:
            return None
        # All of a level's tables are equally long, so the rows do not show the goal's depth.
        asked = max(want.ranges["passes"][0], passes - 1)
        return replace(with_goal_at(graph, rng.choice(goals)), asked=asked)

    def measure(self, spec: Graph) -> dict[str, int]:
        runs = _passes(spec)
        visits = sum(len(run.steps) for run in runs[: spec.asked or None])
        return {"visits": visits, "passes": len(runs)}

    def named(self) -> dict[str, Graph]:
        return romania.to_bucharest()

    def read(self, text: str) -> Graph:
        return read_graph(text)

    def pose(self, spec: Graph) -> Problem:
        runs = _passes(spec)
        _refuse_if_long(runs)
        faulty = [faulty_passes(spec, limit) for limit in range(len(runs))]
        passes = list(_pass_rows(spec, runs, faulty))
        # A search returns the path of its first pass that finds one.
        paths = {slug: run.path for row in faulty[::-1] for slug, run in row.items() if run.path}
        # The first pass is the same in every drawn problem, so it is given as an example.
        rows: tuple[tuple[str, str | Order], ...]
        rows = (("0", spec.start), *passes[1 : spec.asked]) if spec.asked else tuple(passes)
        columns, path = ("Limit", "States visited"), runs[-1].path
        which = "of these passes" if spec.asked else "pass"
        prompt = f"For each {which}, list the states in the order visited, with any repeats."
        asked = "Which path is returned? List its states, or write none."
        statement = (
            f"Trace iterative deepening, from limit 0. {spec.introduction(costs=False)}",
            f"Each pass is a fresh depth-limited search. {RULES} The search gives up after a pass "
            "in which no node is at the limit.",
        )
        solution = (
            Grid(columns, tuple((limit, show_list(cell.key)) for limit, cell in passes)),
            f"The last pass finds {show_path(path)}. No path has fewer steps, or an earlier pass "
            "would have found it."
            if path
            else "The last pass never reaches its limit, so there is no solution.",
        )
        frames = [frame for limit, run in enumerate(runs) for frame in _frames(spec, limit, run)]
        return Problem(
            statement,
            (
                Table("passes", prompt, columns, rows, points=3),
                Order(
                    "path", asked, path, spec.names, mistakes=paths, partial=False, on_figure=True
                ),
            ),
            solution,
            figure=spec.figure(costs=False),
            traces=(Trace("The search", tuple(frames), LEGEND),),
        )


def _pass_rows(
    graph: Graph, runs: list[SearchRun], faulty: list[dict[str, SearchRun]]
) -> Iterator[tuple[str, Order]]:
    seen: Path = ()
    for limit, run in enumerate(runs):
        wrong = {slug: other.visited for slug, other in faulty[limit].items()}
        wrong["ids-visited-kept"] = tuple(dict.fromkeys(n for n in run.visited if n not in seen))
        seen += run.visited
        cell = Order(f"limit{limit}", "", run.visited, graph.names, mistakes=wrong, on_figure=True)
        cell.points = limit or 0.25
        yield str(limit), cell


def _passes(graph: Graph) -> list[SearchRun]:
    runs = [one_pass(graph, 0)]
    while runs[-1].outcome == "cutoff":
        runs.append(one_pass(graph, len(runs)))
    return runs


def _with_goal_cut_off(graph: Graph) -> Graph:
    """Return the same graph, in which every one-way edge into the goal is turned round."""
    roads = (
        r._replace(start=r.end, end=r.start) if r.end == graph.goal else r for r in graph.roads
    )
    return replace(graph, roads=tuple(roads))


def _refuse_if_long(runs: list[SearchRun]) -> None:
    if sum(len(run.steps) for run in runs) > MAX_VISITS:
        raise BankError(f"This search visits over {MAX_VISITS} nodes, too many to trace by hand.")


def _frames(graph: Graph, limit: int, run: SearchRun) -> list[Frame]:
    frames = []
    for number, step in enumerate(run.steps, 1):
        node, path = step.node, path_to(step.node)
        found = node.state == graph.goal
        if found:
            then = "It is the goal."
        elif node.depth == limit:
            then = "It is at the limit, so it is not expanded."
        elif step.added:
            then = f"From it, try {show_list(child.state for child in step.added[::-1])}."
        else:
            then = "It has no successor that is not already on the path."
        why = f"Visit {node.state}, at depth {node.depth}. {then}"
        if number == 1:
            why = f"Start a pass with limit {limit}. {why}"
        if number == len(run.steps) and not found:
            why += f" Nothing is left to try: the result is {run.outcome}."
        waiting = [other.state for other in step.frontier]
        state = {
            "Limit": str(limit),
            "Path": show_path(path),
            "Visited": show_list(run.visited[:number]),
            "Still to try": show_list(waiting),
        }
        if number == len(run.steps):
            state["Result"] = run.outcome
        marks = marked(run.visited[:number], "done") | marked(waiting, "waiting")
        marks |= marked([*path, *graph.edge_ids(path)], "chosen" if found else "active")
        frames.append(Frame(why, state, marks))
    return frames
