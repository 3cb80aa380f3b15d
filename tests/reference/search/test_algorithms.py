"""The searches against networkx and brute force, on random directed multigraphs."""

import math

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference import search
from reference.search.algorithms import FifoFrontier, PriorityFrontier

# Falsy, and not orderable among themselves.
NAMES = [0, "", (), None, frozenset(), "a", 1.5, (1,)]


class Graph(search.Problem):
    """States are NAMES, and an action is the number of an edge."""

    def __init__(self, size, edges, goals):
        self.size, self.edges, self.goals = size, edges, goals
        self.initial = NAMES[0]
        self.expanded = []
        self.graph = nx.MultiDiGraph()
        self.graph.add_nodes_from(range(size))
        self.graph.add_weighted_edges_from(edges)

    def __repr__(self):
        return f"Graph({self.size}, {self.edges}, {self.goals})"

    def actions(self, state):
        self.expanded.append(NAMES.index(state))
        return [i for i, edge in enumerate(self.edges) if NAMES[edge[0]] == state]

    def result(self, state, action):
        return NAMES[self.edges[action][1]]

    def is_goal(self, state):
        return NAMES.index(state) in self.goals

    def action_cost(self, state, action, next_state):
        return self.edges[action][2]

    def distance(self, source=0, weight="weight"):
        lengths = nx.shortest_path_length(self.graph, source, weight=weight)
        return min((lengths[goal] for goal in self.goals if goal in lengths), default=math.inf)

    def cost_of(self, actions):
        """The cost of a solution, which is checked edge by edge; infinite for None."""
        if actions is None:
            return math.inf
        here = 0
        for action in actions:
            assert self.edges[action][0] == here
            here = self.edges[action][1]
        assert here in self.goals
        return sum(self.edges[action][2] for action in actions)

    def simple_paths(self, path=(0,), cost=0):
        yield path, cost
        for here, there, step in self.edges:
            if here == path[-1] and there not in path:
                yield from self.simple_paths((*path, there), cost + step)


@st.composite
def graphs(draw):
    size = draw(st.integers(2, len(NAMES)))
    node = st.integers(0, size - 1)
    edge = st.tuples(node, node, st.sampled_from([0, 0.5, 1, 1, 2, 3, 7, 20]))
    edges = draw(st.lists(edge, min_size=size, max_size=3 * size))
    return Graph(size, edges, draw(st.sampled_from([{size - 1}, {1, size - 1}, set(), {0}])))


@given(graphs())
@pytest.mark.parametrize("find", [search.breadth_first_search, search.iterative_deepening_search])
def test_fewest_actions(find, problem):
    actions = find(problem)
    problem.cost_of(actions)
    assert (math.inf if actions is None else len(actions)) == problem.distance(weight=None)


@given(graphs(), st.permutations(range(len(NAMES))))
def test_depth_first_and_greedy_find_a_solution_if_there_is_one(problem, estimates):
    greedy = search.greedy_search(problem, lambda state: estimates[NAMES.index(state)])
    for actions in search.depth_first_search(problem), greedy:
        assert math.isinf(problem.cost_of(actions)) == math.isinf(problem.distance())


@given(graphs())
def test_uniform_cost_is_cheapest_and_expands_each_state_once_in_order(problem):
    costs = [cost for path, cost in problem.simple_paths() if path[-1] in problem.goals]
    found = problem.cost_of(search.uniform_cost_search(problem))
    assert found == problem.distance() == min(costs, default=math.inf)
    lengths = nx.shortest_path_length(problem.graph, 0, weight="weight")
    order = [lengths[node] for node in problem.expanded]
    assert order == sorted(order)
    assert len(set(problem.expanded)) == len(problem.expanded)


@settings(max_examples=200)
@given(graphs(), st.lists(st.sampled_from([0, 0.5, 1]), min_size=8, max_size=8))
def test_astar_is_cheapest_under_any_admissible_heuristic(problem, shares):
    h = {NAMES[node]: shares[node] * min(problem.distance(node), 99) for node in problem.graph}
    assert problem.cost_of(search.astar_search(problem, h.get)) == problem.distance()


def test_astar_reopens_a_state_under_an_inconsistent_heuristic():
    problem = Graph(4, [(0, 1, 1), (1, 2, 1), (0, 2, 3), (2, 3, 3)], {3})
    assert problem.cost_of(search.astar_search(problem, lambda s: 4 * (s == NAMES[1]))) == 5


@given(graphs(), st.integers(0, 5))
def test_depth_limited_search_keeps_its_contract(problem, limit):
    outcome = search.depth_limited_search(problem, limit)
    fewest = problem.distance(weight=None)
    if fewest <= limit:
        assert len(outcome) <= limit
        assert problem.cost_of(outcome) < math.inf
    else:
        deep = any(len(path) > limit for path, _ in problem.simple_paths())
        assert outcome == ("cutoff" if deep else None)
        assert deep or math.isinf(fewest)


@given(graphs())
def test_tree_search_agrees_with_graph_search(problem):
    cheapest = search.tree_search(problem, PriorityFrontier(lambda n: n.cost), check_path=True)
    assert problem.cost_of(cheapest) == problem.distance()
    if cheapest is not None:
        assert len(search.tree_search(problem, FifoFrontier())) == problem.distance(weight=None)


def test_depth_first_search_finishes_one_branch_before_the_next():
    problem = Graph(7, [(0, 1, 1), (0, 2, 1), (1, 3, 1), (2, 4, 1), (3, 5, 1), (4, 6, 1)], set())
    search.depth_first_search(problem)
    assert problem.expanded in ([0, 1, 3, 5, 2, 4, 6], [0, 2, 4, 6, 1, 3, 5])


@pytest.mark.parametrize(
    "find", [search.breadth_first_search, search.depth_first_search, search.uniform_cost_search]
)
def test_a_long_path_needs_no_recursion(find):
    chain = search.RouteProblem({i: {i + 1: 1} for i in range(5000)}, 0, 5000)
    assert find(chain) == list(range(1, 5001))
