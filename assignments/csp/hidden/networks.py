"""Random CSPs, and traps: cases that a solver with a certain mistake cannot finish."""

from collections.abc import Sequence
from itertools import combinations, product
from random import Random
from string import ascii_uppercase
from typing import Any

from reference.csp import RelationCSP, forward_checking_search, is_consistent

from ..public.harness import SIGNS, Case, Rule, relation

# No two of these can be ordered. The first few are falsy, and an equal tuple is a new object.
ODD = [0, "", (), frozenset(), (0, 0), ("", 0), ((), 0), (frozenset(), 0)]
# The two kinds of awkward label, kept apart so that a failure shows which is the trouble.
WITH_FALSY: list[Any] = [0, "", (), 1, "A", "B"]
TUPLES: list[Any] = [(0, 1), ("", 1), ((), 1), (frozenset(), 1), ((0,), 1), (None, 1)]
TRAP_BUDGET = 300_000  # as the handout promises


def csp(domains: dict[Any, Sequence[Any]], *rules: Rule | str, **more: Any) -> Case:
    """Return a case with these domains and rules. A rule may be written like "A < B"."""
    spelt = [tuple(rule.split()) if isinstance(rule, str) else rule for rule in rules]
    return {"domains": {x: list(values) for x, values in domains.items()}, "rules": spelt, **more}


def model(case: Case) -> RelationCSP:
    return RelationCSP(case["domains"], [(r[0], relation(r), r[2]) for r in case["rules"]])


def solvable(case: Case) -> bool:
    return forward_checking_search(model(case)) is not None


def _shuffled(rng: Random, items: Any) -> list[Any]:
    return rng.sample(list(items), len(items))


def _pairs(rng: Random, names: Sequence[Any], density: float) -> list[list[Any]]:
    pairs = [_shuffled(rng, pair) for pair in combinations(names, 2) if rng.random() < density]
    return _shuffled(rng, pairs)


def roomy(rng: Random, size: int = 0, colours: int = 4) -> Case:
    """Return a map with more colours than any region has borders, so no search backs up."""
    names = [f"r{n}" for n in range(size)] if size else list("ABCDE"[: rng.randint(2, 5)])
    rules: list[Rule] = []
    borders = dict.fromkeys(names, 0)
    for x, y in _pairs(rng, names, 0.8):
        if max(borders[x], borders[y]) < colours - 1:
            rules.append((x, "!=", y))
            borders[x] += 1
            borders[y] += 1
    return csp({x: range(1, colours + 1) for x in _shuffled(rng, names)}, *rules)


def large(rng: Random) -> Case:
    return roomy(rng, 60, 5) | {"budget": 5_000_000}


def colouring(rng: Random, *, has_solution: bool) -> Case:
    """Return a map with two or three colours each, so early choices are often undone."""
    while True:
        names = "ABCDEF"[: rng.randint(3, 6)]
        domains = {x: rng.sample([1, 2, 3], rng.choice([1, 2, 2, 2, 3])) for x in names}
        case = csp(dict(domains), *((x, "!=", y) for x, y in _pairs(rng, names, 0.65)))
        if solvable(case) == has_solution:
            return case


def mixed(rng: Random, size: int = 0) -> Case:
    """Return a CSP with any constraints. Most fit one assignment, so most cases are solvable."""
    names = _shuffled(rng, "ABCDE"[: size or rng.randint(3, 5)])
    domains = {x: rng.sample(range(1, 6), rng.randint(2, 4)) for x in names}
    planted = {x: rng.choice(values) for x, values in domains.items()}
    rules: list[Rule] = []
    for x, y in _pairs(rng, names, 1 if size else 0.65):
        bans = [pair for pair in product(domains[x], domains[y]) if rng.random() < 0.4]
        options = [(x, sign, y) for sign in [*SIGNS, "<", ">", bans]]
        fitting = [rule for rule in options if relation(rule)(planted[x], planted[y])]
        rules.append(rng.choice(fitting if rng.random() < 0.85 else options))
    return csp(dict(domains), *rules)


def supported_pair(rng: Random) -> Case:
    """Return two variables in which every value has a partner, so no search backs up."""
    while True:
        case = mixed(rng, 2)
        if all(
            solvable(case | {"domains": case["domains"] | {x: [a]}})
            for x, values in case["domains"].items()
            for a in values
        ):
            return case


def odd(rng: Random) -> Case:
    """Return a colouring with unusual variables and values, such as 0 and ()."""
    case = rng.choice([roomy(rng), colouring(rng, has_solution=rng.random() < 0.8)])
    labels = rng.choice([WITH_FALSY, TUPLES])
    names = dict(zip(case["domains"], _shuffled(rng, labels), strict=False))
    values = dict(enumerate(_shuffled(rng, labels[:4]), 1))
    domains = {names[x]: [values[a] for a in domain] for x, domain in case["domains"].items()}
    rules = [(names[x], sign, names[y]) for x, sign, y in case["rules"]]
    return csp(dict(domains), *rules, falsy=labels is WITH_FALSY)


def with_assignment(rng: Random, case: Case, share: float = 0.8) -> Case:
    """Add a variable and a value to try, and a consistent assignment of some other variables."""
    variable, *others = _shuffled(rng, case["domains"])
    problem = model(case)
    given: dict[Any, Any] = {}
    for x in others:
        fitting = [a for a in case["domains"][x] if is_consistent(problem, x, a, given)]
        if fitting and rng.random() < share:
            given[x] = rng.choice(fitting)
    value = rng.choice(case["domains"][variable])
    return case | {"variable": variable, "value": value, "given": given}


def with_domains(rng: Random, case: Case, *, midway: bool = False, spare: int = 1) -> Case:
    """Add a step to take. If `midway`, some variables and values are gone, but `spare` remain."""
    variable = rng.choice(list(case["domains"]))
    given = {}
    for x, values in case["domains"].items():
        if not midway:
            given[x] = list(values)
        elif x == variable or rng.random() < 0.7:
            kept = rng.sample(values, rng.randint(min(spare, len(values)), len(values)))
            given[x] = [a for a in values if a in kept]
    return case | {"variable": variable, "value": rng.choice(given[variable]), "given": given}


def star(rng: Random) -> Case:
    """Return a step that empties no domain, and whose constraints all join the assigned one."""
    while True:
        case = with_domains(rng, mixed(rng))
        case["rules"] = [r for r in case["rules"] if case["variable"] in (r[0], r[2])]
        if solvable(case | {"domains": case["domains"] | {case["variable"]: [case["value"]]}}):
            return case


def sized(rng: Random, sizes: Sequence[int], names: Sequence[Any] = "ABCDEF") -> tuple[Any]:
    chosen = rng.sample(list(names), rng.randint(1, 6))
    lengths = rng.sample(sizes, len(chosen))
    return ({x: rng.sample(range(n + 9), n) for x, n in zip(chosen, lengths, strict=True)},)


def needle(values: Sequence[int]) -> Case:
    """Return a CSP whose only solution is all 9s.

    A search that tries 9 last must first make some 2,000 assignments.
    """
    names = ascii_uppercase[:7]
    return csp(
        dict.fromkeys(names, values),
        *((x, "differ, or both 9", y) for x, y in combinations(names, 2)),
        budget=60_000,
        may_be_stopped=True,
        keep=1100,  # every pair of choices
        story="7 variables, A to G, each from 1 to 6, or 9. They must all differ, or all be 9.",
    )


def quarrel(budget: int) -> Case:
    """Return a trap with one assignment to try, but millions of orders in which to make it."""
    names = ascii_uppercase[:12]
    return csp(
        dict.fromkeys(names, (1,)),
        *((x, "!=" if x + y == "FG" else "==", y) for x, y in combinations(names, 2)),
        trap="quarrel",
        budget=budget,
        story="12 variables, A to L, each in {1}. F and G must differ; other pairs must be equal.",
        way_out="There is only one assignment to try, in whatever order it is made.",
    )


def crowd(budget: int) -> Case:
    """Return a trap in which any four variables conflict.

    A search that checks each value as it assigns it ends at once.
    """
    names = ascii_uppercase[:16]
    return csp(
        dict.fromkeys(names, (1, 2, 3)),
        *((x, "!=", y) for x, y in combinations(names, 2)),
        trap="crowd",
        budget=budget,
        story="16 variables, A to P, each in {1, 2, 3}. They must all differ.",
        way_out="Any four of these variables are enough to show that there is no solution.",
    )


def vetoes() -> Case:
    """Return a trap in which every first choice empties a domain, in any order of variables."""
    names = ascii_uppercase[:13]
    return csp(
        {x: [y for y in names if y != x] for x in names},
        *((x, "veto", y) for x, y in combinations(names, 2)),
        trap="vetoes",
        keep=2000,  # all that one guest's values call for, and then a look from a second guest
        budget=TRAP_BUDGET,
        story="13 guests, A to M. A guest's value is the name of another, whom they veto:\n"
        "A = 'K' conflicts with every value of K.",
        way_out="Whatever is assigned first leaves some variable with no value.",
    )


def ambush(victim: str) -> Case:
    """Return an arc-consistent trap in which any two choices together empty a domain.

    After one choice, `victim` has more values than any other variable, so no heuristic picks it.
    """
    names = ascii_uppercase[:9]
    others = [x for x in names if x != victim]
    return csp(
        {x: range(10, 90) if x == victim else range(1, 9) for x in names},
        *((x, "!=", y) for x, y in combinations(others, 2)),
        *((x, "tens", victim) for x in others),
        trap="ambush",
        keep=200,
        budget=TRAP_BUDGET,
        story=f"9 variables, A to I. {victim} is from 10 to 89, and the others are from 1 to 8.\n"
        f"They must all differ, and each must equal the tens digit of {victim}.",
        way_out="Any two assignments, taken together, leave some variable with no value.",
    )
