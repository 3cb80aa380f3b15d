"""Random graphs, boards and gardens, slanted towards what tells right from wrong."""

import math
from typing import Any

from hypothesis import strategies as st

from ..public.harness_names import Graph
from .graphs import Edges, consistent, from_start, to_goal

# Every scale is a power of two, so that sums are exact and a right answer never loses to rounding.
EXTREME_SCALES = (1 / 4, 1 / 2**23, 2**70)


def scaled(graph: Graph, scale: float) -> Graph:
    edges = [[[child, cost * scale] for child, cost in out] for out in graph["edges"]]
    return graph | {"edges": edges, "h": [estimate * scale for estimate in graph["h"]]}


@st.composite
def roads(draw: st.DrawFn, extras: str, most_states: int) -> Edges:
    """A tree with `extras`: "none", "forward" (no cycles) or "any".

    An extra road costs about as much as the route that it bypasses, since a search that mishandles
    a second route is exposed only when the two are close.
    """
    count = draw(st.integers(3, most_states))
    edges: Edges = [[] for _ in range(count)]
    distance = [0]
    for state in range(1, count):
        parent, cost = max(0, state - draw(st.integers(1, 4))), draw(st.integers(1, 19))
        edges[parent].append([state, cost])
        distance.append(distance[parent] + cost)
    states = st.integers(0, count - 1)
    for _ in range(0 if extras == "none" else draw(st.integers(1, count))):
        here, there = draw(states), draw(states)
        if extras == "forward":
            here, there = sorted([here, there])
        if extras == "any" or here != there:
            cost = distance[there] - distance[here] + draw(st.integers(-6, 6))
            edges[here].append([there, cost if cost > 0 else draw(st.integers(0, 5))])
    return [draw(st.permutations(out)) for out in edges]


@st.composite
def graphs(
    draw: st.DrawFn,
    extras: tuple[str, ...] = ("none", "forward", "forward"),
    *,
    goals: str = "some",
    styles: tuple[str, ...] = ("letters",),
    limited: bool = False,
    most_states: int = 9,
) -> Graph:
    """`goals` is "some", "none" or "start". With `limited`, the limit is near the goal's depth."""
    edges = draw(roads(draw(st.sampled_from(extras)), most_states))
    count = len(edges)
    late = st.integers(count // 2, count - 1)
    chosen = {"some": sorted({draw(late), draw(st.just(count - 1) | late)}), "start": [0]}
    goal_states = chosen.get(goals, [])
    remaining = to_goal(edges, goal_states)
    hoped = [draw(st.integers(0, 40)) if r == math.inf else r for r in remaining]
    h = consistent(edges, [max(0, r - draw(st.integers(0, 9))) for r in hoped])
    guesses = draw(st.permutations(range(1, 2 * count)) | st.just([1, 2, 0] * count))
    case = {
        "edges": edges,
        "goals": goal_states,
        "style": draw(st.sampled_from(styles)),
        "turn": draw(st.integers(0, count - 1)),
        "h": h,
        "guess": [0 if s in goal_states else guesses[s] for s in range(count)],
    }
    if limited:
        depths = from_start(edges, in_steps=True)
        depth = min((depths[goal] for goal in goal_states), default=max(depths))
        case["limit"] = max(0, int(depth) + draw(st.sampled_from([0, 0, -1, 1, -2, 2])))
    return case


@st.composite
def inconsistent_graphs(draw: st.DrawFn) -> Graph:
    """h is exact at some states and 0 at the rest, so a cheap route can be found late."""
    edges = draw(roads("forward", 7))
    edges[-1].append([len(edges), draw(st.integers(10, 60))])
    edges.append([])
    goals = [len(edges) - 1]
    h = [r if r < math.inf and draw(st.booleans()) else 0 for r in to_goal(edges, goals)]
    return {"edges": edges, "goals": goals, "style": "letters", "h": h, "inconsistent": True}


@st.composite
def boards(draw: st.DrawFn, *, standard: bool, blank_at_home: bool) -> tuple[Any, Any]:
    """A board and its goal: the 8-puzzle's usual one if `standard`."""
    tiles = range(9 if standard else draw(st.sampled_from([4, 9, 9, 16, 25])))
    goal = list(tiles) if standard else draw(st.permutations(tiles))
    board = draw(st.permutations(goal))
    if blank_at_home:
        board[board.index(0)], board[goal.index(0)] = board[goal.index(0)], 0
    return tuple(board), tuple(goal)


@st.composite
def open_fields(draw: st.DrawFn) -> dict[str, Any]:
    """With no walls the truth is at its lowest, so any overestimate shows here."""
    width, height = draw(st.sampled_from([(3, 3), (9, 1), (1, 9), (5, 5), (8, 6), (40, 40)]))
    cells = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    count = draw(st.integers(2, 7))
    monkey, *bananas = draw(st.lists(cells, min_size=count, max_size=count, unique=True))
    return {"states": [(monkey, frozenset(bananas))]}
