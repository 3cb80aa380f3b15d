"""Uninformed and informed search.

A search returns a list of actions: `[]` if it starts at a goal, `None` if there is no solution.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Literal, Protocol

from .problem import Action, Heuristic, Problem, State


class SearchNode:
    """A state, and the path by which the search came to it."""

    def __init__(
        self,
        state: State,
        parent: "SearchNode | None" = None,
        action: Action = None,
        cost: float = 0,
    ) -> None:
        self.state = state
        self.parent = parent
        self.action = action
        self.cost = cost
        self.depth: int = parent.depth + 1 if parent else 0

    def path(self) -> list["SearchNode"]:
        """Return the nodes from the root to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def solution(self) -> list[Action]:
        """Return the actions that lead from the root to this node."""
        return [node.action for node in self.path()[1:]]

    def passes_through(self, state: State) -> bool:
        """Return whether `state` is on the path to this node."""
        node: SearchNode | None = self
        while node and node.state != state:
            node = node.parent
        return node is not None


class Frontier(Protocol):
    """The nodes that wait to be expanded. Searches differ in which one leaves next."""

    def add(self, node: SearchNode) -> None: ...
    def pop(self) -> SearchNode: ...
    def __len__(self) -> int: ...


class FifoFrontier:
    """A queue: the oldest node leaves first."""

    def __init__(self) -> None:
        self.nodes: deque[SearchNode] = deque()

    def add(self, node: SearchNode) -> None:
        self.nodes.append(node)

    def pop(self) -> SearchNode:
        return self.nodes.popleft()

    def __len__(self) -> int:
        return len(self.nodes)


class LifoFrontier(FifoFrontier):
    """A stack: the newest node leaves first."""

    def pop(self) -> SearchNode:
        return self.nodes.pop()


class PriorityFrontier:
    """A priority queue: the node with the lowest `f` leaves first, and the oldest wins a tie."""

    def __init__(self, f: Callable[[SearchNode], float]) -> None:
        self.f = f
        self.heap: list[tuple[float, int, SearchNode]] = []
        self.arrivals = count()  # breaks ties, so that the heap never compares two nodes

    def add(self, node: SearchNode) -> None:
        heappush(self.heap, (self.f(node), next(self.arrivals), node))

    def pop(self) -> SearchNode:
        _, _, node = heappop(self.heap)
        return node

    def __len__(self) -> int:
        return len(self.heap)


def expand(problem: Problem, node: SearchNode) -> Iterator[SearchNode]:
    """Yield a child of `node` for each action that can be taken in its state."""
    for action in problem.actions(node.state):
        state = problem.result(node.state, action)
        cost = node.cost + problem.action_cost(node.state, action, state)
        yield SearchNode(state, node, action, cost)


def tree_search(
    problem: Problem, frontier: Frontier, *, check_path: bool = False, limit: float = math.inf
) -> list[Action] | Literal["cutoff"] | None:
    """Search with no memory of the states seen, so a cycle can keep it going for ever.

    `check_path` refuses a state that is already on its own path. Nodes at depth `limit` are not
    expanded, and if there was such a node, failure is reported as `"cutoff"`.
    """
    failure: Literal["cutoff"] | None = None
    frontier.add(SearchNode(problem.initial))
    while frontier:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return node.solution()
        if node.depth >= limit:
            failure = "cutoff"
            continue
        for child in expand(problem, node):
            if not (check_path and node.passes_through(child.state)):
                frontier.add(child)
    return failure


def graph_search(
    problem: Problem, frontier: Frontier, *, keep_cheapest: bool = False
) -> list[Action] | None:
    """Search, and remember one route to each state: the first found, or the cheapest so far.

    A cheaper route reopens a state even after its expansion, which is what keeps A* optimal
    under a heuristic that is admissible but not consistent.
    """
    root = SearchNode(problem.initial)
    reached = {root.state: root}
    frontier.add(root)
    while frontier:
        node = frontier.pop()
        if reached[node.state] is not node:
            continue  # a cheaper route was found while this one waited
        if problem.is_goal(node.state):
            return node.solution()
        for child in expand(problem, node):
            known = reached.get(child.state)
            if known is None or (keep_cheapest and child.cost < known.cost):
                reached[child.state] = child
                frontier.add(child)
    return None


def breadth_first_search(problem: Problem) -> list[Action] | None:
    """Return a solution with the fewest actions, or None if there is no solution.

    Expand the shallowest states first, and do not expand a state over and over.
    """
    return graph_search(problem, FifoFrontier())


def depth_first_search(problem: Problem) -> list[Action] | None:
    """Return any solution, or None if there is no solution.

    Expand the deepest state first, children in any order, and do not go round cycles.
    """
    return graph_search(problem, LifoFrontier())


def depth_limited_search(problem: Problem, limit: int) -> list[Action] | Literal["cutoff"] | None:
    """Search depth first for a solution of at most `limit` actions, and return it.

    Failing that, return "cutoff" if a longer solution exists, and None if no path at all is
    `limit` actions long. In any other case either will do.
    """
    return tree_search(problem, LifoFrontier(), check_path=True, limit=limit)


def iterative_deepening_search(problem: Problem) -> list[Action] | None:
    """Return a solution with the fewest actions, or None if there is no solution.

    Search in depth-first passes, each starting afresh and going one action deeper than the last.
    """
    limit = 0
    while (outcome := depth_limited_search(problem, limit)) == "cutoff":
        limit += 1
    return outcome


def uniform_cost_search(problem: Problem) -> list[Action] | None:
    """Return a cheapest solution, or None if there is no solution.

    Expand the state with the lowest path cost first.
    """
    return graph_search(problem, PriorityFrontier(lambda node: node.cost), keep_cheapest=True)


def greedy_search(problem: Problem, h: Heuristic) -> list[Action] | None:
    """Return a solution, or None if there is no solution.

    Of all the states that wait, expand the one with the lowest `h(state)` first.
    """
    return graph_search(problem, PriorityFrontier(lambda node: h(node.state)))


def astar_search(problem: Problem, h: Heuristic) -> list[Action] | None:
    """Return a cheapest solution, or None if there is no solution.

    Expand the state with the lowest path cost plus `h(state)` first. `h` never overestimates,
    but it need not be consistent.
    """
    frontier = PriorityFrontier(lambda node: node.cost + h(node.state))
    return graph_search(problem, frontier, keep_cheapest=True)
