"""Random graphs that can be drawn without crossings, and heuristics for them."""

from dataclasses import replace

from ..rng import Rng
from .graph import Estimates, Graph, Road
from .watch import true_costs

LETTERS = "ABCDEFHJKL"
COLUMNS = {  # how many states stand in each column between the start and the goal
    5: ((2, 1), (1, 2)),
    6: ((2, 2),),
    7: ((2, 3), (3, 2), (2, 1, 2)),
    8: ((3, 3), (2, 2, 2), (2, 3, 1)),
    9: ((2, 3, 2), (3, 2, 2), (2, 2, 3)),
    10: ((3, 2, 3), (2, 3, 3), (3, 3, 2)),
    11: ((3, 3, 3), (2, 3, 2, 2)),
}


def random_graph(rng: Rng, size: int, *, one_way: bool, most_cost: int = 9) -> Graph:
    """Make a graph of `size` states, each on a path from S to G. One-way graphs have no cycle."""
    letters = iter(rng.shuffled(LETTERS[: size - 2]))
    columns = [
        ["S"],
        *([next(letters) for _ in range(n)] for n in rng.choice(COLUMNS[size])),
        ["G"],
    ]
    pairs = []
    for i, column in enumerate(columns[:-1]):
        pairs += _ladder(rng, column, columns[i + 1])
        for row in range(len(column) - 1):
            if rng.chance(0.55):
                above, below = column[row : row + 2]
                pairs.append((above, below) if rng.chance(0.5) else (below, above))
    places = {
        name: (x * 1.15, (y - (len(column) - 1) / 2) * 0.95)
        for x, column in enumerate(columns)
        for y, name in enumerate(column)
    }
    roads = tuple(Road(a, b, rng.integer(1, most_cost), one_way) for a, b in sorted(pairs))
    return Graph(roads, "S", "G", places=places)


def with_goal_at(graph: Graph, name: str) -> Graph:
    """Return the same graph, in which the goal has changed places with the state `name`."""
    new = {other: other for other in graph.names} | {name: graph.goal, graph.goal: name}
    roads = tuple(road._replace(start=new[road.start], end=new[road.end]) for road in graph.roads)
    return replace(graph, roads=roads, places={new[k]: v for k, v in (graph.places or {}).items()})


def with_goal_anywhere(rng: Rng, graph: Graph) -> Graph:
    """Move the goal to any state two or more steps away, so that it is not always found last."""
    near = {graph.start, *graph.exits[graph.start]}
    return with_goal_at(graph, rng.choice([name for name in graph.names if name not in near]))


def _ladder(rng: Rng, left: list[str], right: list[str]) -> list[tuple[str, str]]:
    """Return edges that do not cross, and that touch every state of both columns."""
    i = j = 0
    pairs = [(left[0], right[0])]
    while (i + 1, j + 1) != (len(left), len(right)):
        moves = [(i + 1, j), (i, j + 1), (i + 1, j + 1)]
        moves = [(a, b) for a, b in moves if a < len(left) and b < len(right)]
        level = [(a, b) for a, b in moves if abs(2 * (a - b) - len(left) + len(right)) <= 2]
        i, j = rng.choice(level or moves)
        pairs.append((left[i], right[j]))
    return pairs


def consistent_estimates(rng: Rng, graph: Graph) -> Estimates:
    """Return the true costs in the same graph with cheaper edges, which is a relaxed problem."""
    cheaper = tuple(
        Road(a, b, rng.integer(max(1, cost // 3), cost), way) for a, b, cost, way in graph.roads
    )
    return true_costs(replace(graph, roads=cheaper))


def admissible_estimates(rng: Rng, truth: Estimates) -> Estimates:
    """Return random estimates that are admissible, and often inconsistent."""
    return {name: rng.integer(min(1, cost), cost) for name, cost in truth.items()}
