def expected_cost(mdp, state, action, values):
    total = 0
    for p, nxt, c in mdp.transitions(state, action):
        total += p * (c + values[nxt])
    return total

def value_iteration(mdp, tolerance):
    V = {s: 0 if mdp.is_goal(s) else 0.0 for s in mdp.states}
    while True:
        delta = 0
        new = dict(V)
        for s in mdp.states:
            if mdp.is_goal(s): continue
            new[s] = min([expected_cost(mdp, s, a, V) for a in mdp.actions(s)])
            delta = max(delta, abs(new[s] - V[s]))
        V = new
        if delta < tolerance:
            return V

def best_policy(mdp, values):
    policy = {}
    for s in mdp.states:
        if not mdp.is_goal(s):
            best = float("inf")
            for a in mdp.actions(s):
                q = expected_cost(mdp, s, a, values)
                if q < best
                    best, policy[s] = q, a
    return policy
