"""The map of Russell and Norvig's Artificial Intelligence: A Modern Approach, and parts of it."""

from collections.abc import Collection
from math import isqrt

from reference.search import ROMANIA, STRAIGHT_LINE_TO_BUCHAREST

from ..figures.topics import CITIES
from .graph import Estimates, Graph, Road

TWO_ROUTES = ("Arad", "Sibiu", "Fagaras", "Rimnicu Vilcea", "Pitesti", "Bucharest")
EAST = ("Iasi", "Neamt", "Vaslui", "Urziceni", "Bucharest", "Fagaras")


def to_bucharest(search: str = "graph") -> dict[str, Graph]:
    """Return the problems from Arad to Bucharest, on six cities and on the whole map."""
    return {
        name: _part(cities, "Arad", "Bucharest", STRAIGHT_LINE_TO_BUCHAREST, search)
        for name, cities in (("romania", TWO_ROUTES), ("romania-whole", CITIES))
    }


def iasi_to_fagaras() -> Graph:
    """Return the problem on which greedy tree search loops. Its estimates are map distances."""
    u, v = CITIES["Fagaras"]
    h = {city: isqrt((x - u) ** 2 + (y - v) ** 2) for city, (x, y) in CITIES.items()}
    return _part(EAST, "Iasi", "Fagaras", h, "tree")


def _part(cities: Collection[str], start: str, goal: str, h: Estimates, search: str) -> Graph:
    roads = tuple(
        Road(here, there, length, one_way=False)
        for here in cities
        for there, length in ROMANIA[here].items()
        if there in cities and here < there
    )
    places = {city: (CITIES[city][0] / 110, -CITIES[city][1] / 115) for city in cities}
    return Graph(roads, start, goal, {"h": {city: h[city] for city in cities}}, places, search)
