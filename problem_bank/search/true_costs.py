"""The true cost from each state, which every question on admissibility asks for first."""

import math
from dataclasses import replace

from ..figures import Storyboard, Trace
from ..notation import show_list, show_number
from ..parts import Number, Table
from ..problem import Grid
from .graph import Estimates, Graph
from .narration import show_path
from .watch import cheapest_routes, path_to, true_costs

EDGES = "S -> A 1; S -> B 4; A -> B 2; B -> G 3"
ADMISSIBLE = "A heuristic is admissible if it never exceeds the true cost to the goal."
COST_MISCONCEPTIONS = {
    "cost-from-start": "That is the cost from the start. A heuristic estimates the cost to go.",
    "counts-steps": "You counted steps. The true cost adds up their costs.",
}


def too_high(h: Estimates, truth: Estimates) -> list[str]:
    return [name for name in truth if h[name] > truth[name]]


def cost_id(graph: Graph, name: str) -> str:
    return f"cost_{name}" if name.isalnum() else f"cost{graph.names.index(name) + 1}"


def cost_table(graph: Graph, truth: Estimates) -> Table:
    unit = replace(graph, roads=tuple(road._replace(cost=1) for road in graph.roads))
    steps, from_start = true_costs(unit), true_costs(graph.reversed())
    rows = tuple(
        (
            name,
            Number(
                cost_id(graph, name),
                f"The true cost from {name}",
                truth[name],
                mistakes={"cost-from-start": from_start[name], "counts-steps": steps[name]},
                at=name,
            ),
        )
        for name in graph.names
        if name != graph.goal
    )
    prompt = "What is the true cost from each state to the goal?"
    prompt += " Write inf where there is no way." * (math.inf in truth.values())
    return Table("costs", prompt, ("State", "True cost"), rows, points=2)


def cost_grid(graph: Graph) -> Grid:
    routes = cheapest_routes(graph.reversed())
    rows = [(n, show_path(path_to(end)[::-1]), show_number(end.cost)) for n, end in routes.items()]
    rows += [(name, "none", "∞") for name in graph.names if name not in routes]
    return Grid(("State", "Cheapest path", "True cost"), tuple(rows))


def cost_story(graph: Graph) -> Storyboard:
    story, known = Storyboard(), []
    for name, node in cheapest_routes(graph.reversed()).items():
        path, cost = path_to(node)[::-1], show_number(node.cost)
        known.append(f"{name} {cost}")
        why = f"The cheapest way from {name} is {show_path(path)}, which costs {cost}."
        why = why if node.parent else f"Work back from the goal, {name}, whose true cost is 0."
        story.step(why, {"True costs": show_list(known)}, name, *graph.edge_ids(path))
        story.marks[name] = "done"
    return story


def checking_trace(story: Storyboard) -> tuple[Trace]:
    legend = "this state and its cheapest path"
    return (story.trace("Checking", {"active": legend, "done": "cost known", "wrong": "fails"}),)
