"""In-place sweeps from a large start."""

BIG = 1e6


def expected_cost(mdp, state, action, values):
    return sum(p * (cost + values[to]) for p, to, cost in mdp.transitions(state, action))


def value_iteration(mdp, tolerance):
    values = {s: 0 if mdp.is_goal(s) else BIG for s in mdp.states}
    todo = [s for s in reversed(mdp.states) if not mdp.is_goal(s)]
    change = tolerance
    while change >= tolerance:
        change = 0
        for s in todo:
            old = values[s]
            values[s] = min(expected_cost(mdp, s, a, values) for a in mdp.actions(s))
            change = max(change, abs(values[s] - old))
    return values


def best_policy(mdp, values):
    return {
        s: min(mdp.actions(s), key=lambda a: expected_cost(mdp, s, a, values))
        for s in mdp.states
        if not mdp.is_goal(s)
    }
