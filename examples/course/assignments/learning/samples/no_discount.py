def discounted_value_iteration(mdp, epsilon):
    U = {s: 0.0 for s in mdp.states}
    while True:
        delta = 0
        for s in mdp.states:
            totals = []
            for a in mdp.actions(s):
                totals.append(sum(p * r + p * U[t] for p, t, r in mdp.transitions(s, a)))
            if totals:
                delta = max(delta, abs(max(totals) - U[s]))
                U[s] = max(totals)
        if delta < epsilon * (1 - mdp.gamma) / mdp.gamma:
            return U


def td_update(q, reward, next_qs, alpha, gamma):
    return (1 - alpha) * q + alpha * (reward + gamma * max([*next_qs, 0]))


class QLearningAgent:
    def __init__(self, actions, gamma, alpha, explore):
        self.actions, self.gamma, self.alpha, self.f = actions, gamma, alpha, explore
        self.q, self.n, self.s, self.a = {}, {}, None, None

    def act(self, state, reward):
        options = self.actions(state)
        if self.a is not None:
            key = (self.s, self.a)
            self.n[key] = self.n.get(key, 0) + 1
            ahead = [self.q.get((state, a), 0) for a in options]
            self.q[key] = td_update(self.q.get(key, 0), reward, ahead, self.alpha(self.n[key]), self.gamma)
        rates = [self.f(self.q.get((state, a), 0), self.n.get((state, a), 0)) for a in options]
        self.s, self.a = state, options[rates.index(max(rates))] if options else None
        return self.a
