"""Problems that instructors type: damaged at random, and at each limit."""

import re
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from problem_bank.errors import BankError
from problem_bank.generate import MAX_TYPED, typed
from problem_bank.marking import mark
from problem_bank.page import problem_page
from problem_bank.proof import faults
from problem_bank.registry import Bank
from tests.problem_bank.proof import SEEDS

BANK = Bank()
TYPABLE = [kind for kind in BANK if kind.syntax]
NUMBERS = ["0", "7", "-3", "0.5", "1/3", "999999999", "1/999999937", "٣", "²", "inf"]
PIECES = [*NUMBERS, "é", "OR", "none", "n1", '" "', '"A, B"', "->", "", *"[],;:=-/ \n#<{"]


@pytest.mark.parametrize("kind", TYPABLE, ids=lambda kind: kind.name)
def test_the_example_is_sound(kind):
    assert faults(typed(kind, kind.syntax)) == []


@settings(max_examples=40 * SEEDS)
@given(
    st.sampled_from(TYPABLE),
    st.lists(st.tuples(st.integers(0, 99), st.sampled_from(PIECES), st.booleans()), max_size=3),
)
def test_damaged_typing_gives_a_clear_error_or_a_problem_that_can_be_answered(kind, edits):
    tokens = re.findall(r"\w+|->|.", kind.syntax, re.DOTALL)
    for place, piece, everywhere in edits:
        place %= len(tokens)
        old = tokens[place]
        tokens = [
            piece if i == place or (everywhere and token == old) else token
            for i, token in enumerate(tokens)
        ]
    try:
        problem = typed(kind, "".join(tokens))
    except BankError:
        return
    marks = mark(problem, {cell.id: cell.show(cell.key) for cell in problem.fields})
    assert {field.verdict for field in marks.fields} == {"right"}
    assert problem_page(problem)


def joined(pattern, count, between="\n"):
    return between.join(pattern.format(i, i + 1) for i in range(count))


def edges(count):
    pairs = list(combinations("SABCDEFHJKLG", 2))[:count]
    return "\n".join(f"{a} -> {b}" for a, b in pairs)


def chain(states):
    return joined("A{} -> A{}", states - 1) + f"\nstart A0; goal A{states - 1}"


def fan(steps):
    """Breadth-first tree search expands S, ten children, and `steps` - 11 grandchildren."""
    lines = [f"S -> A{i}" for i in range(10)] + [
        f"A{i % 10} -> B{i // 10}" for i in range(steps - 11)
    ]
    return "\n".join([*lines, "G -> S", "search tree"])


def visits(count):
    lines = [f"S -> A{i}; A{i} -> B" for i in range(7)] + [f"B -> C{i}" for i in range(9)]
    return "\n".join([*lines, joined("S -> D{}", count - 78), "G -> S", "limit 3"])


def rules(count):
    pairs = [(a, sign, b) for sign in ("<=", ">=") for a, b in combinations("ABCDEFG", 2)]
    return "A, B, C, D, E, F, G: 1\n" + "\n".join(map(" ".join, pairs[:count]))


def assignments(count):
    """Each value of A costs 1 + 3 + 3 × 2 assignments, and then E is refused."""
    first = "A: 1 2 3 4 5 6\nB: 1 2 3\nC: 1 2\nE: 9\nC = E"
    return "Z: 1\n" * (count - 60) + first


LIMITS = [
    ("minimax", MAX_TYPED, lambda n: "[1, 2]".ljust(n), "20,000 characters"),
    ("minimax", 100, lambda n: str([1] * n), "100 leaves"),
    ("minimax", 12, lambda n: "[" * n + "1" + "]" * n, "12 plies"),
    ("minimax", 300, lambda n: str([[[[[1]]]]] * 59 + [1] * (n - 296)), "300 nodes"),
    (
        "game-tree",
        2000,
        lambda n: str([[[1] * 20, [2] * 10, [3] * 10]] + [4] * (n - 2000)),
        "2,000",
    ),
    ("assign-leaves", 6, lambda n: f"[{','.join('ABCDEFG'[:n])}]", "6 leaves"),
    ("force-cutoff", 12, lambda n: " ".join((["1", "9"] * 7)[:n]) + " below 5", "12 nodes"),
    ("force-cutoff", 50, lambda n: f"1 9 below {n}", "3 to 50"),
    ("chess-material", 6, lambda n: "4k3/8/8/8/8/8/8/4K3 w" + "; -: -" * n, "6 moves"),
    ("chess-material", 6, lambda n: "4k3/8/8/8/8/8/8/4K3 w; -:" + " -" * n, "6 replies"),
    ("ucb1", 8, lambda n: "C=1 " + "1/2 " * n, "8 children"),
    ("flat-playouts", 8, lambda n: "1-2-3 " * n, "8 moves"),
    ("mcts-iteration", 6, lambda n: f"C=1 moves={n} winner=MAX 1/1", "2 to 6"),
    (
        "mcts-iteration",
        26,
        lambda n: "C=1 moves=2 winner=MAX " + "1/1 [" * (n - 1) + "1/1" + "]" * (n - 1),
        "26 nodes",
    ),
    ("bfs-trace", 26, chain, "26 states"),
    ("bfs-trace", 60, edges, "60 edges"),
    ("bfs-trace", 40, fan, "40 steps"),
    ("depth-limited-trace", 80, visits, "80 nodes"),
    ("depth-limited-trace", 20, lambda n: f"S -> G; limit {n}", "0 to 20"),
    ("node-counts", 100, lambda n: f"b={n} d=20", "2 to 100"),
    ("node-counts", 20, lambda n: f"b=100 d={n}", "1 to 20"),
    ("relaxed-heuristics", 12, lambda n: "SG".ljust(n, "."), "at most 12"),
    ("relaxed-heuristics", 12, lambda n: "/".join("SG".ljust(n, ".")), "at most 12"),
    ("mdp-policy", 8, lambda n: "goal: G\n" + joined("S{} go: G cost 1", n), "8 states"),
    ("mdp-policy", 4, lambda n: "goal: G\n" + joined("S a{}: G cost 1", n), "4 actions"),
    ("mdp-policy", 4, lambda n: "goal: G\nS a: " + joined(f"1/{n} G cost 1", n, ","), "4 outcomes"),
    ("value-iteration", 6, lambda n: f"goal: G\nsweeps: {n}\nS a: G cost 1", "1 to 6"),
    ("backtracking", 8, lambda n: joined("X{}: 1", n), "8 variables"),
    ("backtracking", 6, lambda n: "X, Y: " + joined("{}", n, ","), "6 values"),
    ("backtracking", 30, rules, "30 constraints"),
    ("backtracking", 60, assignments, "60 assignments"),
]


@pytest.mark.parametrize(
    ("kind", "limit", "text", "message"), LIMITS, ids=[f"{row[0]} {row[3]}" for row in LIMITS]
)
def test_a_limit_from_both_sides(kind, limit, text, message):
    assert typed(BANK[kind], text(limit)).parts
    with pytest.raises(BankError, match=message):
        typed(BANK[kind], text(limit + 1))


def test_a_name_may_be_a_word_that_joins_lists():
    problem = typed(BANK["bfs-trace"], "WA - OR; OR - CA; start WA; goal CA")
    assert mark(problem, {"path": "WA, OR, CA"}).score == 1


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("bfs-trace", "S -> é; S -> e; e -> G", "two ways"),
        ("forward-checking", "X, Y: none, some; X != Y", "two ways"),
        ("minimax", "[1/997, 1/991]", "rounder numbers"),
        ("minimax", "[1/7001, -5]", "rounder numbers"),
        ("backtracking", "X, Y: 1-3", "each value"),
        ("backtracking", "X, Y: 1 to 3", "each value"),
    ],
)
def test_what_would_be_misread_is_refused(kind, text, message):
    with pytest.raises(BankError, match=message):
        typed(BANK[kind], text)
