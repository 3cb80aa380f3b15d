"""What is right for each case. Values come from solving equations, not from sweeping."""

from itertools import islice
from typing import Any

from problem_bank.mdp.model import action_costs, evaluate, live, rewritten, trap
from reference.mdp import MDP, TableMDP, expected_cost
from reference.mdp.planning import sweeps

from ..public.harness import Case

MOST_STEPS = 200  # as the handout promises
USUAL_TOLERANCE = 0.01  # the loosest, so that a tolerance of one's own costs only its line
# From the largest float down to the smallest tolerance, an error shrinks by e this many times.
E_FOLDINGS = 740
CALLS_FOR_ONE_OUTCOME = 4  # in a sweep, by code that asks the same thing again and again
SWEEPS_SHOWN = 5


def _model(case: Case) -> TableMDP:
    return TableMDP(case["table"], case["goals"])


def optimal_values(model: MDP) -> dict[Any, float]:
    """Find the values by policy iteration, for an MDP in which every policy reaches a goal."""
    policy = {state: model.actions(state)[0] for state in live(model)}
    while True:
        values = {state: float(value) for state, value in evaluate(model, policy).items()}
        before = dict(policy)
        for state, action in before.items():
            costs = action_costs(model, state, values)
            if min(costs.values()) < costs[action] - 1e-13 * (1 + abs(costs[action])):
                policy[state] = min(costs, key=costs.__getitem__)
        if policy == before:
            return values


def slowest_steps(model: MDP) -> dict[Any, float]:
    """Return the expected number of steps from each state, under the slowest policy."""
    paid_to_dawdle = rewritten(model, lambda ways: [(p, after, -1.0) for p, after, _ in ways])
    return {state: -value for state, value in optimal_values(paid_to_dawdle).items()}


def _always_ends(model: MDP) -> bool:
    return not trap(model, {state: model.actions(state) for state in live(model)})


def for_cost(case: Case) -> Case | None:
    return case if _always_ends(_model(case)) else None


def for_values(case: Case) -> Case | None:
    """Add a tolerance, and a budget that fits any finite start.

    Return None for a case that breaks the handout's promises.
    """
    model = _model(case)
    if not _always_ends(model) or (steps := max(slowest_steps(model).values())) > MOST_STEPS + 1e-6:
        return None
    outcomes = sum(len(ways) for row in case["table"].values() for ways in row.values())
    budget = round(E_FOLDINGS * (steps + 1) * (outcomes + 1) * CALLS_FOR_ONE_OUTCOME)
    return {"tolerance": USUAL_TOLERANCE} | case | {"budget": budget, "deep": steps > 1 + 1e-9}


def for_policy(case: Case) -> Case | None:
    model = _model(case)
    if not _always_ends(model) or max(slowest_steps(model).values()) > MOST_STEPS + 1e-6:
        return None
    return case if "values" in case else case | {"values": optimal_values(model), "true": True}


def cost_key(case: Case) -> float:
    return expected_cost(_model(case), case["state"], case["action"], case["values"])


def values_key(case: Case) -> dict[str, Any]:
    model = _model(case)
    steps = slowest_steps(model)
    return {
        "values": optimal_values(model),
        "steps": steps,
        "sweeps": list(islice(sweeps(model, 0), SWEEPS_SHOWN if len(steps) <= 8 else 0)),
    }


def policy_key(case: Case) -> dict[str, Any]:
    model = _model(case)
    costs = {state: action_costs(model, state, case["values"]) for state in live(model)}
    best = {
        state: [action for action, cost in row.items() if cost <= least + 1e-9 * (1 + abs(least))]
        for state, row in costs.items()
        for least in [min(row.values())]
    }
    return {"costs": costs, "best": best}


def commute_key(case: tuple[Any, ...]) -> dict[str, float]:
    bike, car_walk, drives, train_walk, chance, ride, wait = case
    return {
        "bike": bike,
        "car": car_walk + sum(p * minutes for p, minutes in drives),
        "train": train_walk + ride + wait * (1 - chance) / chance,
    }


def dice_key(case: tuple[Any, ...]) -> dict[str, float]:
    quit_pay, stay_pay, ending_faces, sides = case
    again = 1 - ending_faces / sides
    return {
        "quit": -quit_pay,
        "always stay": -stay_pay * sides / ending_faces,
        "stay twice, then quit": -stay_pay * (1 + again) - again**2 * quit_pay,
    }
