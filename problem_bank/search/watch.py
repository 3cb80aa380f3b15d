"""Watching the reference search, through the frontier that it is handed."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from reference.search import Problem, RouteProblem, graph_search, tree_search
from reference.search.algorithms import (
    FifoFrontier,
    Frontier,
    LifoFrontier,
    PriorityFrontier,
    SearchNode,
)
from reference.search.problem import Action, State

from .graph import Estimates, Graph

AnyFrontier = FifoFrontier | LifoFrontier | PriorityFrontier
Path = tuple[str, ...]


@dataclass(slots=True)
class Step:
    """A node leaves the frontier, and what comes of it."""

    node: SearchNode
    added: list[SearchNode] = field(default_factory=list)
    replaced: list[SearchNode] = field(default_factory=list)
    frontier: list[SearchNode] = field(default_factory=list)  # afterwards, next to leave first


@dataclass(frozen=True)
class SearchRun:
    steps: list[Step]
    outcome: str  # solution, failure, cutoff, or unfinished if it was stopped

    @property
    def expansions(self) -> list[Step]:
        """Return every step but the one that takes the goal."""
        return self.steps[:-1] if self.outcome == "solution" else self.steps

    @property
    def visited(self) -> Path:
        return tuple(step.node.state for step in self.steps)

    @property
    def path(self) -> Path:
        return path_to(self.steps[-1].node) if self.outcome == "solution" else ()

    def until_generated(self, goal: str) -> "SearchRun | None":
        """Return the run of a student who stops as soon as `goal` joins the frontier."""
        for number, step in enumerate(self.steps, 1):
            for node in step.added:
                if node.state == goal:
                    return SearchRun([*self.steps[:number], Step(node)], "solution")
        return None


def path_to(node: SearchNode) -> Path:
    return tuple(step.state for step in node.path())


class _Stop(Exception):
    """The search has been watched for long enough."""


class Recorder:
    """A frontier that notes what passes through it, and stops the search after `most` steps.

    With `unique`, a new node hides one that waits with the same state, as graph search will
    ignore it. Two options make it go wrong as students do: `close` refuses every state that has
    been taken once, and at step `swap_at` the first two nodes change places.
    """

    def __init__(
        self,
        inner: AnyFrontier,
        most: float,
        *,
        unique: bool,
        close: bool = False,
        swap_at: int = 0,
    ) -> None:
        self.inner, self.most, self.unique, self.close, self.swap_at = (
            inner,
            most,
            unique,
            close,
            swap_at,
        )
        self.waiting: set[SearchNode] = set()
        self.steps: list[Step] = []

    def add(self, node: SearchNode) -> None:
        if self.close and any(step.node.state == node.state for step in self.steps):
            return
        if self.steps:
            self.steps[-1].added.append(node)
            if self.unique:
                self.steps[-1].replaced += self._drop(node)
        self.waiting.add(node)
        self.inner.add(node)

    def pop(self) -> SearchNode:
        line = self.in_order()
        if len(self.steps) == self.swap_at:
            line[:2] = line[1::-1]
        if self.steps:
            self.steps[-1].frontier = line
        if len(self.steps) >= self.most:
            raise _Stop
        node = line[0]
        self.waiting.remove(node)
        self.steps.append(Step(node))
        if self.close:
            self._drop(node)
        return node

    def __len__(self) -> int:
        return len(self.waiting)

    def _drop(self, node: SearchNode) -> list[SearchNode]:
        twins = [other for other in self.waiting if other.state == node.state]
        self.waiting.difference_update(twins)
        return twins

    def in_order(self) -> list[SearchNode]:
        """Empty the reference's frontier to learn its order, then put it back as it was."""
        inner, line = self.inner, []
        while inner:
            line.append(inner.pop())
        for node in reversed(line) if isinstance(inner, LifoFrontier) else line:
            inner.add(node)
        return [node for node in line if node in self.waiting]


def watch(
    problem: Problem,
    frontier: AnyFrontier,
    search: str,
    *,
    cheapest: bool = False,
    limit: float = math.inf,
    most: float = math.inf,
    close: bool = False,
    swap_at: int = 0,
) -> SearchRun:
    """Run the reference's graph search, tree search, or tree search with a path check."""
    recorder = Recorder(frontier, most, unique=search == "graph", close=close, swap_at=swap_at)
    with suppress(_Stop):
        found = _search(problem, recorder, search, cheapest, limit)
        outcome = "failure" if found is None else "cutoff" if found == "cutoff" else "solution"
        recorder.steps[-1].frontier = recorder.in_order()
        return SearchRun(recorder.steps, outcome)
    return SearchRun(recorder.steps, "unfinished")


def _search(
    problem: Problem, frontier: Frontier, search: str, cheapest: bool, limit: float = math.inf
) -> list[Action] | str | None:
    if search == "graph":
        return graph_search(problem, frontier, keep_cheapest=cheapest)
    return tree_search(problem, frontier, check_path=search == "path", limit=limit)


class _Noting(RouteProblem):
    """Notes each state that is expanded, and stops the search after `most`."""

    def __init__(self, problem: RouteProblem, most: int) -> None:
        super().__init__(problem.roads, problem.initial, problem.goal)
        self.most = most
        self.expanded: list[str] = []

    def actions(self, state: State) -> list[Action]:
        if len(self.expanded) == self.most:
            raise _Stop
        self.expanded.append(state)
        return super().actions(state)


def expansions(
    problem: RouteProblem, frontier: Frontier, search: str, cheapest: bool, most: int
) -> list[str]:
    noting = _Noting(problem, most)
    with suppress(_Stop):
        _search(noting, frontier, search, cheapest)
    return noting.expanded


class Noted(PriorityFrontier):
    """Notes the nodes that leave."""

    def __init__(self, f: Callable[[SearchNode], float]) -> None:
        super().__init__(f)
        self.taken: list[SearchNode] = []

    def pop(self) -> SearchNode:
        self.taken.append(super().pop())
        return self.taken[-1]


def cheapest_routes(graph: Graph) -> dict[str, SearchNode]:
    """Find the cheapest route to each state, by uniform-cost search with no goal."""
    arrivals = Noted(lambda node: node.cost)
    graph_search(RouteProblem(graph.exits, graph.start, None), arrivals, keep_cheapest=True)
    best: dict[str, SearchNode] = {}
    for node in arrivals.taken:
        best.setdefault(node.state, node)
    return best


def true_costs(graph: Graph) -> Estimates:
    """Return the cheapest cost from each state to the goal, infinite where there is no way."""
    routes = cheapest_routes(graph.reversed())
    return {name: routes[name].cost if name in routes else math.inf for name in graph.names}


class _Endless(Problem):
    """A problem with its goal taken away, so that a search reaches all that it can."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.initial = problem, problem.initial

    def actions(self, state: State) -> list[Action]:
        return self.problem.actions(state)

    def result(self, state: State, action: Action) -> State:
        return self.problem.result(state, action)

    def is_goal(self, state: State) -> bool:
        return False


class _Census(FifoFrontier):
    """Keeps every node down to a depth, and drops the rest."""

    def __init__(self, deepest: float) -> None:
        super().__init__()
        self.deepest = deepest
        self.kept: list[SearchNode] = []

    def add(self, node: SearchNode) -> None:
        if node.depth <= self.deepest:
            self.kept.append(node)
            super().add(node)


def reachable(problem: Problem, deepest: float = math.inf) -> list[SearchNode]:
    """Return a node for each state that breadth-first search can reach, the nearest first."""
    census = _Census(deepest)
    graph_search(_Endless(problem), census)
    return census.kept
