"""The course's worked examples, and published instances with known answers."""

from itertools import product

import pytest

from reference import search
from reference.search import ROMANIA, STRAIGHT_LINE_TO_BUCHAREST, RouteProblem
from reference.search.algorithms import PriorityFrontier
from reference.search.watch import Watched
from tests.reference.search.datasets import GRIDS, grid_scenarios, korf_boards, rows_of

straight_line = STRAIGHT_LINE_TO_BUCHAREST.get
SIX = {"Arad", "Sibiu", "Fagaras", "Rimnicu Vilcea", "Pitesti", "Bucharest"}
EXCERPT = {a: {b: km for b, km in ROMANIA[a].items() if b in SIX} for a in SIX}


def test_six_glass_boxes_have_64_states_of_which_7_are_reachable():
    boxes = Watched(search.GlassBoxes(6))
    actions = search.breadth_first_search(boxes)
    reachable = search.states_along(boxes, actions)
    assert len(set(product([False, True], repeat=len(boxes.initial)))) == 64
    assert [len(boxes.actions(state)) for state in reachable] == [1] * 6 + [0]
    assert len(set(reachable)) == 7
    assert search.path_cost(boxes, actions) == 6


class Decimal(search.Problem):
    """A tree with ten children to a node, which counts the nodes generated below the root."""

    initial = ""
    generated = 0

    def actions(self, state):
        return list("9876543210")

    def result(self, state, action):
        self.generated += 1
        return state + action

    def is_goal(self, state):
        return state == "99999"


def test_iterative_deepening_generates_11_percent_more():
    once, deepening = Decimal(), Decimal()
    assert search.depth_limited_search(once, 5) == search.iterative_deepening_search(deepening)
    counts = once.generated + 1, deepening.generated + 6  # a root for each pass
    assert counts == (111_111, 123_456)
    assert round(100 * (counts[1] / counts[0] - 1)) == 11


@pytest.mark.parametrize("roads", [EXCERPT, ROMANIA], ids=["excerpt", "whole map"])
def test_arad_to_bucharest(roads):
    trip = RouteProblem(roads, "Arad", "Bucharest")
    for actions in search.breadth_first_search(trip), search.greedy_search(trip, straight_line):
        assert actions == ["Sibiu", "Fagaras", "Bucharest"]
        assert search.path_cost(trip, actions) == 450
    for actions in search.uniform_cost_search(trip), search.astar_search(trip, straight_line):
        assert actions == ["Sibiu", "Rimnicu Vilcea", "Pitesti", "Bucharest"]
        assert search.path_cost(trip, actions) == 418


def test_astar_expands_in_contours_of_rising_f():
    taken = []

    class Noting(PriorityFrontier):
        def pop(self):
            node = super().pop()
            taken.append((node.state, self.f(node)))
            return node

    frontier = Noting(lambda node: node.cost + straight_line(node.state))
    search.graph_search(RouteProblem(ROMANIA, "Arad", "Bucharest"), frontier, keep_cheapest=True)
    assert taken == [
        ("Arad", 366),
        ("Sibiu", 393),
        ("Rimnicu Vilcea", 413),
        ("Fagaras", 415),
        ("Pitesti", 417),
        ("Bucharest", 418),
    ]


def test_greedy_tree_search_loops_between_iasi_and_neamt(shared_data):
    cities = rows_of(shared_data / "romania" / "cities.csv")
    place = {row["city"]: complex(int(row["x"]), int(row["y"])) for row in cities}

    def h(city):
        return abs(place[city] - place["Fagaras"])

    trip = Watched(RouteProblem(ROMANIA, "Iasi", "Fagaras"))
    search.tree_search(trip, PriorityFrontier(lambda node: h(node.state)), limit=20)
    assert trip.expanded[:20] == ["Iasi", "Neamt"] * 10
    assert search.greedy_search(trip, h)[-1] == "Fagaras"


def test_the_textbook_8_puzzle():
    puzzle = search.SlidingPuzzle((7, 2, 4, 5, 0, 6, 8, 3, 1))
    assert search.misplaced_tiles(puzzle.initial, puzzle.goal) == 8
    assert search.manhattan_distance(puzzle.initial, puzzle.goal) == 18
    actions = search.astar_search(puzzle, lambda s: search.manhattan_distance(s, puzzle.goal))
    assert len(actions) == 26
    assert search.states_along(puzzle, actions)[-1] == tuple(range(9))


def test_the_better_informed_search_costs_less():
    board = (3, 2, 5, 7, 0, 1, 4, 6, 8)
    blind, h1, h2 = (Watched(search.SlidingPuzzle(board)) for _ in range(3))
    solutions = [
        search.iterative_deepening_search(blind),
        search.astar_search(h1, lambda s: search.misplaced_tiles(s, tuple(range(9)))),
        search.astar_search(h2, lambda s: search.manhattan_distance(s, tuple(range(9)))),
    ]
    assert len(set(map(len, solutions))) == 1
    assert len(blind.expanded) > len(h1.expanded) > len(h2.expanded)


def test_romania_is_the_published_map(shared_data):
    roads = rows_of(shared_data / "romania" / "roads.csv")
    assert ROMANIA == search.two_way((r["city_a"], r["city_b"], int(r["km"])) for r in roads)
    cities = rows_of(shared_data / "romania" / "cities.csv")
    assert len(cities) == len(ROMANIA) == 20
    for row in cities:
        assert straight_line(row["city"]) == int(row["straight_line_to_bucharest"])
        trip = RouteProblem(ROMANIA, row["city"], "Bucharest")
        for actions in search.uniform_cost_search(trip), search.astar_search(trip, straight_line):
            assert search.path_cost(trip, actions) == int(row["shortest_road_to_bucharest"])


@pytest.mark.parametrize("name", GRIDS)
def test_grid_lengths(shared_data, name):
    """A tenth of the scenarios; the benchmark checks them all."""
    for problem, length in list(grid_scenarios(shared_data, name))[::10]:
        actions = search.astar_search(problem, problem.distance_without_walls)
        assert search.path_cost(problem, actions) == pytest.approx(length, abs=0.001)


def test_manhattan_distance_bounds_korfs_lengths(shared_data):
    boards = korf_boards(shared_data)
    assert len(boards) == 100
    for board, length in boards.values():
        spare = length - search.manhattan_distance(board, tuple(range(16)))
        assert spare >= 0 and spare % 2 == 0
