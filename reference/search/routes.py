"""Finding a route on a map."""

from collections.abc import Iterable, Mapping

from .problem import Problem, State

Roads = Mapping[State, Mapping[State, float]]  # roads[here][there] is the length


class RouteProblem(Problem):
    """Get from one place to another. An action is the name of the next place.

    >>> RouteProblem(ROMANIA, "Arad", "Bucharest").actions("Arad")
    ['Sibiu', 'Timisoara', 'Zerind']
    """

    def __init__(self, roads: Roads, initial: State, goal: State) -> None:
        self.roads = roads
        self.initial = initial
        self.goal = goal

    def actions(self, state: State) -> list[State]:
        return list(self.roads.get(state, ()))

    def result(self, state: State, action: State) -> State:
        return action

    def is_goal(self, state: State) -> bool:
        return bool(state == self.goal)

    def action_cost(self, state: State, action: State, next_state: State) -> float:
        return self.roads[state][next_state]


def two_way(roads: Iterable[tuple[State, State, float]]) -> Roads:
    """A map on which each `(place, place, length)` can be driven in both directions."""
    both: dict[State, dict[State, float]] = {}
    for here, there, length in roads:
        both.setdefault(here, {})[there] = length
        both.setdefault(there, {})[here] = length
    return both


# The figures are those of Russell and Norvig, Artificial Intelligence: A Modern Approach.
ROMANIA = two_way(
    [
        ("Arad", "Sibiu", 140),
        ("Arad", "Timisoara", 118),
        ("Arad", "Zerind", 75),
        ("Bucharest", "Fagaras", 211),
        ("Bucharest", "Giurgiu", 90),
        ("Bucharest", "Pitesti", 101),
        ("Bucharest", "Urziceni", 85),
        ("Craiova", "Drobeta", 120),
        ("Craiova", "Pitesti", 138),
        ("Craiova", "Rimnicu Vilcea", 146),
        ("Drobeta", "Mehadia", 75),
        ("Eforie", "Hirsova", 86),
        ("Fagaras", "Sibiu", 99),
        ("Hirsova", "Urziceni", 98),
        ("Iasi", "Neamt", 87),
        ("Iasi", "Vaslui", 92),
        ("Lugoj", "Mehadia", 70),
        ("Lugoj", "Timisoara", 111),
        ("Oradea", "Sibiu", 151),
        ("Oradea", "Zerind", 71),
        ("Pitesti", "Rimnicu Vilcea", 97),
        ("Rimnicu Vilcea", "Sibiu", 80),
        ("Urziceni", "Vaslui", 142),
    ]
)

STRAIGHT_LINE_TO_BUCHAREST = {
    "Arad": 366,
    "Bucharest": 0,
    "Craiova": 160,
    "Drobeta": 242,
    "Eforie": 161,
    "Fagaras": 176,
    "Giurgiu": 77,
    "Hirsova": 151,
    "Iasi": 226,
    "Lugoj": 244,
    "Mehadia": 241,
    "Neamt": 234,
    "Oradea": 380,
    "Pitesti": 100,
    "Rimnicu Vilcea": 193,
    "Sibiu": 253,
    "Timisoara": 329,
    "Urziceni": 80,
    "Vaslui": 199,
    "Zerind": 374,
}
