"""MDPs in exact fractions: drawing them at random, solving them, and misreading them."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from reference.mdp import MDP, TableMDP, best_policy, expected_cost

from ..mistakes import explained
from ..rng import Rng

Exact = Any  # an int or a Fraction, which the reference takes in place of a float
Outcome = tuple[Exact, str, Exact]
Values = dict[str, Exact]
Policy = dict[str, str]

# Dividing by any of these, as a retry loop asks, gives a short decimal.
TENTHS = [Fraction(tenths, 10) for tenths in (5, 5, 5, 8, 8, 4, 2)]

MISCONCEPTIONS = {
    **explained("vi-maximises", "vi-unweighted", "likeliest-only", "next-cost-only"),
    "retry-once": "You allowed for one failed try only. The next try can fail too, and so on.",
}


def live(mdp: MDP) -> list[str]:
    """Return the states that are not goals."""
    return [state for state in mdp.states if not mdp.is_goal(state)]


def rewritten(mdp: MDP, change: Callable[[list[Outcome]], list[Outcome]]) -> TableMDP:
    """Return a copy in which each action's outcomes have been through `change`."""
    table = {s: {a: change(mdp.transitions(s, a)) for a in mdp.actions(s)} for s in live(mdp)}
    return TableMDP(table, filter(mdp.is_goal, mdp.states))


def unweighted(mdp: MDP) -> TableMDP:
    return rewritten(mdp, lambda ways: [(Fraction(1, len(ways)), to, c) for _, to, c in ways])


def negated(mdp: MDP) -> TableMDP:
    """Negate the costs, so that the best policy here is the worst policy in `mdp`."""
    return rewritten(mdp, lambda ways: [(p, to, -cost) for p, to, cost in ways])


def action_costs(mdp: MDP, state: str, values: Values) -> Values:
    return {action: expected_cost(mdp, state, action, values) for action in mdp.actions(state)}


def lowest(costs: Values) -> list[str]:
    least = min(costs.values())
    return [action for action, cost in costs.items() if cost == least]


def random_mdp(rng: Rng, size: int, *, backwards: bool) -> TableMDP:
    """Make states A, B, ... with two actions each, and a goal G that every action may approach.

    Only with `backwards` may an action lead to an earlier state.
    """
    names = [*"ABCDEF"[:size], "G"]
    actions = rng.choice([("walk", "jump"), ("left", "right"), ("row", "sail"), ("bus", "tram")])
    table: dict[str, dict[str, list[Outcome]]] = {}
    for i, state in enumerate(names[:-1]):
        table[state] = {}
        sure = rng.choice([*actions, ""])
        for action, onward in zip(
            actions, rng.shuffled([i + 1, rng.integer(i + 1, size)]), strict=True
        ):
            cost = rng.integer(1, 6) + 2 * (onward - i - 1) + 2 * (action == sure)
            others = [name for name in names[0 if backwards else i :] if name != names[onward]]
            chance = rng.choice(TENTHS)
            risky = [(chance, names[onward], cost), (1 - chance, rng.choice(others), cost)]
            table[state][action] = [(1, names[onward], cost)] if action == sure else risky
    return TableMDP(table, "G")


def way_out(mdp: MDP) -> Policy:
    """Choose, for each state that can reach a goal, an action that may bring a goal nearer."""
    policy: Policy = {}
    for _ in mdp.states:
        for state in reversed(live(mdp)):
            for action in () if state in policy else mdp.actions(state):
                ways = mdp.transitions(state, action)
                if any(p and (to in policy or mdp.is_goal(to)) for p, to, _ in ways):
                    policy[state] = action
                    break
    return policy


def trap(mdp: MDP, allowed: Mapping[str, list[str]]) -> list[str]:
    """Return the states from which some choice among the `allowed` actions never reaches a goal."""
    inside = list(allowed)
    while True:
        kept = [
            state
            for state in inside
            if any(
                all(to in inside for p, to, _ in mdp.transitions(state, action) if p)
                for action in allowed[state]
            )
        ]
        if kept == inside:
            return inside
        inside = kept


def evaluate(mdp: MDP, policy: Policy) -> Values:
    """Find the exact cost of a policy that reaches a goal, substituting state by state."""
    constant: Values = {}
    weights: dict[str, Values] = {}  # V(s) = constant[s] + the sum of weights[s][t] * V(t)
    for state, action in policy.items():
        constant[state], weights[state] = Fraction(0), {}
        for p, to, cost in mdp.transitions(state, action):
            constant[state] += p * cost
            if to in policy:
                weights[state][to] = weights[state].get(to, 0) + p
    for state, row in weights.items():
        if stays := row.pop(state, 0):
            constant[state] /= 1 - stays
            row.update({to: weight / (1 - stays) for to, weight in row.items()})
        for other, other_row in weights.items():
            if share := other_row.pop(state, 0):
                constant[other] += share * constant[state]
                for to, weight in row.items():
                    other_row[to] = other_row.get(to, 0) + share * weight
    return dict.fromkeys(mdp.states, 0) | constant


def settled(mdp: MDP) -> Values | None:
    """Return the values that a sweep of the reference leaves exactly as they are.

    Value iteration only approaches them, so each policy that the reference picks is costed
    exactly, until it finds none better. None if going round for ever is as good as finishing.
    """
    policy = way_out(mdp)
    while not trap(mdp, {state: [action] for state, action in policy.items()}):
        values = evaluate(mdp, policy)
        better = best_policy(mdp, values)
        if better == policy:
            ties = {state: lowest(action_costs(mdp, state, values)) for state in policy}
            return None if trap(mdp, ties) else values
        policy = better
    return None


def solved(mdp: MDP) -> Values:
    """Return the settled values of an MDP that is known to have them."""
    values = settled(mdp)
    assert values is not None
    return values
