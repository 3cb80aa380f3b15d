"""Slightly smaller versions of a failing case."""

from collections.abc import Iterator
from math import isqrt
from typing import Any

from ..public.harness_names import Graph
from ..public.paths import LARGE


def graph_size(graph: Graph) -> int:
    """Return a measure of how hard a graph is to read. Feedback shows the easiest that fails."""
    edges = graph["edges"]
    numbers = [cost for out in edges for _, cost in out] + graph.get("h", [])
    clutter = sum(20 if number % 1 or number > 99 else number for number in numbers)
    unusual = (graph["style"] != "letters") + len(graph["goals"])
    twin_roads = any(len(dict(out)) < len(out) for out in edges)
    extreme = any(number % 1 or number > 9999 for number in numbers)
    bulk = 1000 * len(edges) + 400 * sum(map(len, edges)) + 10_000 * (twin_roads + extreme)
    return int(bulk + 100 * unusual + min(clutter + graph.get("limit", 0), 99))


def smaller_graphs(graph: Graph) -> Iterator[Graph]:
    edges = graph["edges"]
    if len(edges) > LARGE:
        return
    for state in reversed(range(1, len(edges))):
        yield _without(graph, state)
        if len(edges[state]) == 1:
            yield _without(graph, state, bypass=True)
    for state, out in enumerate(edges):
        for place in range(len(out)):
            yield _with_edges(graph, state, out[:place] + out[place + 1 :])
    yield graph | {"style": "letters"}
    yield graph | {"edges": [[[child, 1] for child, _ in out] for out in edges]}
    if "h" in graph:
        yield graph | {"h": [0] * len(edges)}
    if graph.get("limit"):
        yield graph | {"limit": graph["limit"] - 1}


def _with_edges(graph: Graph, state: int, out: list[Any]) -> Graph:
    return graph | {"edges": [*graph["edges"][:state], out, *graph["edges"][state + 1 :]]}


def _without(graph: Graph, gone: int, *, bypass: bool = False) -> Graph:
    """Remove a state. With `bypass`, the roads into it are joined to its one road out."""
    edges = graph["edges"]
    if bypass:
        ((onward, extra),) = edges[gone]
        edges = [[[onward, c + extra] if s == gone else [s, c] for s, c in out] for out in edges]
    edges = [[[s - (s > gone), cost] for s, cost in out if s != gone] for out in edges]
    kept = graph | {"edges": edges, "goals": [g - (g > gone) for g in graph["goals"] if g != gone]}
    for name in ("edges", "h", "names"):
        if name in kept:
            kept[name] = kept[name][:gone] + kept[name][gone + 1 :]
    return kept


def board_size(case: tuple[Any, Any]) -> int:
    board, goal = case
    astray = sum(tile != wanted for tile, wanted in zip(board, goal, strict=True))
    return 100 * abs(isqrt(len(board)) - 3) + astray


def smaller_boards(case: tuple[Any, Any]) -> Iterator[tuple[Any, Any]]:
    """Yield boards that each have one more tile in its goal position."""
    board, goal = case
    for place, wanted in enumerate(goal):
        swap = {wanted: board[place], board[place]: wanted}
        yield tuple(swap.get(tile, tile) for tile in board), goal
