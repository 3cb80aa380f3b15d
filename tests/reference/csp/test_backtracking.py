"""The CSP searches against brute force, on random tables of forbidden pairs."""

from copy import deepcopy
from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference import csp as reference
from reference.csp import Queens, RelationCSP
from reference.csp.backtracking import backtrack, forward_check, is_consistent, look_ahead

NAMES = [0, "", (), None, "x"]  # falsy, and not orderable among themselves
VALUES = [0, None, ""]
SEARCHES = [reference.backtracking_search, reference.forward_checking_search]


@st.composite
def cases(draw):
    """Domains, and the forbidden `(x, a, y, b)`, each in one direction only."""
    names = NAMES[: draw(st.sampled_from([0, 1, 2, 3, 4, 4, 5, 5]))]
    sizes = st.sampled_from([3, 3, 3, 3, 2, 2, 2, 1, 0])
    domains = {name: VALUES[: draw(sizes)] for name in names}
    pairs = [(x, a, y, b) for x, y in permutations(names, 2) for a in VALUES for b in VALUES]
    rng, density = draw(st.randoms(use_true_random=True)), draw(st.sampled_from([0.05, 0.15, 0.3]))
    return domains, [pair for pair in pairs if rng.random() < density]


def build(domains, forbidden):
    rules = [(x, lambda p, q, pair=(a, b): (p, q) != pair, y) for x, a, y, b in forbidden]
    return RelationCSP(domains, rules)


def legal(forbidden, assignment):
    held = assignment.items()
    return not any((x, a) in held and (y, b) in held for x, a, y, b in forbidden)


@given(cases())
@pytest.mark.parametrize("search", SEARCHES)
def test_a_solution_is_found_exactly_when_there_is_one(search, case):
    domains, forbidden = case
    everything = (dict(zip(domains, picks, strict=True)) for picks in product(*domains.values()))
    solutions = [assignment for assignment in everything if legal(forbidden, assignment)]
    csp = build(*case)
    assert search(csp) in (solutions or [None])
    assert csp.domains == domains


@given(cases(), st.sampled_from(VALUES))
def test_consistency_and_one_step_of_forward_checking(case, value):
    domains, forbidden = case
    csp, before = build(*case), deepcopy(domains)
    for x in domains:
        others = {y: values for y, values in domains.items() if y != x}
        left = {y: [b for b in others[y] if legal(forbidden, {x: value, y: b})] for y in others}
        assert reference.forward_check(csp, x, value, domains) == left
        assert domains == before
        assignment = {y: values[-1] for y, values in others.items() if values}
        agreed = all(b in left[y] for y, b in assignment.items())
        assert reference.is_consistent(csp, x, value, assignment) is agreed


@given(st.lists(st.integers(0, 3), min_size=1, max_size=5))
def test_fewest_remaining_values(sizes):
    domains = {name: VALUES[:size] for name, size in zip(NAMES, sizes, strict=False)}
    assert len(domains[reference.fewest_remaining_values(domains)]) == min(sizes)


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("size", range(9))
def test_queens(search, size):
    rows = search(Queens(size))
    if size in (2, 3):
        assert rows is None
    else:
        for slope in -1, 0, 1:
            assert len({row + slope * column for column, row in rows.items()}) == size


def test_both_searches_can_be_watched():
    tried, assigned = [], []

    def check(csp, variable, value, assignment):
        tried.append((variable, value))
        return is_consistent(csp, variable, value, assignment)

    def prune(csp, variable, value, domains):
        assigned.append((variable, value))
        return forward_check(csp, variable, value, domains)

    csp = Queens(4)
    assert backtrack(csp, {}, check) == look_ahead(csp, csp.domains, min, prune)
    assert len(tried) == 26
    assert assigned == [(0, 0), (1, 2), (1, 3), (2, 1), (0, 1), (1, 3), (2, 0), (3, 2)]
