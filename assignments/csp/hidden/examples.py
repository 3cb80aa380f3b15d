"""Small cases, each chosen for the mistake that it exposes."""

from itertools import combinations, permutations, product
from typing import Any

from autograder.authoring import Named

from ..public.harness import Case
from .networks import TUPLES, csp, needle

TWO = csp({"A": [1, 2], "B": [1, 2]}, "A != B")
LESS = [csp({"A": [2, 1], "B": [3, 2]}, "A < B"), csp({"A": [2, 3], "B": [1, 2]}, "B < A")]


def queens(size: int) -> Named:
    names, rows = "ABCDE"[:size], range(1, size + 1)
    rules = [
        (x, [(a, b) for a in rows for b in rows if abs(a - b) in (0, j - i)], y)
        for (i, x), (j, y) in combinations(enumerate(names), 2)
    ]
    return Named(f"{size} queens", csp(dict.fromkeys(names, rows), *rules))


def _in_every_order(case: Case) -> list[Case]:
    """Return the case in every order, so that any search must undo some first choice."""
    return [
        case | {"domains": {x: values[::way] for x, values in order}}
        for order in permutations(case["domains"].items())
        for way in (1, -1)
    ]


EASY = [csp({"A": [1]}), TWO]
PAIRS = [*LESS, csp({"A": [1, 2], "B": [2, 1]}, "A == B")]
TIGHT = _in_every_order(csp({"A": [1, 2], "B": [1, 2], "C": [1]}, "A != B", "B != C"))
# All domains are alike in size, so the fewest remaining values cannot dodge the bad first choice.
STUBBORN = _in_every_order(
    csp(
        {"A": [1, 3], "B": [1, 2], "C": [2, 1], "D": [2, 3]}, "A != B", "A != C", "B != C", "A != D"
    )
)[::3]
# The value whose deletion empties a domain is one that the only solution needs.
WIPED_OUT = _in_every_order(
    csp(
        {"A": [1, 3], "B": [1, 2], "C": [2, 1], "D": [1, 3]},
        *("A != B", "A != C", "B != C", "A != D", "B != D"),
    )
)[::3]
LONG = [Named("the needle", needle([1, 2, 3, 4, 5, 6, 9][::way])) for way in (1, -1)]
UNSOLVABLE = [
    csp({"A": [1], "B": [1]}, "A != B"),
    Named(
        "a triangle, two colours", csp(dict.fromkeys("ABC", (1, 2)), "A != B", "B != C", "C != A")
    ),
]
EMPTY = [
    Named("no variables", csp({})),
    Named("an empty domain", csp({"A": []})),
    Named("an island with no values", csp({"A": [1, 2], "B": [1, 2], "C": []}, "A != B")),
    Named("no constraints", csp({"A": [1], "B": [1], "C": [2, 1]})),
]
ALL_BUT_TWOS = [pair for pair in product((1, 2, 3), repeat=2) if pair != (2, 2)]
MIXED = [
    Named(
        "a circle of inequalities", csp(dict.fromkeys("ABC", (1, 2, 3)), "A < B", "B < C", "C < A")
    ),
    csp(dict.fromkeys("ABC", (1, 2, 3)), "C < B", "B < A"),
    Named(
        "a wipe-out from either end",
        csp({"A": [1, 2, 3], "B": [1, 2, 3]}, ("A", ALL_BUT_TWOS, "B")),
    ),
    *map(queens, (3, 4, 5)),
]
ODD = [
    Named("falsy values", csp({"A": [0, ""], "B": [0, ""]}, "A != B", falsy=True)),
    Named("falsy variables", csp({0: [1, 2], "": [1, 2]}, (0, "!=", ""), falsy=True)),
    Named("equal tuples", csp(dict.fromkeys(TUPLES[:2], TUPLES[:2]), (TUPLES[0], "!=", TUPLES[1]))),
]


def trying(case: Case, variable: Any, value: Any, given: Any = None) -> Case:
    """Add the arguments of one step to a case. `given` defaults to the full domains."""
    last = case["domains"] if given is None else given
    return case | {"variable": variable, "value": value, "given": last}


ONE_NEIGHBOUR = [trying(TWO, "B", value, {"A": 1}) for value in (1, 2)]
SEVERAL = [trying(TWO, "A", 1, {}), trying(TWO, "A", 1, {"B": 1})]
FALSY_VALUE = [trying(ODD[0].value, "B", 0, {"A": 0})]
STAR = [
    Named(
        "conflicting values side by side", trying(csp({"A": [2], "B": [1, 2, 3]}, "A < B"), "A", 2)
    )
]
ONE_STEP = [
    Named("a wipe-out", trying(csp({"A": [1], "B": [1]}, "A != B"), "A", 1)),
    trying(csp(dict.fromkeys("ABC", (1, 2)), "A != B", "B != C"), "A", 1),
]
ANY_SIZES = [
    ({"A": [1], "B": []},),
    ({"A": [1, 2], "B": [3]},),
    ({"A": [1, 2], "B": [1, 2]},),
    ({"A": list(range(1001)), "B": list(range(1000))},),
]
LONGEST = [({"A": list(range(10_000))},)]
