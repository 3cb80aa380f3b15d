"""Writing graphs down, and measuring them by means that share nothing with the reference."""

import math
import re
from collections import deque
from collections.abc import Callable
from typing import Any

from reference.search import Problem

from ..public.harness_names import Graph

Edges = list[list[list[Any]]]

_ROAD = re.compile(r"(\w+)>(\w+)(?: ([\d.]+))?")


def graph(roads: str, h: dict[str, float] | None = None, goals: str = "G H", **more: Any) -> Graph:
    """Read a graph such as `"S>A 2, A>G"`. Roads are one-way, and cost 1 by default."""
    parsed = _ROAD.findall(roads)
    names = list(dict.fromkeys(["S", *(name for road in parsed for name in road[:2])]))
    edges: Edges = [[] for _ in names]
    for here, there, cost in parsed:
        length = float(cost) if "." in cost else int(cost or 1)
        edges[names.index(here)].append([names.index(there), length])
    estimates = [(h or {}).get(name, 0) for name in names]
    goal_states = [state for state, name in enumerate(names) if name in goals.split()]
    return {"edges": edges, "goals": goal_states, "style": "letters", "h": estimates, **more}


def mirrored(original: Graph) -> Graph:
    """Reverse every state's actions, for searches that take the last action first."""
    return original | {"edges": [out[::-1] for out in original["edges"]]}


def written_out(problem: Problem, h: Callable[[Any], float], name: Callable[[Any], Any]) -> Graph:
    """Return the graph of every state that can be reached in one of the given problems."""
    states, numbers, edges = [problem.initial], {problem.initial: 0}, []
    for state in states:
        out = []
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child not in numbers:
                numbers[child] = len(states)
                states.append(child)
            out.append([numbers[child], problem.action_cost(state, action, child)])
        edges.append(out)
    return {
        "edges": edges,
        "goals": [numbers[state] for state in states if problem.is_goal(state)],
        "style": "letters",
        "names": list(map(name, states)),
        "h": list(map(h, states)),
    }


def relaxed(edges: Edges, values: list[float]) -> list[float]:
    """Lower `values` until none exceeds a predecessor's value plus the edge between them."""
    values = list(values)
    changed = deque(state for state, value in enumerate(values) if value < math.inf)
    while changed:
        state = changed.popleft()
        for child, cost in edges[state]:
            if values[state] + cost < values[child]:
                values[child] = values[state] + cost
                changed.append(child)
    return values


def from_start(edges: Edges, *, in_steps: bool = False) -> list[float]:
    lengths = [[[child, 1] for child, _ in out] for out in edges] if in_steps else edges
    return relaxed(lengths, [0, *[math.inf] * (len(edges) - 1)])


def to_goal(edges: Edges, goals: list[int]) -> list[float]:
    return consistent(edges, [0 if state in goals else math.inf for state in range(len(edges))])


def consistent(edges: Edges, h: list[float]) -> list[float]:
    """Return the greatest consistent heuristic that is nowhere above `h`."""
    backwards: Edges = [[] for _ in edges]
    for state, out in enumerate(edges):
        for child, cost in out:
            backwards[child].append([state, cost])
    return relaxed(backwards, h)


def walks_by_length(edges: Edges, longest: int) -> list[int]:
    """Count the paths from the start that have 0, 1, ... `longest` actions. Cycles count."""
    counts, ends = [], {0: 1}
    for _ in range(longest + 1):
        counts.append(sum(ends.values()))
        further: dict[int, int] = {}
        for state, ways in ends.items():
            for child, _cost in edges[state]:
                further[child] = further.get(child, 0) + ways
        ends = further
    return counts


def path_ends(edges: Edges, at_most: int) -> list[tuple[int, float]]:
    """Find the state and cost of each node that a path-checking tree search could generate."""
    ends: list[tuple[int, float]] = []
    unfinished: list[tuple[int, float, frozenset[int]]] = [(0, 0, frozenset())]
    while unfinished and len(ends) <= at_most:
        state, total, before = unfinished.pop()
        ends.append((state, total))
        if state not in before:
            unfinished += [(child, total + cost, before | {state}) for child, cost in edges[state]]
    return ends
