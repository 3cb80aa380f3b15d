"""Planning under uncertainty: expected costs, value iteration and the best policy."""

from .problem import MDP, Action, Policy, State, Values


def expected_cost(mdp: MDP, state: State, action: Action, values: Values) -> float:
    """Return the expected cost of taking `action` in `state` and carrying on to a goal."""
    return sum(
        probability * (cost + values[next_state])
        for probability, next_state, cost in mdp.transitions(state, action)
    )


def value_iteration(mdp: MDP, tolerance: float) -> Values:
    """Return a dict with every state's lowest expected cost to a goal. A goal's is 0."""
    values = {state: 0.0 for state in mdp.states}
    while True:
        new_values = dict(values)
        for state in mdp.states:
            if not mdp.is_goal(state):
                costs = [expected_cost(mdp, state, a, values) for a in mdp.actions(state)]
                new_values[state] = min(costs)
        delta = max(abs(new_values[state] - values[state]) for state in mdp.states)
        values = new_values
        if delta < tolerance:
            return values


def best_policy(mdp: MDP, values: Values) -> Policy:
    """Return a dict with an action of lowest expected cost for each state that is not a goal."""
    policy = {}
    for state in mdp.states:
        if mdp.is_goal(state):
            continue
        q = {action: expected_cost(mdp, state, action, values) for action in mdp.actions(state)}
        policy[state] = min(q, key=q.get)
    return policy
