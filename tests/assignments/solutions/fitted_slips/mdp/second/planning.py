"""Value iteration."""


def expected_cost(mdp, state, action, values):
    outcomes = mdp.transitions(state, action)
    step = sum(p * c for p, s2, c in outcomes)
    future = sum(p * values[s2] for p, s2, c in outcomes)
    return step + future


def sweep(mdp, V):
    changes = []
    for s in mdp.states:
        if not mdp.is_goal(s):
            old = V[s]
            qs = [expected_cost(mdp, s, a, V) for a in mdp.actions(s)]
            V[s] = min(qs)
            changes.append(abs(V[s] - old))
    return max(changes)


def value_iteration(mdp, tolerance):
    V = dict.fromkeys(mdp.states, 0.0)
    biggest = float("inf")
    while biggest >= tolerance:
        biggest = sweep(mdp, V)
    return V


def best_policy(mdp, values):
    pi = dict()
    for s in mdp.states:
        if not mdp.is_goal(s):
            Q = {a: expected_cost(mdp, s, a, values) for a in mdp.actions(s)}
            pi[s] = min(Q, key=Q.get)
    return pi
