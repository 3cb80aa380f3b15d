"""Planning under uncertainty."""

import math


def expected_cost(mdp, state, action, values):
    total = 0
    for probability, next_state, cost in mdp.transitions(state, action):
        total += probability * (cost + values[next_state])
    return total


def value_iteration(mdp, tolerance):
    values = {state: 0 for state in mdp.states}
    while True:
        new_values = values.copy()
        delta = 0
        for state in mdp.states:
            if mdp.is_goal(state):
                continue
            best = math.inf
            for action in mdp.actions(state):
                q = expected_cost(mdp, state, action, values)
                if q < best:
                    best = q
            new_values[state] = best
            delta = max(delta, abs(new_values[state] - values[state]))
        values = new_values
        if delta < tolerance:
            return values


def best_policy(mdp, values):
    policy = {}
    for state in mdp.states:
        if mdp.is_goal(state):
            continue
        best_action = None
        best_cost = math.inf
        for action in mdp.actions(state):
            q = expected_cost(mdp, state, action, values)
            if q < best_cost:
                best_cost = q
                best_action = action
        policy[state] = best_action
    return policy
