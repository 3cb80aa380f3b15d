"""The priorities by which a frontier can be ordered. The node with the lowest leaves first.

Most mistakes in a best-first search are a wrong choice among these.
"""

from collections.abc import Callable
from functools import lru_cache

from reference.search.algorithms import SearchNode
from reference.search.problem import Heuristic, State

Priority = Callable[[Heuristic, SearchNode], float]


def no_estimate(state: State) -> float:
    """Return 0. This is the heuristic of an uninformed search."""
    return 0


def by_g(h: Heuristic, node: SearchNode) -> float:
    return node.cost


def by_h(h: Heuristic, node: SearchNode) -> float:
    return h(node.state)


def by_f(h: Heuristic, node: SearchNode) -> float:
    return node.cost + h(node.state)


def by_last_edge(h: Heuristic, node: SearchNode) -> float:
    """Return f, with the cost of the last edge in place of g."""
    return node.cost - (node.parent or node).cost + h(node.state)


@lru_cache(2048)  # a parent is ranked before its children, so no long path is added up again
def by_summed_h(h: Heuristic, node: SearchNode) -> float:
    return (by_summed_h(h, node.parent) if node.parent else 0) + h(node.state)


def by_g_and_summed_h(h: Heuristic, node: SearchNode) -> float:
    return node.cost + by_summed_h(h, node)
