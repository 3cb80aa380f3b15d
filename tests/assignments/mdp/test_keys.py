"""The keys against every policy solved in fractions, and the margin against the stopping rule."""

import pytest

from reference.mdp import TableMDP
from tests.reference.mdp.exact import optimal_costs, policies, policy_cost

pytestmark = pytest.mark.xdist_group("mdp")


def test_values_and_steps_agree_with_exact_enumeration(grader):
    (question,) = (p for p in grader("mdp").suite.questions if p.name == "value_iteration")
    chancy = [case for case in question.cases if case.group in ("loops", "bank", "gamble")]
    cases = [case for case in chancy if len(case.value["table"]) < 8]
    assert len(cases) > 80
    for case in cases:
        mdp = TableMDP(case.value["table"], case.value["goals"])
        assert case.key["values"] == pytest.approx(optimal_costs(mdp), rel=1e-9, abs=1e-9)
        steps = [policy_cost(mdp, policy, per_step=1) for policy in policies(mdp)]
        slowest = {state: max(table[state] for table in steps) for state in mdp.states}
        assert case.key["steps"] == pytest.approx(slowest)
        assert max(slowest.values()) <= 200


def test_the_handouts_figures(grader):
    keys = {
        question.name: case.key
        for question in grader("mdp").suite.questions
        for case in question.cases
        if case.name == "the handout's"
    }
    assert keys["Commute"] == pytest.approx({"bike": 45, "car": 33, "train": 37 + 1 / 3})
    assert keys["DiceGame"]["always stay"] == -12
