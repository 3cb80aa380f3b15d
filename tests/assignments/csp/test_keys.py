"""The keys against brute force, and the traps against what the handout says of them."""

from itertools import product
from random import Random

import pytest

from assignments.csp.hidden import networks
from assignments.csp.public.harness import relation
from reference.csp.backtracking import backtrack, is_consistent, look_ahead

pytestmark = pytest.mark.xdist_group("csp")


def test_solvability_agrees_with_trying_every_assignment(grader):
    (question,) = (p for p in grader("csp").suite.questions if p.name == "backtracking_search")
    cases = [case for case in question.cases if case.group not in ("traps", "long")]
    assert len(cases) > 200
    for case in cases:
        domains, rules = case.value["domains"], case.value["rules"]
        tries = (dict(zip(domains, values, strict=True)) for values in product(*domains.values()))
        assert case.key == any(all(relation(r)(t[r[0]], t[r[2]]) for r in rules) for t in tries)


def test_the_needle_is_found_after_some_two_thousand_assignments():
    csp, verdicts = networks.model(networks.needle([1, 2, 3, 4, 5, 6, 9])), []
    solution = backtrack(
        csp, {}, lambda *step: verdicts.append(is_consistent(*step)) or verdicts[-1]
    )
    assert solution == dict.fromkeys("ABCDEFG", 9)
    assert sum(verdicts) == 6 + 30 + 120 + 360 + 720 + 720 + 7


@pytest.mark.parametrize("trap", [networks.vetoes(), networks.ambush("A"), networks.ambush("I")])
def test_forward_checking_escapes_within_ten_thousand_calls_in_any_order(trap):
    csp, rng, calls = networks.model(trap), Random(0), []
    allows = csp.allows
    csp.allows = lambda *question: calls.append(question) or allows(*question)
    for choose in [min, max, *[lambda domains: rng.choice(list(domains))] * 5]:
        calls.clear()
        assert look_ahead(csp, csp.domains, choose) is None
        assert 0 < len(calls) < 10_000
