"""Random graphs, boards and gardens that are likely to expose mistakes.

Hypothesis supplies only the seeds. Left to itself, it favours equal costs and few roads.
"""

import math
from itertools import product
from random import Random
from typing import Any

from reference.search.puzzle import Board

from ..public.harness_names import Graph
from .graphs import Edges, consistent, from_start, to_goal

# Every scale is a power of two, so that sums are exact and a right answer never loses to rounding.
EXTREME_SCALES = (1 / 4, 1 / 2**23, 2**70)


def roads(rng: Random, extras: str, most_states: int) -> Edges:
    """Return a tree with `extras`, which are "none", "forward" (no cycles) or "any".

    An extra road costs about as much as the route that it bypasses, since a search that mishandles
    a second route is exposed only when the two are close.
    """
    count = rng.randint(max(3, most_states // 2), most_states)
    edges: Edges = [[] for _ in range(count)]
    distance = [0]
    for state in range(1, count):
        parent, cost = max(0, state - rng.randint(1, 4)), rng.randint(1, 19)
        edges[parent].append([state, cost])
        distance.append(distance[parent] + cost)
    for _ in range(0 if extras == "none" else rng.randint(3, count + 2)):
        if extras == "forward":
            here, there = sorted(rng.sample(range(count), 2))
        else:
            here, there = rng.choices(range(count), k=2)
        cost = distance[there] - distance[here] + rng.randint(-6, 6)
        if extras == "any" or all(child != there for child, _ in edges[here]):
            edges[here].append([there, cost if cost > 0 else rng.randint(0, 5)])
    return [rng.sample(out, len(out)) for out in edges]


def graph(
    rng: Random,
    extras: tuple[str, ...] = ("none", "forward", "forward", "forward"),
    *,
    solvable: bool = True,
    styles: tuple[str, ...] = ("letters",),
    limited: bool = False,
    most_states: int = 9,
) -> Graph:
    """Return a random graph. With `limited`, its limit is near the goal's depth.

    `h` is consistent, for A*. `guess` is for greedy search, and may be 0 away from the goals.
    """
    edges = roads(rng, rng.choice(extras), most_states)
    count = len(edges)
    goals = sorted({count - 1, rng.randrange(count - 3, count) or 1}) if solvable else []
    hoped = [rng.randint(0, 40) if left == math.inf else left for left in to_goal(edges, goals)]
    guesses = rng.sample(range(1, 2 * count), count) if rng.random() < 0.8 else [1, 2, 0] * count
    case = {
        "edges": edges,
        "goals": goals,
        "style": rng.choice(styles),
        "turn": rng.randrange(count),
        "h": consistent(edges, [max(0, left - rng.randint(0, 9)) for left in hoped]),
        "guess": [0 if state in goals else guesses[state] for state in range(count)],
    }
    if limited:
        depths = from_start(edges, in_steps=True)
        depth = min((depths[goal] for goal in goals), default=max(depths))
        case["limit"] = max(0, int(depth) + rng.choice([0, 0, -1, 1, -2, 2]))
    return case


def scaled(original: Graph, scale: float) -> Graph:
    edges = [[[child, cost * scale] for child, cost in out] for out in original["edges"]]
    return original | {"edges": edges, "h": [estimate * scale for estimate in original["h"]]}


def extreme_graph(rng: Random) -> Graph:
    return scaled(graph(rng), rng.choice(EXTREME_SCALES))


def inconsistent_graph(rng: Random) -> Graph:
    """Return a graph whose h is exact at some states and 0 at the rest, so A* must reopen."""
    edges = roads(rng, "forward", 7)
    edges[-1].append([len(edges), rng.randint(10, 60)])
    edges.append([])
    goals = [len(edges) - 1]
    h = [rng.choice([0, left]) if left < math.inf else 0 for left in to_goal(edges, goals)]
    return {"edges": edges, "goals": goals, "style": "letters", "h": h, "inconsistent": True}


def boards(
    rng: Random,
    *,
    sizes: tuple[int, ...] = (9,),
    usual_goal: bool = False,
    blank_astray: bool = False,
) -> tuple[Board, Board]:
    """Return a random board and its goal."""
    size = rng.choice(sizes)
    goal = list(range(size)) if usual_goal else rng.sample(range(size), size)
    board = rng.sample(goal, size)
    if not blank_astray:
        board[board.index(0)], board[goal.index(0)] = board[goal.index(0)], 0
    return tuple(board), tuple(goal)


def open_field(rng: Random) -> dict[str, Any]:
    """Return a garden with no walls. The true cost is lowest there, so overestimates show."""
    width, height = rng.choice([(3, 3), (9, 1), (1, 9), (5, 5), (8, 6), (40, 40)])
    monkey, *bananas = rng.sample(list(product(range(width), range(height))), rng.randint(2, 7))
    return {"states": [(monkey, frozenset(bananas))]}
