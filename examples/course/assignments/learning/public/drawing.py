from autograder.portable.paper import Drawing


def draw_plan(run, right):
    table, gamma, epsilon = run.case
    lines = [f"gamma is {gamma} and epsilon is {epsilon}. Outcomes are (probability, to, reward)."]
    lines += [f"{state}: {actions or 'terminal'}" for state, actions in table.items()]
    return Drawing("\n".join(lines), [("utilities", run.outcome(), right.outcome())])


def draw_life(run, right):
    actions, gamma, tries, percepts = run.case
    lines = [
        f"The actions in each state are {actions}, and gamma is {gamma}.",
        f"alpha(N) is 0.5 if N is 1, else 0.25. explore(Q, N) is 99 if N < {tries}, else Q.",
        *(f"act({state!r}, {reward})" for state, reward in percepts),
    ]
    return Drawing("\n".join(lines), [("result", run.outcome(), right.outcome())])
