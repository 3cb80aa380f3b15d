"""Keys about heuristics, against networkx and arithmetic."""

import math
import re

import networkx as nx

from problem_bank.generate import named, typed
from problem_bank.marking import mark
from problem_bank.registry import Bank
from tests.problem_bank.proof import instances
from tests.problem_bank.search.networks import network

BANK = Bank()
ROOK = [(0, 1), (1, 0), (0, 2), (2, 0)]
MOVES = {  # whether a step is allowed, and whether walls block
    "real": (lambda x, y: abs(x) + abs(y) == 1, True),
    "ghost": (lambda x, y: abs(x) + abs(y) == 1, False),
    "king": (lambda x, y: max(abs(x), abs(y)) == 1, True),
    "ghost-king": (lambda x, y: max(abs(x), abs(y)) == 1, False),
    "hop": (lambda x, y: (abs(x), abs(y)) in ROOK, True),
    "no-left": (lambda x, y: abs(x) + abs(y) == 1 and x >= 0, False),
    "no-up": (lambda x, y: abs(x) + abs(y) == 1 and y >= 0, False),
    "knight": (lambda x, y: abs(x * y) == 2, False),
}


def checked_costs(spec, keys):
    truth = nx.shortest_path_length(network(spec), target=spec.goal, weight="weight")
    asked = [cost for name, cost in keys.items() if name.startswith("cost")]
    assert asked == [truth[name] for name in sorted(truth) if name != spec.goal]
    return truth


def test_admissibility_keys():
    for spec, problem in instances("heuristic-check"):
        keys, h = problem.answers(), spec.h
        truth = checked_costs(spec, keys)
        over = sorted(name for name in truth if h[name] > truth[name])
        steep = sorted(
            {a for a, b, cost in network(spec).edges(data="weight") if h[a] > cost + h[b]}
        )
        assert (keys["overestimates"], keys["steep"]) == (over, steep)
        assert keys["verdict"] == {(0, 0): "a", (0, 1): "b", (1, 1): "c"}[bool(over), bool(steep)]


def test_dominance_keys():
    for spec, problem in instances("heuristic-dominance"):
        keys, hs = problem.answers(), spec.heuristics
        truth = checked_costs(spec, keys)
        sound = [label for label, h in hs.items() if all(h[n] <= truth[n] for n in truth)]
        top = {name: max(hs[label][name] for label in sound) for name in truth}
        assert keys["admissible"] == sound
        assert keys["dominant"] == next((label for label in sound if hs[label] == top), "none")
        assert keys["combined"] == [
            letter
            for letter, text in problem.parts[-1].texts.items()
            for code in [re.sub(r"\|(.*) − (.*)\|", r"abs(\1 - \2)", text).replace("×", "*")]
            if all(eval(code, {k: h[n] for k, h in hs.items()}) <= truth[n] for n in truth)
        ]


def test_contour_keys():
    for spec, problem in instances("f-contours"):
        net, keys, h = network(spec), problem.answers(), spec.h
        assert all(h[a] <= cost + h[b] for a, b, cost in net.edges(data="weight"))
        g = nx.single_source_dijkstra_path_length(net, spec.start)
        f = {name: g[name] + h[name] for name in sorted(g)}
        assert [int(cell.key) for _, cell in problem.parts[0].rows] == list(f.values())
        assert keys["cost"] == g[spec.goal]
        assert keys["inside"] == [name for name in f if f[name] < keys["cost"]]
        assert keys["outside"] == [name for name in f if f[name] > keys["cost"]]


def test_relaxation_keys():
    for spec, problem in instances("relaxed-heuristics"):
        keys, relaxed = problem.answers(), []
        squares = {(x, y): c for y, row in enumerate(spec.rows) for x, c in enumerate(row)}
        start, goal = (next(at for at in squares if squares[at] == c) for c in "SG")
        for letter, rule in zip(["real", *"abcd"], ["real", *spec.rules], strict=True):
            allowed, blocked = MOVES[rule]
            free = [at for at in squares if not (blocked and squares[at] == "#")]
            net = nx.DiGraph(
                (a, b) for a in free for b in free if allowed(b[0] - a[0], b[1] - a[1])
            )
            moves = nx.single_source_shortest_path_length(net, start).get(goal, math.inf)
            assert float(keys[f"moves_{letter}"]) == moves
            if all(allowed(*step) for step in [(0, 1), (1, 0), (0, -1), (-1, 0)]):
                relaxed.append(letter)
                assert moves <= keys["moves_real"]
        assert keys["relaxations"] == relaxed[1:]


def test_puzzle_keys():
    for (state, goal), problem in instances("puzzle-heuristics"):
        places = [(divmod(state.index(t), 3), divmod(goal.index(t), 3)) for t in range(1, 9)]
        h1 = sum(here != home for here, home in places)
        h2 = sum(abs(a - c) + abs(b - d) for (a, b), (c, d) in places)
        relaxed = "h1" if "jump" in problem.parts[-1].prompt else "h2"
        assert problem.answers() == {"h1": h1, "h2": h2, "bound": h2, "relaxed": relaxed}


def test_the_classic_puzzle():
    problem = named(BANK["puzzle-heuristics"], "eight-puzzle")
    assert (problem.answers()["h1"], problem.answers()["h2"]) == (8, 18)
    marks = mark(problem, {"h1": 9, "h2": 20, "bound": 20})
    assert marks.mistakes == ["misplaced-counts-blank", "manhattan-counts-blank"]
    assert marks.fields[2].verdict == "follow-through"


def test_a_wrong_true_cost_carries_into_the_overestimates():
    problem = typed(
        BANK["heuristic-check"], "S -> A 1/2; A -> G 2; B -> S 1; G -> D 1\nh S=2 A=2 B=0 D=9"
    )
    assert problem.answers()["cost_D"] == "inf"
    marks = mark(problem, {"cost_A": "1", "cost_S": "2,5", "overestimates": "a"})
    verdicts = {each.id: each.verdict for each in marks.fields}
    assert (verdicts["cost_S"], verdicts["overestimates"]) == ("right", "follow-through")
