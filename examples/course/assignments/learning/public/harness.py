from ..solution.world import RewardMDP


def plan(function, case, record):
    table, gamma, epsilon = case
    record.calls = 0

    class Watched(RewardMDP):
        def transitions(self, state, action):
            record.calls += 1
            if record.calls > 50_000:
                raise record.over_budget()
            return super().transitions(state, action)

    return function(Watched(table, gamma), epsilon)


def live(agent_class, case, record):
    """Rates are powers of two, so no rounding can decide which action is best."""
    actions, gamma, tries, percepts = case
    agent = agent_class(
        lambda state: list(actions[state]),
        gamma,
        lambda n: 0.5 if n == 1 else 0.25,
        lambda q, n: 99 if n < tries else q,
    )
    chosen = [agent.act(state, reward) for state, reward in percepts]
    pairs = [(state, action) for state in actions for action in actions[state]]
    return {"q": {pair: agent.q.get(pair, 0) for pair in pairs}, "actions": chosen}
