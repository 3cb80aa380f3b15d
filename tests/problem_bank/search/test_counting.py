"""Formulation, node counts and the experiment."""

from functools import cache
from itertools import product
from math import gcd

import networkx as nx
import pytest

from problem_bank.figures import overlaps
from problem_bank.generate import named
from problem_bank.marking import mark
from problem_bank.registry import Bank
from problem_bank.search.experiment import plot, search_costs
from reference.search import Problem, tree_search
from reference.search.algorithms import LifoFrontier
from tests.problem_bank.proof import instances

BANK = Bank()


def state_graph(family, numbers):
    """Every state and move, by testing pairs of states; then the start and the goal test."""
    if family == "boxes":
        states = list(product((0, 1), repeat=numbers[0])) if numbers[0] < 9 else []
        chain = [(1,) * i + (0,) * (numbers[0] - i) for i in range(numbers[0] + 1)]
        return len(states) or 1 << numbers[0], nx.path_graph(chain), chain[0], all
    if family == "dial":
        size, short, long, wanted = numbers
        pairs = [
            (a, b) for a, b in product(range(size), repeat=2) if (b - a) % size in (short, long)
        ]
        assert len(nx.descendants(nx.DiGraph(pairs), 0)) + 1 == size // gcd(size, short, long)
        return size, nx.DiGraph(pairs), 0, wanted.__eq__
    if family == "lamps":
        span, *lit = numbers
        masks = [(1 << span) - 1 << i for i in range(len(lit) - span + 1)]
        net = nx.DiGraph((a, a ^ mask) for a in range(1 << len(lit)) for mask in masks)
        return len(net), net, int("".join(map(str, lit)), 2), lambda state: state == 0
    small, large, wanted = numbers
    states = list(product(range(small + 1), range(large + 1)))
    net = nx.DiGraph(
        ((a, b), (c, d))
        for (a, b), (c, d) in product(states, repeat=2)
        if (c in (0, small) and (b == d or a + b == c + d))
        or (d in (0, large) and (a == c or a + b == c + d))
    )
    return len(states), net, (0, 0), lambda state: wanted in state


def test_formulation_keys():
    for spec, problem in instances("formulation"):
        written, net, start, is_goal = state_graph(spec.world.family, spec.world.numbers)
        moves = nx.single_source_shortest_path_length(net, start)
        keys = problem.answers()
        assert (keys["states"], keys["reachable"]) == (written, len(moves))
        assert keys["moves"] == min(depth for state, depth in moves.items() if is_goal(state))
        for text, cell in problem.parts[0].rows:
            assert (cell.key == "goal test") == text.endswith("?")
            assert (cell.key == "action cost") == text.startswith("1 for")


def test_glass_boxes():
    problem = named(BANK["formulation"], "glass-boxes")
    answers = {"states": 64, "reachable": 7, "branching": 1, "cost": 0}
    answers["phases"] = "goal, formulate, search, then execute"
    assert {m.id for m in mark(problem, answers).fields if m.verdict == "right"} == set(answers)


class Uniform(Problem):
    initial = 0

    def __init__(self, branching):
        self.moves = list(range(branching))

    def actions(self, state):
        return self.moves

    def result(self, state, action):
        return 0

    def is_goal(self, state):
        return False


class Tally(LifoFrontier):
    generated = largest = 0

    def add(self, node):
        super().add(node)
        self.generated, self.largest = self.generated + 1, max(self.largest, len(self))


@cache
def counted(branching, limit):
    tally = Tally()
    tree_search(Uniform(branching), tally, limit=limit)
    return tally


def test_node_count_keys_against_a_real_search():
    for (b, d), problem in instances("node-counts"):
        keys, last = problem.answers(), counted(b, d)
        total = sum(counted(b, limit).generated for limit in range(d + 1))
        assert (keys["limited"], keys["deepening"]) == (last.generated, total)
        assert keys["excess"] == pytest.approx(100 * (total / last.generated - 1), abs=0.5001)
        assert keys["frontier"] == last.largest


def test_ten_by_five():
    answers = {"limited": "111,111", "deepening": "123 456", "excess": "11%", "frontier": "46"}
    assert mark(named(BANK["node-counts"], "ten-by-five"), answers).score == 4


def test_better_heuristics_cost_less():
    rows = list(search_costs(10, 4, seed=0))
    assert [row.depth for row in rows] == [2, 4, 6, 8, 10]
    deepening, h1, h2 = rows[-1].generated.values()
    assert deepening > 5 * h1 > 5 * h2 >= 50
    assert overlaps(plot(rows[-1:])) == []
