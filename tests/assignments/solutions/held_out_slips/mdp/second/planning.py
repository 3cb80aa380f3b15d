"""Planning under uncertainty: expected costs, value iteration and the best policy."""


def expected_cost(mdp, state, action, values):
    q = 0
    for outcome in mdp.transitions(state, action):
        p, s2, c = outcome
        q += p * (c + values[s2])
    return q


def value_iteration(mdp, tolerance):
    V = {}
    for s in mdp.states:
        V[s] = 0
    biggest = float("inf")
    while biggest >= tolerance:
        biggest = 0
        for s in mdp.states:
            if mdp.is_goal(s):
                continue
            best = float("inf")
            for a in mdp.actions(s):
                q = expected_cost(mdp, s, a, V)
                if q < best:
                    best = q
            change = abs(best - V[s])
            biggest = max(biggest, change)
            V[s] = best
    return V


def best_policy(mdp, values):
    pi = {}
    for s in mdp.states:
        if not mdp.is_goal(s):
            best_a = None
            best_q = float("inf")
            for a in mdp.actions(s):
                q = expected_cost(mdp, s, a, values)
                if q < best_q:
                    best_q = q
                    best_a = a
            pi[s] = best_a
    return pi
