"""The few large and deep cases. Each search gets those on which all its valid forms are quick."""

from hypothesis import strategies as st

from autograder.authoring import Named
from reference.search import GridProblem, SlidingPuzzle, manhattan_distance

from ..public.harness_names import Graph
from .graphs import Edges, written_out


def _with_last_as_goal(edges: Edges, **more: object) -> Graph:
    goal = len(edges) - 1
    # Estimates that rise with depth make greedy search, too, meet every route.
    guess = [*range(1, goal + 1), 0]
    plain = {"edges": edges, "goals": [goal], "style": "letters", "h": [0] * len(edges)}
    return plain | {"guess": guess} | more


def corridors(*lengths: int) -> Named:
    """Return corridors that all leave the start. Only the last and longest leads to a goal."""
    edges: Edges = [[]]
    for length in lengths:
        edges[0].append([len(edges), 1])
        edges += [*([[len(edges) + step, 1]] for step in range(1, length)), []]
    name = f"a corridor of {lengths[-1]} steps" + " among blind ones" * (len(lengths) > 1)
    return Named(name, _with_last_as_goal(edges, limit=lengths[-1] + 5))


def diamonds(count: int) -> Named:
    """Return a graph with few states, but two to the power `count` equally good routes."""
    edges: Edges = []
    for top in range(0, 3 * count, 3):
        edges += [[[top + 1, 1], [top + 2, 1]], [[top + 3, 1]], [[top + 3, 1]]]
    return Named(f"{count} diamonds in a chain", _with_last_as_goal([*edges, []]))


def fan(doors: int, right: int) -> Named:
    """Return a graph whose start has many branches, of which only one leads to a goal."""
    edges: Edges = [[[door, 1 + door * 7 % 23] for door in range(1, doors + 1)]]
    edges += [[[doors + 1 + (door == right), 1]] for door in range(doors)]
    return Named(f"a hall of {doors} doors", _with_last_as_goal([*edges, [], []], limit=5))


def field(side: int) -> Named:
    cells = frozenset((x, y) for x in range(side) for y in range(side))
    problem = GridProblem(cells, (0, 0), (side - 1, side - 1))
    case = written_out(problem, problem.distance_without_walls, lambda cell: "{},{}".format(*cell))
    return Named(f"a {side} by {side} grid", case)


def small_puzzle() -> Named:
    problem = SlidingPuzzle((3, 2, 1, 0))
    case = written_out(
        problem,
        lambda board: manhattan_distance(board, problem.goal),
        lambda b: "".join(map(str, b)),
    )
    return Named("the 3-puzzle", case | {"limit": 6})


LONG = corridors(*[50] * 11, 500)
fans = st.integers(20, 130).map(lambda right: fan(150, right))
