"""Fits a graph to one search: its arguments, its budget, and the facts that its checks need."""

import math
import operator
from typing import Any

from ..public.evidence import BEST_FIRST
from ..public.harness_names import Graph
from ..public.paths import LARGE
from .graphs import consistent, from_start, path_ends, to_goal, walks_by_length

MOST_NODES = 2000  # a small case is left out if the slowest valid search could generate more
MARGIN = 8  # calls to `actions` allowed for each of those nodes


def prepare(search: str, raw: Graph) -> Graph | None:
    case = {name: value for name, value in raw.items() if name not in ("h", "guess", "limit")}
    edges = case["edges"]
    # Passes are costly to record, and tell nothing more on a large case.
    case["passes"] = search == "iterative_deepening_search" and len(edges) <= LARGE
    if search == "depth_limited_search":
        case["limit"] = raw.get("limit", len(edges) + 1)
    elif search == "greedy_search":
        case["h"] = raw.get("guess", raw["h"])
    elif search == "astar_search":
        case["h"] = raw["h"]
        if not _keeps_its_promise(case):
            return None
    nodes = _slowest_valid_search(search, case)
    if nodes > (MOST_NODES if len(edges) <= LARGE else 20 * MOST_NODES):
        return None
    return case | {"budget": MARGIN * nodes + 50}


def _keeps_its_promise(case: Graph) -> bool:
    h, edges = case["h"], case["edges"]
    admissible = all(map(operator.le, h, to_goal(edges, case["goals"])))
    return admissible and (case.get("inconsistent") or consistent(edges, h) == h)


def _slowest_valid_search(search: str, case: Graph) -> int:
    """Return how many nodes the slowest valid search generates."""
    edges = case["edges"]
    if search == "depth_limited_search":
        return sum(walks_by_length(edges, case["limit"] + 1))
    if search == "iterative_deepening_search":
        steps = _best(from_start(edges, in_steps=True), case)
        walks = walks_by_length(edges, (len(edges) if steps is None else steps) + 1)
        return sum(count * (len(walks) - length) for length, count in enumerate(walks))
    if (
        len(edges) > LARGE and search == "breadth_first_search"
    ):  # it alone may not go by every route
        return 3 * (len(edges) + sum(map(len, edges)))
    return len(path_ends(edges, 20 * MOST_NODES if len(edges) > LARGE else MOST_NODES))


def key(search: str, case: Graph) -> dict[str, Any]:
    edges = case["edges"]
    steps, costs = from_start(edges, in_steps=True), from_start(edges)
    fewest, limit = _best(steps, case), case.get("limit")
    ranks = [_rank(search, case, state, cost) for state, cost in enumerate(costs)]
    children = [child for out in edges for child, _ in out]
    return {
        "fewest": fewest,
        "cheapest": _best(costs, case),
        "rank": ranks if search in BEST_FIRST else steps,
        # The ranks by which simpler searches would go.
        "simpler_ranks": [costs, case["h"]] if search == "astar_search" else [steps],
        "within_reach": fewest is not None and (limit is None or fewest <= limit),
        # The most actions in any path, counting no further than the limit.
        "longest": sum(map(bool, walks_by_length(edges, limit or 0))) - 1,
        "is_tree": len({0, *children}) == len(children) + 1,
        "may_tie": search in BEST_FIRST and _may_tie(search, case),
    }


def _best(distances: list[float], case: Graph) -> Any:
    best = min((distances[goal] for goal in case["goals"]), default=math.inf)
    return None if best == math.inf else best


def _rank(search: str, case: Graph, state: int, cost: float) -> float:
    estimate: float = case["h"][state] if "h" in case else 0
    return estimate if search == "greedy_search" else cost + estimate


def _may_tie(search: str, case: Graph) -> bool:
    if len(case["edges"]) > LARGE:
        return True
    ranks = [_rank(search, case, *end) for end in path_ends(case["edges"], MOST_NODES)[1:]]
    return len(set(ranks)) < len(ranks)
