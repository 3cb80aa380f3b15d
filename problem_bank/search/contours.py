"""The contours of f, and which states A* must and cannot expand."""

from dataclasses import replace
from typing import ClassVar

from ..errors import BankError
from ..figures import Storyboard, Trace
from ..follow import Formula, Positive
from ..kind import Kind, Measure, Want
from ..notation import show_list, show_number
from ..parts import Number, Part, Table, Ticks
from ..problem import Grid, Problem
from ..rng import Rng
from . import romania
from .graph import Estimates, Graph
from .heuristics import steep_edges
from .narration import show_path
from .random_graphs import consistent_estimates, random_graph
from .true_costs import EDGES
from .typed import read_graph
from .watch import cheapest_routes, path_to


class Contours(Kind[Graph]):
    name, title, topic = "f-contours", "Contours of f", "search"
    measures: ClassVar = {
        "states": Measure("states", 5, 11),
        "inside": Measure("states with f below the cost of the solution", 1, 9),
        "outside": Measure("states with f above it", 1, 8),
    }
    levels: ClassVar = {
        "easy": "states=6 inside=2..3",
        "medium": "states=8 inside=3..4 outside=2..3",
        "hard": "states=10 inside=5..6 outside=2..4",
    }
    misconceptions: ClassVar = {
        "astar-ignores-h": "You used g alone. f is g + h.",
        "astar-ignores-g": "You used h alone. f is g + h.",
        "boundary-included": "A state whose f equals the solution's cost lies on the last "
        "contour, and ties decide whether it is expanded.",
    }
    syntax = f"{EDGES}; S -> C 2; C -> G 9; h S=4 A=4 B=3 C=7"

    def draw(self, rng: Rng, want: Want) -> Graph:
        graph = random_graph(rng, want.pick("states", rng), one_way=rng.chance(0.5))
        return replace(graph, heuristics={"h": consistent_estimates(rng, graph)})

    def measure(self, spec: Graph) -> dict[str, int]:
        f = {name: node.cost + spec.h[name] for name, node in cheapest_routes(spec).items()}
        inside = sum(value < f[spec.goal] for value in f.values())
        outside = sum(value > f[spec.goal] for value in f.values())
        return {"states": len(f), "inside": inside, "outside": outside}

    def named(self) -> dict[str, Graph]:
        return romania.to_bucharest()

    def read(self, text: str) -> Graph:
        graph = read_graph(text, heuristics=["h"])
        if graph.h[graph.goal]:
            raise BankError("Contours need a consistent heuristic, which is 0 at the goal.")
        for here, there in steep_edges(graph):
            fault = f"h drops by more than the cost from {here} to {there}"
            raise BankError(f"Contours need a consistent heuristic, but {fault}.")
        if lost := sorted(set(graph.names) - cheapest_routes(graph).keys()):
            raise BankError(f"No path leads from {graph.start} to {show_list(lost)}.")
        return graph

    def pose(self, spec: Graph) -> Problem:
        routes, h, goal = cheapest_routes(spec), spec.h, spec.goal
        g = {name: routes[name].cost for name in spec.names}
        f = {name: g[name] + h[name] for name in spec.names}
        best = f[goal]
        inside, edge, outside = _sides(f, goal)
        parts = _parts(spec, g, f)
        statement = (
            spec.introduction(h=True),
            "h is consistent. For each state, let g be the cost of the cheapest path to it from "
            "the start, and f = g + h. A contour joins states of equal f.",
        )
        rows = tuple(
            (name, show_path(path_to(routes[name])), *(show_number(v[name]) for v in (g, h, f)))
            for name in sorted(f, key=f.__getitem__)
        )
        solution = (
            Grid(("State", "Cheapest path", "g", "h", "f"), rows),
            f"f never falls along a path, so A* works outwards until it takes the goal at f = "
            f"{show_number(best)}. Below that, and so expanded: {show_list(inside)}. Above it, and "
            f"never expanded: {show_list(outside)}. Others on that contour: {show_list(edge)}.",
        )
        room = max((f"f={show_number(level)}" for level in f.values()), key=len)
        figure = spec.figure(h=True, note_room=room)
        return Problem(statement, parts, solution, figure=figure, traces=(_trace(spec, f),))


def _sides(f: Estimates, goal: str) -> tuple[list[str], list[str], list[str]]:
    """Return the other states that lie inside the goal's contour, on it, and outside it."""
    return (
        [name for name in f if f[name] < f[goal]],
        [name for name in f if f[name] == f[goal] and name != goal],
        [name for name in f if f[name] > f[goal]],
    )


def _parts(spec: Graph, g: Estimates, f: Estimates) -> tuple[Part, ...]:
    h, goal, best = spec.h, spec.goal, f[spec.goal]
    inside, edge, outside = _sides(f, goal)
    ids = {n: f"f_{n}" if n.isalnum() else f"f{i}" for i, n in enumerate(spec.names, 1)}
    others = tuple(name for name in spec.names if name != goal)
    cells = tuple(
        (n, Number(ids[n], f"f({n})", f[n], mistakes=_halves(g[n], h[n]), at=n)) for n in f
    )
    return (
        Table("f", "What is f at each state?", ("State", "f"), cells, points=2),
        Number(
            "cost",
            "What does A*'s solution cost?",
            best,
            follow=Formula(f"{{{ids[goal]}}}"),
            points=0.5,
        ),
        Ticks(
            "inside",
            "Which states lie strictly inside the goal's contour, so that A* must expand them?",
            inside,
            others,
            mistakes={
                "boundary-included": inside + edge,
                "astar-ignores-h": [name for name in others if g[name] < best],
            },
            follow=Positive({name: f"{{cost}} - {{{ids[name]}}}" for name in others}),
            on_figure=True,
        ),
        Ticks(
            "outside",
            "Which lie strictly outside it, so that A* never expands them?",
            outside,
            others,
            mistakes={
                "boundary-included": outside + edge,
                "astar-ignores-h": [name for name in others if g[name] > best],
            },
            follow=Positive({name: f"{{{ids[name]}}} - {{cost}}" for name in others}),
            on_figure=True,
        ),
    )


def _halves(g: float, h: float) -> dict[str, float]:
    return {"astar-ignores-h": g, "astar-ignores-g": h}


def _trace(graph: Graph, f: Estimates) -> Trace:
    story, best = Storyboard(), f[graph.goal]
    for level in sorted(set(f.values())):
        ring = [name for name in f if f[name] == level]
        sums = show_list(
            f"{name} ({show_number(level - graph.h[name])} + {show_number(graph.h[name])})"
            for name in ring
        )
        fate = (
            "This is below the solution's cost, so A* expands all of it."
            if level < best
            else "The goal is here, so A* stops on this contour."
            if level == best
            else "A* has stopped before it gets here."
        )
        state = {"f": show_number(level), "Within": show_list(n for n in f if f[n] <= level)}
        story.step(f"The contour f = {show_number(level)} holds {sums}. {fate}", state, *ring)
        for name in ring:
            story.marks[name] = "done" if level < best else "chosen" if level == best else "cut"
    inside, _, outside = _sides(f, graph.goal)
    story.texts = {f"{name}.note": f"f={show_number(level)}" for name, level in f.items()}
    story.step(
        "Each state now shows its f. A* expands every state inside the goal's contour, and none "
        "outside it.",
        {"Cost": show_number(best), "Inside": show_list(inside), "Outside": show_list(outside)},
    )
    return story.trace(
        "Contour by contour",
        {"active": "this contour", "done": "inside", "chosen": "the goal's", "cut": "outside"},
    )
