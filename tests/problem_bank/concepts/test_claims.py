"""Each counterexample is checked by means that share nothing with the reference.

The true wordings that are theorems about the algorithms are tested on random instances.
"""

import math
from fractions import Fraction
from functools import cache
from itertools import pairwise, product

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from problem_bank.concepts import KINDS
from problem_bank.concepts.claim import counterexample
from problem_bank.concepts.true_false import TOPICS
from problem_bank.csp import runs
from problem_bank.csp.network import STORIES, random_network
from problem_bank.games.runs import watch_alpha_beta, watch_sss
from problem_bank.generate import named, pose
from problem_bank.marking import mark
from problem_bank.proof import faults
from problem_bank.rng import Rng
from problem_bank.search.watch import watch
from reference import games, search
from tests.problem_bank.csp.test_keys import legal, remaining, visited
from tests.problem_bank.proof import instances
from tests.reference.mdp.exact import optimal_costs
from tests.reference.search.test_algorithms import NAMES, graphs

PROPERTIES, QUIZ = KINDS
CLAIMS = {claim.slug: claim for claims in TOPICS.values() for claim in claims}


def digraph(graph):
    return nx.DiGraph((a, b, {"weight": c}) for a in graph.roads for b, c in graph.roads[a].items())


def to_goal(graph):
    return nx.shortest_path_length(digraph(graph), target="G", weight="weight")


def admissible(graph):
    return all(graph.h.get(state, 0) <= cost for state, cost in to_goal(graph).items())


def dearer(graph, actions):
    cost = nx.path_weight(digraph(graph), ["S", *actions], "weight")
    return actions[-1] == "G" and cost > to_goal(graph)["S"]


def shortest_but_dearer(graph, actions):
    return dearer(graph, actions) and ["S", *actions] == nx.shortest_path(digraph(graph), "S", "G")


def loops(graph, visits):
    return nx.is_path(digraph(graph), visits) and visits == ["S", "A"] * 3 and "S" in to_goal(graph)


@cache
def puzzle_facts(board):
    """Misplaced tiles, Manhattan distance and, by flooding from both ends, the fewest moves."""
    gaps = [abs(i // 3 - t // 3) + abs(i % 3 - t % 3) for i, t in enumerate(board) if t]
    near, far, moves = {board}, {tuple(range(9))}, 0
    while not near & far:
        grown = {
            tuple(0 if t == b[j] else b[j] if t == 0 else t for t in b)
            for b in near
            for i in [b.index(0)]
            for j in range(9)
            if abs(i // 3 - j // 3) + abs(i % 3 - j % 3) == 1
        }
        near, far, moves = far, grown, moves + 1
    return sum(map(bool, gaps)), sum(gaps), moves


def two_ply_reads(tree):
    """Alpha-beta leaves a MIN node at its first leaf that is no better than an earlier node."""
    return sum(
        next(
            (i for i, leaf in enumerate(row, 1) if any(leaf <= min(r) for r in tree[:n])), len(row)
        )
        for n, row in enumerate(tree)
    )


@cache
def noughts(mine=frozenset(), theirs=frozenset()):
    """Tic-tac-toe, played as picking three of 1 to 9 that add up to 15."""
    if any(15 - a - b in theirs - {a, b} for a in theirs for b in theirs - {a}):
        return -1
    free = set(range(1, 10)) - mine - theirs
    return max((-noughts(theirs, mine | {cell}) for cell in free), default=0)


def solutions(network):
    picks = (dict(zip(network.domains, p, strict=True)) for p in product(*network.domains.values()))
    return [pick for pick in picks if legal(network, pick)]


def backwards(network):
    return network._replace(domains=dict(reversed(network.domains.items())))


REFUTES = {
    "tree-is-space": loops,
    "all-states-reachable": lambda boxes, count: count == boxes + 1 < 2**boxes,
    "one-goal-state": lambda cells, count: count == cells > 1,
    "bfs-is-cheapest": shortest_but_dearer,
    "ids-is-cheapest": shortest_but_dearer,
    "ucs-goal-at-generation": shortest_but_dearer,
    "bfs-is-small": lambda depths, sizes: sizes == [2**depth for depth in depths],
    "dfs-is-complete": loops,
    "dfs-is-cheapest": lambda g, path: dearer(g, path) and digraph(g).size("weight") == 3,
    "cutoff-is-failure": lambda g, outcome: outcome == "cutoff" and to_goal(g)["S"] == 2,
    "ids-is-wasteful": lambda _, counts: counts == (111_111, 123_456),
    "greedy-is-cheapest": lambda g, path: dearer(g, path) and admissible(g) and g.h["A"] > 0,
    "greedy-is-complete": lambda g, v: (
        loops(g, v) and admissible(g) and max(g.h, key=g.h.get) == "B"
    ),
    "astar-with-any-h": lambda g, path: dearer(g, path) and 1 + g.h["A"] > g.roads["S"]["G"],
    "astar-no-reopen": lambda g, path: dearer(g, path) and admissible(g),
    "admissible-is-consistent": lambda g, edge: (
        admissible(g) and g.h[edge[0]] - g.h.get(edge[1], 0) > g.roads[edge[0]][edge[1]]
    ),
    "contours-with-any-admissible-h": lambda g, f: admissible(g) and f == (1 + g.h["A"], 2),
    "astar-zero-is-bfs": lambda g, paths: (
        not dearer(g, paths[0]) and shortest_but_dearer(g, paths[1])
    ),
    "heuristics-added": lambda board, n: n == puzzle_facts(board) and n[0] + n[1] > n[2],
    "dominance-reversed": lambda board, n: n == puzzle_facts(board) and n[0] < n[1],
    "relaxed-is-exact": lambda board, n: n == puzzle_facts(board) and n[1] < n[2],
    "pruning-is-certain": lambda tree, reads: reads == two_ply_reads(tree) == 4,
    "move-order-is-idle": lambda t, reads: (
        reads == [two_ply_reads(t), two_ply_reads(t[::-1])] == [3, 4]
    ),
    "minimax-exploits": lambda t, n: (
        min(t[n[0]]) > min(t[1]) and n[1] == max(t[0]) < max(t[1]) == n[2]
    ),
    "cutoff-is-exact": lambda t, m: sum(t[m[0]]) > sum(t[m[1]]) and min(t[m[0]]) < min(t[m[1]]),
    "queen-beats-rooks": lambda fen, score: score == 9 * fen.count("Q") - 5 * fen.count("r") < 0,
    "playouts-are-minimax": lambda t, n: n == (0.5, t[1].count(1) / 4, 0) and min(t[0]) > min(t[1]),
    "ucb-is-greedy": lambda children, scores: (
        scores[0] < scores[1]
        and scores == pytest.approx([w / n + (math.log(10) / n) ** 0.5 for w, n in children])
    ),
    "sss-ignores-ties": lambda tree, reads: reads == [two_ply_reads(tree), 4] == [3, 4],
    "tic-tac-toe-is-won": lambda _, value: value == noughts() == 0,
    "likeliest-only": lambda mdp, costs: optimal_costs(mdp)["A"] == costs["safe"] < costs["risky"],
    "next-cost-only": lambda mdp, c: optimal_costs(mdp)["playing"] == c["stay"] < c["quit"] < -4,
    "best-on-every-run": lambda mdp, c: optimal_costs(mdp)["home"] == c["car"] < c["bike"] < 71,
    "vi-ends-exactly": lambda mdp, v: v == optimal_costs(mdp)["A"] + 90 * Fraction(9, 10) ** 2,
    "vi-change-bounds-error": lambda mdp, value: 8.1 <= value - optimal_costs(mdp)["A"] < 9,
    "consistent-is-extendable": lambda n, only: solutions(n) == [only] and only["S"] != "red",
    "three-colours-suffice": lambda n, found: (
        found is None and not solutions(n) and nx.is_planar(nx.Graph((x, y) for x, _, y in n.rules))
    ),
    "fc-sees-everything": lambda n, left: (
        left == remaining(n, {"S": "red"}) and all(left.values()) and not solutions(n)
    ),
    "variable-order-is-idle": lambda n, counts: (
        counts[0] != counts[1]
        and counts == [len(visited(order, "plain")) for order in (n, backwards(n))]
    ),
    "fc-always-saves": lambda n, counts: (
        counts[0] == counts[1]
        and counts == [len(visited(n, method)) for method in ("plain", "forward")]
    ),
}


@pytest.mark.parametrize("slug", [slug for slug, claim in CLAIMS.items() if claim.refute])
def test_a_counterexample_refutes_its_claim(slug):
    example = counterexample(CLAIMS[slug])
    assert REFUTES[slug](example.instance, example.found)


@pytest.mark.parametrize("holds", [True, False])
def test_every_claim_can_be_posed(holds):
    assert len(CLAIMS) == sum(map(len, TOPICS.values()))
    assert faults(pose(QUIZ, tuple((claim, holds) for claim in CLAIMS.values()))) == []


def test_a_quiz_keys_each_wording_and_refutes_the_false_ones():
    truth = {claim.true: "true" for claim in CLAIMS.values()}
    truth |= {claim.false: "false" for claim in CLAIMS.values()}
    for spec, problem in instances("true-or-false"):
        assert len({claim.slug for claim, _ in spec}) == len(spec)
        for (claim, holds), part, why in zip(spec, problem.parts, problem.solution, strict=True):
            assert part.accepted == (truth[part.prompt],)
            assert ("Counterexample" in why) == bool(claim.refute and not holds)


def test_believing_a_false_claim_brings_its_counterexample():
    problem = pose(QUIZ, ((CLAIMS["bfs-is-cheapest"], False),))
    assert mark(problem, {"claim1": "F"}).score == mark(problem, {"claim1": "no"}).score == 1
    assert "S→A→G costs 2" in mark(problem, {"claim1": "True"}).fields[0].feedback


@given(graphs(), st.sampled_from([0.5, 1]))
def test_under_a_consistent_heuristic_f_never_falls_and_nothing_needs_reopening(problem, share):
    h = {NAMES[node]: share * min(problem.distance(node), 999) for node in problem.graph}
    frontier = search.algorithms.PriorityFrontier(lambda node: node.cost + h[node.state])
    run = watch(problem, frontier, "graph", cheapest=True, close=True)
    actions = run.steps[-1].node.solution() if run.path else None
    assert problem.cost_of(actions) == problem.distance()
    assert all(frontier.f(a.node) <= frontier.f(b.node) for a, b in pairwise(run.steps))


@given(st.permutations(range(16)))
def test_with_distinct_leaves_sss_reads_nothing_that_alpha_beta_prunes(tree):
    while len(tree) > 2:
        tree = [tree[i : i + 2] for i in range(0, len(tree), 2)]
    game = games.TreeGame(tree)
    assert games.sss_star(game, ())[0] == games.alpha_beta(game, ())[0]
    assert set(watch_sss(game).solved) <= set(watch_alpha_beta(game).read)


@given(st.integers(), st.sampled_from(STORIES))
def test_forward_checking_finds_the_same_solution_with_no_more_assignments(seed, story):
    csp = random_network(Rng(seed), 4, story).csp()
    plain, forward = runs.plain(csp), runs.forward(csp)
    assert plain.solution == forward.solution and len(forward.made) <= len(plain.made)


COURSE_TABLE = """
breadth-first       | yes | unit costs   | b^d | b^d
depth-first         | no  | no           | b^m | bm
iterative-deepening | yes | unit costs   | b^d | bd
uniform-cost        | yes | yes
greedy              | no  | no           | b^m | b^m
astar               | yes | admissible h
"""


def test_the_properties_are_those_of_the_course_table():
    rows = [[cell.strip() for cell in line.split("|")] for line in COURSE_TABLE.strip().split("\n")]
    columns = ["complete", "optimal", "time", "space"]
    table = {f"{r[0]}.{c}": entry for r in rows for c, entry in zip(columns, r[1:], strict=False)}
    for spec, problem in instances("search-properties"):
        *cells, size = problem.fields
        assert all(cell.key == table[cell.id] for cell in cells)
        assert all(not cell.also or (spec.lenient and "breadth" in cell.id) for cell in cells)
        b, d, m = spec.b, spec.d, spec.m
        sizes = {"b^d": b**d, "b^m": b**m, "bd": b * d, "bm": b * m}
        assert int(size.key) == sizes[table[size.follow.source]]


@pytest.mark.parametrize(
    ("cell", "answer", "verdict"),
    [
        ("breadth-first.time", "O(b^d)", "right"),
        ("breadth-first.time", "bᵈ", "right"),
        ("breadth-first.time", "b**d", "right"),
        ("iterative-deepening.space", "O(b * d)", "right"),
        ("iterative-deepening.space", "bᵈ", "wrong"),
        ("astar.optimal", "With an admissible h.", "right"),
        ("breadth-first.optimal", "yes, with unit costs", "right"),
        ("breadth-first.optimal", "Yes", "wrong"),
        ("depth-first.complete", "N", "right"),
    ],
)
def test_properties_are_read_as_people_type_them(cell, answer, verdict):
    marks = mark(named(PROPERTIES, "properties"), {cell: answer})
    assert [field.verdict for field in marks.fields if field.id == cell] == [verdict]
