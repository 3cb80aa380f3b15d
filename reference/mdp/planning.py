"""Planning under uncertainty: expected costs, value iteration and the best policy."""

from collections.abc import Iterator
from functools import partial

from .problem import MDP, Action, Policy, State, Values


def expected_cost(mdp: MDP, state: State, action: Action, values: Values) -> float:
    """Return the expected cost of taking `action` in `state` and carrying on to a goal.

    `values[s]` is what it costs to carry on from the state `s`.
    """
    return sum(
        probability * (cost + values[next_state])
        for probability, next_state, cost in mdp.transitions(state, action)
    )


def bellman_update(mdp: MDP, state: State, values: Values) -> float:
    """Return the new value of `state`: the expected cost of its best action under `values`."""
    if mdp.is_goal(state):
        return 0
    return min(expected_cost(mdp, state, action, values) for action in mdp.actions(state))


def sweeps(mdp: MDP, start: float = 1000) -> Iterator[Values]:
    """Yield the starting values, then those after each sweep, without end.

    Goals start at 0 and all else at `start`. A sweep reads only the values from the one before.
    """
    values = {state: 0 if mdp.is_goal(state) else start for state in mdp.states}
    while True:
        yield values
        values = {state: bellman_update(mdp, state, values) for state in mdp.states}


def value_iteration(mdp: MDP, tolerance: float) -> Values:
    """Return a dict with every state's lowest expected cost to a goal. A goal's is 0.

    Stop after the first sweep whose largest change, up or down, is below `tolerance`. Sweeps may
    be in place or not, and the states that are not goals may start at any finite value.
    """
    tables = sweeps(mdp)
    old, new = next(tables), next(tables)
    while any(abs(new[state] - old[state]) >= tolerance for state in mdp.states):
        old, new = new, next(tables)
    return new


def best_policy(mdp: MDP, values: Values) -> Policy:
    """Return a dict with an action of lowest expected cost for each state that is not a goal.

    `values[s]` is what it costs to carry on from the state `s`. Of tied actions, any will do.
    """
    return {
        state: min(mdp.actions(state), key=partial(expected_cost, mdp, state, values=values))
        for state in mdp.states
        if not mdp.is_goal(state)
    }
