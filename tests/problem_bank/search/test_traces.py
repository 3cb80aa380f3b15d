"""Trace keys against searches written here from the statements, on plain lists of paths."""

from itertools import count, pairwise

import networkx as nx
import pytest

from problem_bank.errors import BankError
from problem_bank.generate import generate, named, typed
from problem_bank.marking import mark
from problem_bank.registry import Bank
from tests.problem_bank.proof import instances
from tests.problem_bank.search.networks import network

BANK = Bank()


def by_hand(spec, algorithm, most=60):
    """The frontier after each expansion, and the path that is returned."""
    net = network(spec)

    def g(path):
        return sum(net[a][b]["weight"] for a, b in pairwise(path))

    rank = {
        "ucs": g,
        "greedy": lambda path: spec.h[path[-1]],
        "astar": lambda path: g(path) + spec.h[path[-1]],
    }.get(algorithm, lambda path: 0)
    frontier, best, rows = [[spec.start]], {spec.start: 0}, []
    while frontier and len(rows) < most:
        path, *frontier = frontier
        if path[-1] == spec.goal:
            return rows, path
        fresh = []
        for state in sorted(net[path[-1]]):
            longer = [*path, state]
            if spec.search == "path" and state in path:
                continue
            if spec.search == "graph" and state in best:
                if algorithm not in ("ucs", "astar") or g(longer) >= best[state]:
                    continue
                frontier = [other for other in frontier if other[-1] != state]
            best[state] = g(longer)
            fresh.append(longer)
        frontier = fresh + frontier if algorithm == "dfs" else sorted(frontier + fresh, key=rank)
        rows.append([other[-1] for other in frontier])
    return rows, []


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "ucs", "greedy", "astar"])
def test_frontier_keys(algorithm):
    for spec, problem in instances(f"{algorithm}-trace"):
        rows, path = by_hand(spec, algorithm)
        keys, net = problem.answers(), network(spec)
        asked = [list(cell.key) for _, cell in problem.parts[0].rows]
        assert asked == (rows[: spec.asked or None] if path else rows[: len(asked)])
        assert keys["path"] == path
        if path:
            assert keys["cost"] == nx.path_weight(net, path, "weight")
            assert problem.measures["steps"] == len(rows)
        if algorithm in ("ucs", "astar"):
            assert keys["cost"] == nx.dijkstra_path_length(net, spec.start, spec.goal)
        if algorithm == "astar":
            assert problem.measures["greedy-differs"] == (by_hand(spec, "greedy")[1] != path)


def visits(net, path, goal, limit):
    """Every path that recursive depth-limited search visits, up to the goal."""
    found = [path]
    for state in sorted(net[path[-1]]) if len(path) <= limit else []:
        if state not in path and found[-1][-1] != goal:
            found += visits(net, [*path, state], goal, limit)
    return found


def test_depth_limited_keys():
    for spec, problem in instances("depth-limited-trace"):
        paths = visits(network(spec), [spec.start], spec.goal, spec.limit)
        result = "cutoff" if max(map(len, paths)) > spec.limit else "failure"
        result = "solution" if paths[-1][-1] == spec.goal else result
        visited = [path[-1] for path in paths[spec.start_given :]]
        assert problem.answers() == {"visited": visited, "result": result}


def test_iterative_deepening_keys():
    for spec, problem in instances("iterative-deepening-trace"):
        net, expected = network(spec), {}
        for limit in count():
            paths = visits(net, [spec.start], spec.goal, limit)
            expected[f"limit{limit}"] = [path[-1] for path in paths]
            if paths[-1][-1] == spec.goal:
                break
        if spec.asked:
            expected = dict(list(expected.items())[1 : spec.asked])
        assert problem.answers() == expected | {"path": paths[-1]}
        assert limit == nx.shortest_path_length(net, spec.start, spec.goal)


@pytest.mark.parametrize(
    ("algorithm", "through", "cost"),
    [
        ("bfs", "Fagaras", 450),
        ("greedy", "Fagaras", 450),
        ("ucs", "Pitesti", 418),
        ("astar", "Pitesti", 418),
    ],
)
@pytest.mark.parametrize("name", ["romania", "romania-whole"])
def test_romania(algorithm, through, cost, name):
    keys = named(BANK[f"{algorithm}-trace"], name).answers()
    assert (keys["path"][-2], keys["cost"]) == (through, cost)


def test_astar_expands_rimnicu_before_fagaras():
    problem = named(BANK["astar-trace"], "romania")
    assert problem.solution[0].rows[1][2] == "Rimnicu Vilcea (413), Fagaras (415)"
    assert mark(problem, {"frontier2": "rimnicu (413), FAGARAS: 415"}).fields[1].verdict == "right"


def test_greedy_tree_search_loops_between_iasi_and_neamt():
    keys = named(BANK["greedy-trace"], "iasi-loop").answers()
    assert (keys["expanded"], keys["path"]) == (["Iasi", "Neamt", "Iasi", "Neamt"], [])


def test_a_search_that_is_merely_long_is_not_called_a_loop():
    with pytest.raises(BankError, match="too many to trace"):
        typed(BANK["ucs-trace"], "S - A 1; A -> G 500; search tree")


def test_no_solution():
    text = "S -> A; G -> S"
    assert typed(BANK["bfs-trace"], text).answers()["path"] == []
    assert typed(BANK["iterative-deepening-trace"], text).answers()["path"] == []
    assert typed(BANK["depth-limited-trace"], f"{text}; limit 2").answers()["result"] == "failure"


def test_a_stack_in_place_of_a_queue_is_named():
    problem = typed(BANK["bfs-trace"], "S -> A; S -> B; A -> C; B -> G; C -> G")
    marks = mark(problem, {"frontiers": "A B; C B; G B", "path": "S-A-C-G", "cost": "3"})
    assert marks.mistakes == ["bfs-lifo"]
    assert marks.fields[-1].verdict == "follow-through"


def test_an_early_goal_test_is_named():
    problem = typed(BANK["ucs-trace"], "S -> G 5; S -> A 1; A -> G 1")
    assert mark(problem, {"path": "SG", "cost": 5}).mistakes == ["ucs-goal-at-generation"]


@pytest.mark.parametrize("rows", ["B A; A D; D C; C; G", "A; C; G"], ids=["swapped", "forgotten"])
def test_one_slip_in_a_frontier_costs_one_row(rows):
    problem = typed(BANK["bfs-trace"], "S -> A; S -> B; A -> C; B -> D; C -> G")
    first, second, *_ = mark(problem, {"frontiers": rows}).fields
    assert (first.verdict, second.verdict) == ("partial", "follow-through")


def test_a_requested_measure_is_met():
    problem = generate(BANK["astar-trace"], 3, "steps=6 reopened=yes")
    expanded = problem.answers()["expanded"]
    assert len(expanded) == 6 > len(set(expanded))
