"""The five ways of ordering a frontier, and the ways that students get each wrong."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from reference.search.algorithms import FifoFrontier, LifoFrontier, PriorityFrontier, SearchNode

from ..mistakes import explained
from ..mistakes.search import (
    Priority,
    by_f,
    by_g,
    by_g_and_summed_h,
    by_h,
    by_last_edge,
    by_summed_h,
    no_estimate,
)
from .graph import Graph
from .watch import AnyFrontier, SearchRun, expansions, watch


@dataclass(frozen=True)
class Strategy:
    """A strategy holds the arguments that make the reference run one kind of search."""

    priority: Priority | None = None
    symbol: str = ""  # of the priority
    informed: bool = False
    lifo: bool = False
    cheapest: bool = False  # whether graph search takes a cheaper route to a known state
    backwards: bool = False  # whether successors are added in reverse alphabetical order
    close: bool = False  # whether a state that has been expanded is always refused
    search: str = ""  # in place of the graph's own

    def run(self, graph: Graph, most: int, swap_at: int = 0) -> SearchRun:
        return watch(
            graph.problem(backwards=self.backwards),
            self._frontier(graph),
            self.search or graph.search,
            cheapest=self.cheapest,
            most=most,
            close=self.close,
            swap_at=swap_at,
        )

    def expanded(self, graph: Graph, most: int) -> list[str]:
        """Return the states that `run` would expand, found without noting the frontiers."""
        problem = graph.problem(backwards=self.backwards)
        return expansions(problem, self._frontier(graph), graph.search, self.cheapest, most)

    def ranking(self, graph: Graph) -> Callable[[SearchNode], float] | None:
        """Return the function that gives a node's priority in this graph, if there is one."""
        h = graph.h.__getitem__ if self.informed else no_estimate
        return partial(self.priority, h) if self.priority else None

    def _frontier(self, graph: Graph) -> AnyFrontier:
        if rank := self.ranking(graph):
            return PriorityFrontier(rank)
        return LifoFrontier() if self.lifo else FifoFrontier()


BFS = Strategy()
DFS = Strategy(lifo=True, backwards=True)
UCS = Strategy(by_g, "g", cheapest=True)
GREEDY = Strategy(by_h, "h", informed=True)
ASTAR = Strategy(by_f, "f", informed=True, cheapest=True)

FAULTS = {
    BFS: {"bfs-lifo": DFS, "successors-reversed": replace(BFS, backwards=True)},
    DFS: {"dfs-fifo": BFS, "successors-reversed": replace(DFS, backwards=False)},
    UCS: {
        "ucs-first-route-kept": replace(UCS, cheapest=False),
        "ucs-edge-cost-only": replace(UCS, priority=by_last_edge),
        "ucs-counts-steps": BFS,
    },
    GREEDY: {
        "greedy-adds-g": replace(GREEDY, priority=by_f),
        "greedy-sums-h": replace(GREEDY, priority=by_summed_h),
    },
    ASTAR: {
        "astar-ignores-g": GREEDY,
        "astar-ignores-h": UCS,
        "ucs-first-route-kept": replace(ASTAR, cheapest=False),
        "astar-h-accumulates": replace(ASTAR, priority=by_g_and_summed_h),
        "astar-no-reopen": replace(ASTAR, close=True),
    },
}

MISCONCEPTIONS = {
    **explained("bfs-lifo", "dfs-fifo"),
    "successors-reversed": "You tried successors in reverse alphabetical order.",
    **explained(
        "ucs-first-route-kept",
        "ucs-edge-cost-only",
        "ucs-counts-steps",
        "ucs-goal-at-generation",
        "greedy-adds-g",
        "greedy-sums-h",
        "astar-ignores-g",
        "astar-ignores-h",
        "astar-h-accumulates",
        "astar-no-reopen",
    ),
    "no-repeat-check": "You added states that this search refuses as repeats.",
    "tree-as-graph": "You refused states that had been reached before. This search keeps no list.",
}


def faulty_variants(strategy: Strategy, graph: Graph) -> dict[str, Strategy]:
    variants = dict(FAULTS[strategy])
    if graph.search != "tree":
        variants["no-repeat-check"] = replace(strategy, search="tree")
    if graph.search != "graph":
        variants["tree-as-graph"] = replace(strategy, search="graph")
    return variants
