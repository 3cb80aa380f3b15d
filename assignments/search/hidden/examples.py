"""Graphs that expose the known mistakes, so that catching one never depends on chance."""

from itertools import pairwise

from autograder.authoring import Named
from reference.search import ROMANIA, STRAIGHT_LINE_TO_BUCHAREST, RouteProblem

from ..public.harness_names import Graph
from .graphs import graph, mirrored, written_out
from .strategies import EXTREME_SCALES, scaled


def both_ways(*graphs: Graph) -> list[Graph]:
    return [version for original in graphs for version in (original, mirrored(original))]


def chain(first: str, last: str, length: int, via: str = "") -> str:
    states = [first, *(f"{via or last}{step}" for step in range(1, length)), last]
    return ", ".join(f"{here}>{there}" for here, there in pairwise(states))


def two_routes(short: int, long: int) -> str:
    return f"{chain('S', 'G', long)}, {chain('S', 'H', short)}"


def detour(short: int, rest: int) -> Graph:
    """Return a graph in which J may first be reached by a route that is one step too long."""
    limit = short + rest
    routes = chain("S", "J", short + 1, via="L"), chain("S", "J", short), chain("J", "G", rest)
    return graph(", ".join([*routes, chain("S", "X", limit)]), limit=limit)


PLAIN = both_ways(
    graph("S>G"),
    graph("S>A, A>G"),
    graph("S>A, S>G 2", {"A": 1}),
    graph("S>A, S>B 2, B>G 3", guess=[3, 1, 2, 0]),  # a dead end first
    graph("S>A, A>C 4, S>B 2, B>G 7", guess=[5, 1, 2, 3, 0]),
    graph("S>G 5, S>A, A>G", {"A": 1}),  # the triangle
    graph("S>G 5, S>A 2, A>B 2, B>G 2"),
    graph("S>A 5, S>B, B>A, A>G 5"),  # a cheaper route to a state that waits
    graph("S>A 5, S>B, B>A, S>C 3, C>G 9, A>G 5"),  # one that moves it up the line
    graph("S>A, S>B 2, A>C 2, B>C 5, C>G 9"),  # a more expensive one
    graph("S>A, S>B 2, A>B 3, B>G 4"),
    graph("S>G 5, S>G 2"),  # two roads between the same states
    graph("S>A 0, A>B 0, B>G 0, S>G"),
    graph("S>A, A>B, B>C, C>G, S>D 2, D>G 3", {"S": 4, "A": 3, "B": 2, "C": 1, "D": 3}),
    graph("S>A, A>B, B>C, S>D 3, D>G 2", {"S": 5, "A": 9, "B": 8, "C": 8, "D": 2}),  # a decoy
    graph("S>A 9, A>G, S>B, B>G 20", {"A": 1, "B": 2}),  # low h on the expensive route
    graph("S>A, A>B, B>C, C>G, S>D, D>H", guess=[9, 2, 3, 4, 0, 5, 0]),
    graph("S>A, S>B, A>C, B>D, C>E, D>F, E>G, F>G"),  # ties everywhere
)

EXTREME = [
    scaled(close_call, scale)
    for close_call in both_ways(
        graph("S>G 3, S>A, A>G"),
        graph("S>G 4, S>A, A>B, B>C, C>D, D>G"),
        graph("S>A, S>B, A>G 3, B>G 2", {"A": 3, "B": 2}),
    )
    for scale in EXTREME_SCALES
]

TREES = both_ways(
    graph("S>A, S>B, A>C, A>D, B>E, B>F, C>J, D>K, E>L, F>M, J>N, K>P, L>Q, M>G"),
    graph("S>A, A>B, B>C, C>D, D>E, S>F, F>G", limit=3),
    *(graph(two_routes(short, short + 1)) for short in (1, 2, 3, 4)),
)
LONG_ROUTES = both_ways(*(graph(two_routes(short, short + 1)) for short in (5, 6, 7, 9, 10, 12)))

# Counting steps is right here and ignoring g is not. Where costs are large the two look alike.
UNIT_COSTS = [
    graph(two_routes(short, short + extra), {"H1": 1})
    for short in (2, 3, 4)
    for extra in (1, 2, 3, 4)
]

_DETOUR = "S>A, A>B, S>B, B>C, C>G"  # B is met first at depth 2, but only depth 1 will do
PLAIN += both_ways(graph(_DETOUR), graph("S>A, A>B, B>C, S>D, D>C, C>E, E>G, A>F, F>J, J>K, K>G"))
LIMITED = both_ways(
    graph("S>G", limit=0),
    graph("S>G", limit=1),
    graph("S>A, A>G", limit=1),
    graph("S>A, A>B, S>G", limit=1),
    graph("S>A, A>B, B>C, S>D, D>G", limit=2),
    graph("S>A, A>B, B>G, S>C", limit=2),
    graph("S>A, A>B, B>C, C>G, A>D", limit=3),
    graph("S>A, A>B, B>C, C>G, S>D, D>E", limit=3),
    *(detour(short, rest) for short in (1, 2, 3) for rest in (1, 2, 3)),
)
# Chains separate mistakes in the limit or the cutoff from those that need a second route.
LIMITED += [
    graph(chain("S", "G", length), limit=limit)
    for length in range(2, 7)
    for limit in range(max(1, length - 2), length + 1)
]

ROUTE_TO_BUCHAREST = written_out(
    RouteProblem(ROMANIA, "Arad", "Bucharest"), STRAIGHT_LINE_TO_BUCHAREST.__getitem__, str
)
CYCLIC = [
    Named("Arad to Bucharest", ROUTE_TO_BUCHAREST | {"limit": 3}),
    *both_ways(
        graph("S>S, S>G", limit=1),
        graph("S>A, A>S, S>B, B>G", guess=[2, 1, 3, 0], limit=2),  # like Iasi and Neamt
        graph("S>A 0, A>S 0, A>G", limit=4),
        graph("S>A, A>B 0, B>C 0, C>A 0, C>G 3", limit=4),
    ),
]

UNSOLVABLE = [
    graph("", limit=0),
    graph("", limit=1),
    graph("S>A", limit=2),
    graph("S>A, B>G", limit=3),
    graph("S>A, S>B", limit=3),
    graph("S>A, S>B, A>B", limit=3),
    *(graph(chain("S", "A", length), limit=length + 2) for length in range(2, 6)),
    graph("S>S", limit=2),
    graph("S>A, A>S", limit=3),
    graph("S>A, A>S", limit=3, style="pairs"),
    graph("S>A 0, A>B 0, B>A 0", limit=4),
    graph("S>A, A>B, B>C, C>A", limit=5),
]

AT_GOAL = [
    graph("", goals="S", limit=0),
    graph("S>A", goals="S"),
    graph("S>A, A>S", goals="S"),
    graph("S>G", goals="S G"),
]

ODD = [
    graph(roads, style=style, turn=turn)
    for roads in ("S>A, A>G", "S>A, S>B, A>G, B>G", "S>A, S>A, A>G")
    for style, turn in [
        ("objects", 0),
        ("pairs", 0),
        ("falsy", 0),
        *(("numbers", n) for n in range(3)),
    ]
]

ODD += [graph("S>A, A>B, B>C, C>G", style="lookalikes", turn=turn) for turn in range(5)]
ODD.append(graph("S>A, S>B, S>C, S>D, S>G", style="falsy"))  # the last of the falsy actions
# One action is taken twice on the way to a dead end, and only its later use is to be undone.
ODD += both_ways(graph("S>A, S>X, A>Y, A>B, B>D, B>C, C>Z, C>G, D>E", style="pairs"))

INCONSISTENT = both_ways(
    graph("S>A, A>B, S>B 3, B>G 3", {"A": 4}, inconsistent=True),
    graph("S>A, A>B, S>B 4, B>C, C>G 9, S>G 13", {"A": 11}, inconsistent=True),
    # C is reopened twice, and each saving must be passed on.
    graph(
        "S>A, S>B 4, S>C 9, A>B, B>C 2, C>D, D>G 20, S>G 26", {"A": 22, "B": 12}, inconsistent=True
    ),
)
