"""The CSP kinds' keys, against solvers that work everything out afresh from the definitions."""

from math import isqrt

import pytest

from problem_bank.csp import KINDS
from problem_bank.errors import BankError
from problem_bank.generate import generate, named, typed
from problem_bank.marking import mark
from problem_bank.proof import faults
from tests.problem_bank.proof import instances

BACKTRACKING, FORWARD, SUDOKU = KINDS
SIGNS = {
    "≠": lambda a, b: a != b,
    "=": lambda a, b: a == b,
    "<": lambda a, b: int(a) < int(b),
    ">": lambda a, b: int(a) > int(b),
    "≤": lambda a, b: int(a) <= int(b),
    "≥": lambda a, b: int(a) >= int(b),
}


def legal(network, given):
    return all(SIGNS[s](given[x], given[y]) for x, s, y in network.rules if {x, y} <= set(given))


def remaining(network, given):
    return {
        x: [value for value in values if legal(network, given | {x: value})]
        for x, values in network.domains.items()
        if x not in given
    }


def visited(network, method):
    """Each partial assignment that the search makes, up to the first that is complete."""
    agenda, seen = [{}], []
    while agenda:
        seen.append(given := agenda.pop())
        left = remaining(network, given)
        if not left:
            break
        if method == "plain" or all(left.values()):
            x = sorted(left, key=lambda x: len(left[x]) * (method == "fewest"))[0]
            agenda += [given | {x: value} for value in reversed(left[x])]
    return seen[1:]


def spelled(given):
    return [f"{x}={value}" for x, value in given.items()]


def check_backtracking(spec, problem):
    seen, key = visited(*spec), problem.answers()
    solution = seen[-1] if len(seen[-1]) == len(spec.network.domains) else {}
    assert key["assignments"] == [spelled(given)[-1] for given in seen]
    assert key["undone"] == len(seen) - len(solution)
    assert set(key["solution"]) == set(spelled(solution))
    told = [frame.why for frame in problem.traces[0].frames]
    assert sum("undo " in why.lower() for why in told) == key["undone"]


def check_table(network, problem):
    assert problem.answers() == {
        f"row{row}.{x}": values
        for row, table in enumerate(
            filter(None, (remaining(network, given) for given in visited(network, "forward"))), 1
        )
        for x, values in table.items()
    }


def test_backtracking():
    for spec, problem in instances("backtracking"):
        check_backtracking(spec, problem)


def test_forward_checking():
    for network, problem in instances("forward-checking"):
        check_table(network, problem)


def test_sudoku():
    for (grid, asked), problem in instances("sudoku-domains"):
        size, box, left = len(grid), isqrt(len(grid)), {}
        for letter, (r, c) in zip("ABCDEF", asked, strict=False):
            band = grid[r // box * box :][:box]
            seen = {*grid[r], *(row[c] for row in grid)}
            seen |= {clue for row in band for clue in row[c // box * box :][:box]}
            left[letter] = [str(value) for value in range(1, size + 1) if value not in seen]
            assert grid[r][c] == 0 and problem.answers()[letter] == left[letter] != []
        fewest = min(map(len, left.values()))
        assert set(problem.fields[-1].accepted) == {x for x in left if len(left[x]) == fewest}


@pytest.mark.parametrize(
    "text",
    [
        BACKTRACKING.syntax,
        "X, Y, Z in {a, b}\r\nX <> Y; Y != Z; X ≠ Z  # no solution",
        "X Y: -1 0 10 9; X >= Y; Y != X; X1: 10, 9; X1 == Y",
        "A, B: 1",
        "A, B, C, D, E: 1 2 3 4 5\n"
        + "; ".join(f"{x} != {y}" for x in "ABCDE" for y in "ABCDE" if x < y),
    ],
)
@pytest.mark.parametrize("method", ["plain", "forward", "fewest"])
def test_typed_csps(text, method):
    full = f"{text}\nmethod: {method}"
    trace, table = typed(BACKTRACKING, full), typed(FORWARD, text)
    check_backtracking(BACKTRACKING.read(full), trace)
    check_table(FORWARD.read(text), table)
    assert faults(trace) == faults(table) == []


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        (FORWARD, "X, Y: 1, 2\nX < Z", "Line 2, column 5: Z has no domain"),
        (FORWARD, "X, Y: red, blue\nX < Y", "Line 2, column 1: < compares whole numbers"),
        (FORWARD, "X, Y: 1, 2\nX != 1", "leave it out of the domain"),
        (FORWARD, "X, Y: 1, 2\nX != X", "two different"),
        (FORWARD, "X, Y: 1, 1", "column 10: 1 is already"),
        (FORWARD, "X, X: 1", "already has a domain"),
        (FORWARD, "X, Y: {1, 2", "expected a whole number"),
        (FORWARD, "A B C D E F G H I: 1", "at most 8 variables"),
        (BACKTRACKING, "A B C D E F: 1 2 3 4; G H: 1; G != H", "too many to trace"),
        (SUDOKU, "1 A . 1 / . . 2 B / . 3 . . / C . . 4", "column 7: there is already a 1"),
        (SUDOKU, "1 A . . / . . 2 C / . 3 . . / . . . 4", "no letter skipped"),
        (SUDOKU, "1 A . . / . . 2 B", "this has 8"),
    ],
)
def test_a_typing_error_is_pointed_to(kind, text, message):
    with pytest.raises(BankError, match=message):
        typed(kind, text)


SMALL = "S, T: red, green; U: red; S != U"


@pytest.mark.parametrize(
    "answer",
    [
        "S=red, T=red, T=green, S=green, T=red, U=red",
        "s = R; t = R; t = G; s = G; t = R; u = R",
        "(S, red) (T, red) (T, green) (S, green) (T, red) (U, red)",
        "S: red -> T: red -> T: green -> S: green -> T: red -> U: red",
    ],
)
def test_assignments_are_read_as_people_type_them(answer):
    assert mark(typed(BACKTRACKING, SMALL), {"assignments": answer}).fields[0].verdict == "right"


@pytest.mark.parametrize("answer", ["S=red, T", "U=green", "red=S", "S=pink"])
def test_a_broken_assignment_is_explained(answer):
    assert mark(typed(BACKTRACKING, SMALL), {"assignments": answer}).unreadable


def test_looking_ahead_is_named_and_followed_through():
    marks = mark(typed(BACKTRACKING, SMALL), {"assignments": "S r S g T r U r", "undone": "1"})
    assert marks.mistakes == ["csp-looks-ahead"]
    assert [field.verdict for field in marks.fields[:2]] == ["partial", "follow-through"]


def test_a_slip_in_the_table_costs_one_cell():
    problem = typed(FORWARD, "X, Y, Z: 1, 2, 3; X != Z; Y < Z")
    assert mark(problem, {"domains": "123 | 23; 23"}).score == problem.points
    marks = mark(problem, {"domains": "123 | 13; 3"})
    assert [field.verdict for field in marks.fields] == ["right", "wrong", "follow-through"]


def test_the_next_cell_follows_from_the_students_own_domains():
    problem = typed(SUDOKU, SUDOKU.syntax)
    assert problem.answers() == {"A": ["2", "4"], "B": ["1", "3"], "C": ["2"], "next": "C"}
    assert mark(problem, {"A": "2", "C": "1 2", "next": "a"}).fields[-1].verdict == "follow-through"


def test_australia_needs_backtracking_in_a_poor_order():
    assert named(BACKTRACKING, "australia").measures["undone"] > 0


def test_an_unsolvable_problem_can_be_asked_for():
    problem = generate(BACKTRACKING, 0, "variables=4 undone=4..8 solvable=no")
    assert problem.answers()["solution"] == [] and faults(problem) == []
    assert mark(problem, {"solution": "none"}).score == 1
