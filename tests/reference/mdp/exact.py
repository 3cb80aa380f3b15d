"""MDPs solved with no iteration: every policy is listed, and its equations solved in fractions."""

from fractions import Fraction
from itertools import product


def solve_linear(rows):
    """Gauss-Jordan elimination of an augmented matrix. None if it is singular."""
    for i in range(len(rows)):
        pivot = next((j for j in range(i, len(rows)) if rows[j][i]), None)
        if pivot is None:
            return None
        rows[i], rows[pivot] = rows[pivot], rows[i]
        unit = [entry / rows[i][i] for entry in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, unit, strict=True)] for row in rows]
        rows[i] = unit
    return [row[-1] for row in rows]


def policy_cost(mdp, policy, per_step=None):
    """Each state's expected cost under `policy`, or None if it may never reach a goal."""
    live = list(policy)
    rows = []
    for state in live:
        row = [Fraction(other == state) for other in live] + [Fraction(0)]
        for probability, after, cost in mdp.transitions(state, policy[state]):
            chance = Fraction(probability).limit_denominator(10**6)
            row[-1] += chance * Fraction(cost if per_step is None else per_step)
            if after in policy:
                row[live.index(after)] -= chance
        rows.append(row)
    costs = solve_linear(rows)
    if costs is None:
        return None
    return dict.fromkeys(mdp.states, 0) | dict(zip(live, costs, strict=True))


def policies(mdp):
    live = [state for state in mdp.states if not mdp.is_goal(state)]
    return [dict(zip(live, picks, strict=True)) for picks in product(*map(mdp.actions, live))]


def optimal_costs(mdp):
    tables = [table for policy in policies(mdp) if (table := policy_cost(mdp, policy))]
    return {state: min(table[state] for table in tables) for state in mdp.states}
