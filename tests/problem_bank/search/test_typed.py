import pytest

from problem_bank.errors import TypingError
from problem_bank.generate import typed
from problem_bank.proof import faults
from problem_bank.registry import Bank
from problem_bank.rng import Rng

ASTAR = Bank()["astar-trace"]


@pytest.mark.parametrize(
    "text",
    [
        "S -> A 1; A -> G 2; S -> G 5; h S=3 A=2",
        "\ufeff# Week 3\r\n\r\nS->A:1\r\nA → G = 2  # short\r\nS --> G 5\r\nH: S=3, A=2, G=0\r\n",
        "S->A 1, A->G 2, S->G 5,\nstart S, goal: G\nh S 3\nh A 2.0",
    ],
)
def test_one_graph_typed_in_several_ways(text):
    keys = typed(ASTAR, text).answers()
    assert (keys["path"], keys["cost"]) == (["S", "A", "G"], 3)


@pytest.mark.parametrize(
    ("text", "line", "column", "message"),
    [
        ("S -> A 1\nA -> G x", 2, 8, "expected a cost"),
        ("S -> A 1\nA -> G -2", 2, 8, "negative"),
        ("S -> A 1\nA -> G 2,5", 2, 9, "decimals with a point"),
        ("S -> A 1\nA -> G", 2, 1, "no cost"),
        ("S -> A 1\na -> G 1", 2, 1, "spelled A"),
        ("S - G 1\nG -> S 2", 2, 1, "already joined"),
        ("S -> G 1\nh S=1 Q=2", 2, 7, "no edge touches Q"),
        ("S -> A 1; A -> G 1\nh S=1", 1, 6, "A has no estimate"),
        ("New York -> G 1", 1, 1, "quotes"),
        ("A -> G 1", 1, 9, "which state is the start"),
    ],
)
def test_errors_are_pointed_to(text, line, column, message):
    with pytest.raises(TypingError, match=message) as caught:
        typed(ASTAR, text)
    assert (caught.value.line, caught.value.column) == (line, column)


@pytest.mark.parametrize("seed", range(12))
def test_tangled_graphs_are_drawn_legibly(seed):
    rng = Rng(seed)
    names = [
        "S",
        "G",
        *rng.sample(["A", "B", "C", "D", '"New York"', "Oslo", "E"], rng.integer(1, 7)),
    ]
    pairs = rng.sample([(a, b) for a in names for b in names], 2 * len(names))
    pairs = dict.fromkeys([*pairs, *((name, "G") for name in names)])
    edges = "\n".join(f"{a} -> {b} {rng.integer(1, 120)}" for a, b in pairs)
    assert faults(typed(ASTAR, f"{edges}\nh {' '.join(f'{name}=0' for name in names)}")) == []
