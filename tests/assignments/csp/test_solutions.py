"""Solutions as students write them: the right ones earn everything, and a slip costs its line."""
# ruff: noqa: E501

import pytest

from tests.assignments.verdicts import edited, losses

pytestmark = pytest.mark.xdist_group("csp")

SOLVER = """
import copy, functools, itertools, random

def is_consistent(csp, variable, value, assignment):
    for n in csp.neighbors[variable]:
        if n in assignment:
            if not csp.allows(variable, value, n, assignment[n]):
                return False
    return True

def valid(csp, done):
    return all([csp.allows(x, done[x], y, done[y]) for x in done for y in done if x != y])

def pick(csp, free, domains):
    return free[0]

def backtracking_search(csp):
    done = {}
    def go():
        free = [v for v in csp.variables if v not in done]
        if not free:
            return True
        var = pick(csp, free, csp.domains)
        for val in list(csp.domains[var]):
            if is_consistent(csp, var, val, done):
                done[var] = val
                if go():
                    return True
                del done[var]
        return False
    return done if go() else None

def forward_check(csp, variable, value, domains):
    new = {v: list(d) for v, d in domains.items()}
    del new[variable]
    for n in csp.neighbors[variable]:
        if n in new:
            for b in list(new[n]):
                if not csp.allows(n, b, variable, value):
                    new[n].remove(b)
    return new

def fewest_remaining_values(domains):
    return sorted(domains, key=lambda v: len(domains[v]))[0]

def arcs(csp, domains):
    changed = True
    while changed:
        changed = False
        for x in domains:
            for y in csp.neighbors[x]:
                if y in domains:
                    kept = [a for a in domains[x] if any(csp.allows(x, a, y, b) for b in domains[y])]
                    changed |= kept != domains[x]
                    domains[x] = kept
    return domains

def forward_checking_search(csp):
    def go(done, domains):
        if not domains:
            return done
        var = pick(csp, list(domains), domains)
        for val in list(domains[var]):
            left = forward_check(csp, var, val, domains)
            if any(len(d) == 0 for d in left.values()): continue
            found = go({**done, var: val}, left)
            if found is not None:
                return found
        return None
    return go({}, {v: list(csp.domains[v]) for v in csp.variables})
"""

UNDO_LOG = """
def forward_checking_search(csp):
    left, done = {v: set(csp.domains[v]) for v in csp.variables}, {}
    def go(i):
        if i == len(csp.variables):
            return True
        x = csp.variables[i]
        for a in list(left[x]):
            done[x] = a
            log = [(y, b) for y in csp.neighbors[x] if y not in done for b in left[y] if not csp.allows(x, a, y, b)]
            for y, b in log: left[y].discard(b)
            if all(left[y] for y, _ in log) and go(i + 1):
                return True
            for y, b in log: left[y].add(b)
            del done[x]
        return False
    return done if go(0) else None
"""

MODELS = """
class MapColouring:
    def __init__(self, regions, borders, colours):
        self.variables = list(regions)
        self.domains = dict.fromkeys(regions, list(colours))
        self.neighbors = {r: set() for r in regions}
        for x, y in borders:
            self.neighbors[x].add(y)
            self.neighbors[y].add(x)
    def allows(self, x, a, y, b):
        return a != b

class Sudoku:
    def __init__(self, grid):
        n = len(grid)
        self.k = int(n ** 0.5)
        self.variables = [(r, c) for c in range(n) for r in range(n)]
        self.neighbors = {x: [y for y in self.variables if y != x and self.sees(x, y)] for x in self.variables}
        self.domains = {(r, c): [grid[r][c]] if grid[r][c] else [v for v in range(1, n + 1)] for r, c in self.variables}
    def sees(self, x, y):
        k = self.k
        return x[0] == y[0] or x[1] == y[1] or (x[0] // k, x[1] // k) == (y[0] // k, y[1] // k)
    def allows(self, x, a, y, b):
        return a != b or not self.sees(x, y)

class ShiftSchedule:
    def __init__(self, available, crew=1):
        self.variables = [(n, p) for p in range(crew) for n in range(len(available))]
        self.domains = {v: tuple(available[v[0]]) for v in self.variables}
        self.neighbors = {x: [y for y in self.variables if x != y and -1 <= x[0] - y[0] <= 1] for x in self.variables}
    def allows(self, x, a, y, b):
        return not a == b
"""

BT, FC, STEP, FITS = (
    "backtracking_search",
    "forward_checking_search",
    "forward_check",
    "is_consistent",
)
ORDERS = {
    "first": "free[0]",
    "last": "free[-1]",
    "random": "random.choice(free)",
    "fewest": "min(free, key=lambda v: (len(domains[v]), -len(csp.neighbors[v])))",
}
AS_FORWARD = (
    "def forward_checking_search(csp):",
    "def forward_checking_search(csp):\n    return backtracking_search(csp)",
)
NO_WIPEOUT = ("if any(len(d) == 0 for d in left.values()): continue", "pass")
AT_END = (
    "if is_consistent(csp, var, val, done)",
    "if True",
    "free:\n            return True",
    "free:\n            return valid(csp, done)",
)
UNEQUAL = (
    "not csp.allows(variable, value, n, assignment[n])",
    "value == assignment[n]",
    "not csp.allows(n, b, variable, value)",
    "b == value",
)
LATE = ("for d in left.values()): continue", "for d in domains.values()): continue")
AFRESH = ("left = forward_check(csp, var, val, domains)", "left = {v: [b for b in csp.domains[v] if is_consistent(csp, v, b, {**done, var: val})] for v in domains if v != var}")  # fmt: skip
LEAST_CONSTRAINING = ("in list(domains[var])", "in sorted(domains[var], key=lambda a: -sum(map(len, forward_check(csp, var, a, domains).values())))")  # fmt: skip
VALUES_BACKWARDS = ("in list(csp.domains[var])", "in csp.domains[var][::-1]", "in list(domains[var])", "in domains[var][::-1]")  # fmt: skip
SHALLOW = ("{v: list(d) for v, d in domains.items()}", "dict(domains)")


def giving_up(steps):
    return (
        "    def go():\n", f"    steps = itertools.count()\n    def go():\n        if next(steps) > {steps}: return False\n",
        "    def go(done, domains):\n", f"    steps = itertools.count()\n    def go(done, domains):\n        if next(steps) > {steps}: return None\n",
    )  # fmt: skip


def ordered(order):
    return "return free[0]", f"return {ORDERS[order]}"


RIGHT = {
    **{f"{name}, {order} variable": (name, *ordered(order)) for name in (BT, FC) for order in ORDERS},
    **{name: (name,) for name in (FITS, STEP, "fewest_remaining_values", "MapColouring", "Sudoku", "ShiftSchedule")},
    "checking everything after assigning": (BT, "is_consistent(csp, var, val, done)", "valid(csp, {**done, var: val})"),
    "backtracking on a deep copy": (BT, "    done = {}", "    done, csp = {}, copy.deepcopy(csp)"),
    "asking everyone, both ways round": (FITS, "    for n in csp.neighbors[variable]:\n        if n in assignment:", "    return valid(csp, {**assignment, variable: value})\n    for n in ():\n        if n:"),
    "an undo log": (FC, "def arcs(", UNDO_LOG + "\ndef arcs(", "def forward_checking_search(csp):\n    def go(done", "def unused(csp):\n    def go(done"),
    "arc consistency throughout": (FC, "left = forward_check(csp, var, val, domains)", "left = arcs(csp, forward_check(csp, var, val, domains))"),
    "least constraining value, rechecked, asked thrice": (
        FC, *LEAST_CONSTRAINING,
        "not csp.allows(n, b, variable, value)", "not all([csp.allows(n, b, variable, value), csp.allows(variable, value, n, b), csp.allows(n, b, variable, value)])",
        "            left = forward", "            if not valid(csp, {**done, var: val}): continue\n            left = forward",
    ),
    "working the domains out afresh each time": (FC, *AFRESH),
    "testing for a wipe-out on entry": (FC, *NO_WIPEOUT, "        if not domains:", "        if not all(domains.values()): return None\n        if not domains:"),
    "no wipe-out test, but the emptied variable is next": (FC, *NO_WIPEOUT, *ordered("fewest")),
    "a table of allows, made first": (FC, "    def go(done", "    csp = copy.copy(csp); table = {(x, a, y, b): csp.allows(x, a, y, b) for x in csp.variables for a in csp.domains[x] for y in csp.neighbors[x] for b in csp.domains[y]}\n    csp.allows = lambda *question: table[question]\n    def go(done"),
    "asking so often that the needle is cut short": (BT, "is_consistent(csp, var, val, done)", "valid(csp, done) and valid(csp, {**done, var: val})"),
    "every cell a neighbour": ("Sudoku", " and self.sees(x, y)]", "]"),
    "clues struck from the blanks": ("Sudoku", "range(1, n + 1)]", "range(1, n + 1) if all(grid[i][j] != v for i, j in self.neighbors[r, c])]"),
}  # fmt: skip

WRONG = {
    **{f"plain as forward, {order}": ({"looks_ahead": "fc-no-wipeout-test"}, FC, *AS_FORWARD, *ordered(order)) for order in ORDERS},
    **{f"no wipe-out test, {order}": ({"looks_ahead": "fc-no-wipeout-test"}, FC, *NO_WIPEOUT, *ordered(order)) for order in ("first", "last", "random")},
    **{f"checks at the end, {order}": ({"early": None}, BT, *AT_END, *ordered(order)) for order in ("first", "random")},
    **{f"gives up, {name}, {order}": ({"backs_up": "csp-gives-up"}, name, *giving_up(1000), *ordered(order)) for name in (BT, FC) for order in ("first", "fewest")},
    "gives up, values backwards": ({"backs_up": "csp-gives-up"}, BT, *giving_up(100), *VALUES_BACKWARDS),
    **{f"late wipe-out test, {order}": ({"looks_ahead": "fc-no-wipeout-test"}, FC, *LATE, *ordered(order)) for order in ("first", "last", "random")},
    "stops pruning at a wipe-out but goes on, last variable": (
        {"looks_ahead": "fc-no-wipeout-test"}, FC, *NO_WIPEOUT, *ordered("last"), "new[n].remove(b)\n", "new[n].remove(b)\n            if not new[n]: break\n",
        "            left = forward", "            if not is_consistent(csp, var, val, done): continue\n            left = forward",
    ),
    "late wipe-out test, afresh": ({"looks_ahead": "fc-no-wipeout-test"}, FC, *LATE, *AFRESH),
    "late wipe-out test, least constraining": ({"looks_ahead": "fc-no-wipeout-test"}, FC, *LATE, *LEAST_CONSTRAINING),
    "no unassign, backwards": ({"backs_up": None}, BT, "del done[var]", "pass", *VALUES_BACKWARDS, *ordered("last")),
    "a wipe-out ends the turn, backwards": ({"backs_up": None}, FC, "left.values()): continue", "left.values()): break", *VALUES_BACKWARDS, *ordered("last")),
    "shares the CSP's lists": ({"backs_up": "fc-shallow-copy"}, FC, *SHALLOW, "{v: list(csp.domains[v]) for v in csp.variables}", "dict(csp.domains)"),
    "values in the constraint's order": ({"constraints": "csp-constraint-reversed"}, FC, "csp.allows(n, b, variable, value)", "csp.allows(min(n, variable, key=str), value, max(n, variable, key=str), b)"),
    "stops pruning at a wipe-out": ({"one_step": None}, STEP, "new[n].remove(b)\n", "new[n].remove(b)\n            if not new[n]: break\n"),
    "arc consistency once, then plain": ({"looks_ahead": "fc-no-wipeout-test"}, FC, *AS_FORWARD, "    done = {}", "    done, csp = {}, copy.deepcopy(csp); arcs(csp, csp.domains)"),
    "every variable at each level": ({"early": None}, BT, "var = pick(csp, free, csp.domains)\n        for val in list(csp.domains[var])", "for var, val in [(v, a) for v in free for a in csp.domains[v]]"),
    "every variable at each level, forward": ({"looks_ahead": None}, FC, "var = pick(csp, list(domains), domains)\n        for val in list(domains[var])", "for var, val in [(v, a) for v in domains for a in domains[v]]"),
    "forgets deletions, fewest": (
        {"looks_ahead": None}, FC, *ordered("fewest"), "list(d) for v, d in domains.items()", "list(csp.domains[v]) for v in domains",
        "            left = forward", "            if not is_consistent(csp, var, val, done): continue\n            left = forward",
    ),
    "a wipe-out ends the turn": ({"backs_up": "csp-cannot-back-up"}, FC, "left.values()): continue", "left.values()): break"),
    "no restore after a wipe-out, fewest": (
        {"backs_up": "csp-cannot-back-up"}, FC, *RIGHT["an undo log"][1:], "csp.variables[i]", "min((v for v in left if v not in done), key=lambda v: len(left[v]))",
        "set(csp.domains", "list(csp.domains", ".discard(", ".remove(", ".add(", ".append(",
        "            if all(left[y]", "            if not all(left[y] for y, _ in log): del done[x]; continue\n            if all(left[y]",
    ),
    "9999 for infinity": ({"any_sizes": None}, "fewest_remaining_values", "sorted(domains, key", "sorted((v for v in domains if len(domains[v]) < 9999), key"),
    "no unassign": ({"backs_up": "csp-no-unassign"}, BT, "del done[var]", "pass"),
    "not equal": ({"constraints": "csp-assumes-not-equal"}, BT, *UNEQUAL),
    "not equal, forward": ({"constraints": "csp-assumes-not-equal"}, FC, *UNEQUAL),
    "not equal, one step": ({"constraints": "csp-assumes-not-equal"}, STEP, *UNEQUAL),
    "values swapped": ({"constraints": "csp-constraint-reversed"}, BT, "(variable, value, n, assignment[n])", "(n, value, variable, assignment[n])"),
    "falsy": ({"manners": "falsy-value"}, FITS, "if n in assignment", "if assignment.get(n)"),
    "falsy in a search": ({"manners": "falsy-value"}, BT, "if n in assignment", "if assignment.get(n)"),
    "first neighbour": ({"all_neighbours": "first-neighbour-only"}, FITS, "                return False\n    return True", "                return False\n            break\n    return True"),
    "False for failure": ({"unsolvable": "failure-not-none"}, BT, "else None", "else False"),
    "no variables": ({"empty": None}, BT, "done if go() else", "done if go() and done else"),
    "sorts the variables": ({"manners": None}, BT, "return free[0]", "return min(free)"),
    "shallow copy": ({"backs_up": "csp-cannot-back-up"}, FC, *SHALLOW),
    "shallow copy, fewest": ({"backs_up": None}, FC, *SHALLOW, *ordered("fewest")),
    "no restore": ({"backs_up": None}, FC, *RIGHT["an undo log"][1:], "for y, b in log: left[y].add(b)", "pass"),
    "shallow step": ({"manners": "fc-shallow-copy"}, STEP, *SHALLOW),
    "removes while iterating": ({"constraints": "fc-remove-while-iterating"}, STEP, "in list(new[n])", "in new[n]"),
    "removes while iterating, in a search": ({"constraints": "fc-remove-while-iterating"}, FC, "in list(new[n])", "in new[n]"),
    "keeps the variable": ({"shape": "fc-keeps-variable"}, STEP, "del new[variable]", "new[variable] = [value]"),
    "drops the variable by identity": ({"manners": "fc-keeps-variable"}, STEP, "domains.items()}\n    del new[variable]", "domains.items() if v is not variable}"),
    "gives up": ({"one_step": "fc-step-gives-up"}, STEP, "return new", "return new if all(new.values()) else None"),
    "one-way borders": ({"mutual": "csp-one-direction"}, "MapColouring", "self.neighbors[y].add(x)", "pass"),
    "identity": ({"rules": None}, "MapColouring", "return a != b\n", "return a is not b\n"),
    "no boxes": ({"rules": "sudoku-ignores-box"}, "Sudoku", " or (x[0] // k, x[1] // k) == (y[0] // k, y[1] // k)", ""),
    "boxes always three": ({"rules": None}, "Sudoku", "int(n ** 0.5)", "3"),
    "clues ignored": ({"domains": "sudoku-ignores-clues"}, "Sudoku", "if grid[r][c] else", "if False else"),
    "own neighbour": ({"mutual": "model-own-neighbour"}, "ShiftSchedule", "x != y and -1", "-1"),
    "same night": ({"rules": "shifts-same-night"}, "ShiftSchedule", "-1 <= x[0] - y[0] <= 1", "abs(x[0] - y[0]) == 1"),
    "allows everything": ({"variables": None}, "ShiftSchedule", "not a == b", "True"),
    "allows nothing": ({"variables": None}, "ShiftSchedule", "not a == b", "False"),
}  # fmt: skip


def marked(mark_source, question, *changes):
    source = MODELS if question[0].isupper() else SOLVER
    return mark_source("csp", question, edited(source, *changes))


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_solution_earns_full_marks(mark_source, style):
    result = marked(mark_source, *RIGHT[style])
    assert (losses(result), result.score) == ({}, result.max_score)


@pytest.mark.parametrize("slip", WRONG)
def test_a_slip_costs_one_line(mark_source, slip):
    expected, *solution = WRONG[slip]
    assert losses(marked(mark_source, *solution)) == expected
