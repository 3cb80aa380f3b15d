"""A watched search, in words and as frames."""

from collections.abc import Iterable

from reference.search.algorithms import SearchNode

from ..figures import Frame, Trace
from ..figures.shapes import Mark
from ..notation import show_list, show_number
from .graph import Graph
from .strategies import Strategy
from .watch import SearchRun, Step, path_to

LEGEND: dict[Mark, str] = {
    "active": "just taken, and its path",
    "waiting": "on the frontier",
    "done": "expanded",
    "chosen": "the solution",
}


def conventions(strategy: Strategy, search: str) -> str:
    """Return every rule that a frontier trace depends on."""
    if strategy.lifo:
        order = (
            "The newest node leaves the frontier first. Successors are added in reverse "
            "alphabetical order, so that they leave in alphabetical order."
        )
    else:
        meaning = {"g": "path cost g", "h": "estimate h", "f": "f = g + h"}.get(strategy.symbol)
        first = f"node with the lowest {meaning}" if meaning else "oldest node"
        ties = "; of equals, the one added earliest" if meaning else ""
        order = (
            f"The {first} leaves the frontier first{ties}. "
            "Successors are added in alphabetical order."
        )
    repeats = {
        "tree": "Every successor is added, so a state can be on the frontier more than once.",
        "path": "A successor is refused only if it is already on its own path, so a state can be "
        "on the frontier more than once.",
        "graph": "A state that has ever been on the frontier is not added again"
        + (
            ", unless the new route is strictly cheaper. Then it is added as a new node, even if "
            "it has been expanded, and any old entry is removed."
            if strategy.cheapest
            else "."
        ),
    }[search]
    return f"{order} {repeats} The goal test is made when a node leaves the frontier."


def show_path(path: Iterable[str]) -> str:
    return " → ".join(path)


def show_nodes(strategy: Strategy, graph: Graph, nodes: Iterable[SearchNode]) -> str:
    rank = strategy.ranking(graph)
    return show_list(
        f"{node.state} ({show_number(rank(node))})" if rank else node.state for node in nodes
    )


def ending(graph: Graph, run: SearchRun) -> str:
    if run.outcome == "solution":
        return (
            f"{graph.goal} leaves the frontier and passes the goal test. The path is "
            f"{show_path(run.path)}, which costs {show_number(graph.cost(run.path))}."
        )
    if run.outcome == "failure":
        return "The frontier is empty, so there is no solution."
    return "The same states now come round for ever, so the search never returns a path."


def frontier_trace(strategy: Strategy, graph: Graph, run: SearchRun) -> Trace:
    heading = f"Frontier, with {strategy.symbol}" if strategy.symbol else "Frontier"
    state = {heading: show_nodes(strategy, graph, [run.steps[0].node]), "Expanded": "none"}
    frames = [Frame("The frontier holds only the start.", state, {graph.start: "waiting"})]
    marks: dict[str, Mark] = {}
    for number, step in enumerate(run.expansions, 1):
        state = {
            heading: show_nodes(strategy, graph, step.frontier),
            "Expanded": show_list(run.visited[:number]),
        }
        marks = dict.fromkeys(run.visited[:number], "done")
        for node in step.frontier:
            marks[node.state] = "waiting"
        taken = marked([step.node.state, *graph.edge_ids(path_to(step.node))], "active")
        frames.append(Frame(_why(strategy, graph, step), state, marks | taken))
    if run.path:
        state = state | {heading: show_nodes(strategy, graph, run.steps[-1].frontier)}
        state |= {"Path": show_path(run.path), "Cost": show_number(graph.cost(run.path))}
    else:
        state = state | {"Path": "none"}
    solution = marked([*run.path, *graph.edge_ids(run.path)], "chosen")
    frames.append(Frame(ending(graph, run), state, marks | solution))
    return Trace("The search", tuple(frames), LEGEND)


def marked(shapes: Iterable[str], mark: Mark) -> dict[str, Mark]:
    return dict.fromkeys(shapes, mark)


def _why(strategy: Strategy, graph: Graph, step: Step) -> str:
    node = step.node
    reason = "is the newest" if strategy.lifo else "has waited longest"
    if rank := strategy.ranking(graph):
        value = show_number(rank(node))
        if strategy.symbol == "f":
            value = f"{show_number(node.cost)} + {show_number(graph.h[node.state])} = {value}"
        reason = f"has the lowest {strategy.symbol}, {value}"
    said = [f"Take {node.state}, which {reason}. It is not the goal."]
    if step.added:
        said.append(f"Add {show_nodes(strategy, graph, step.added)}.")
    if step.replaced:
        said.append(f"The cheaper route replaces {show_nodes(strategy, graph, step.replaced)}.")
    added = [child.state for child in step.added]
    if refused := [name for name in graph.exits[node.state] if name not in added]:
        cause = "reached before at no greater cost" if strategy.cheapest else "reached before"
        cause = "already on this path" if graph.search == "path" else cause
        said.append(f"Leave out {show_list(refused)}: {cause}.")
    if not graph.exits[node.state]:
        said.append("It has no successors.")
    return " ".join(said)
