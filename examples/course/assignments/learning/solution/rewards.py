"""Planning and learning with discounted rewards."""

from collections import Counter
from collections.abc import Callable

from reference.mdp.problem import Action, State

from .world import RewardMDP


def q_value(mdp: RewardMDP, state: State, action: Action, utilities: dict[State, float]) -> float:
    return sum(
        probability * (reward + mdp.gamma * utilities[next_state])
        for probability, next_state, reward in mdp.transitions(state, action)
    )


def discounted_value_iteration(mdp: RewardMDP, epsilon: float) -> dict[State, float]:
    """Return the utility of every state, each within `epsilon / mdp.gamma` of the true one."""
    new = dict.fromkeys(mdp.states, 0)
    while True:
        old = new
        new = {
            state: max((q_value(mdp, state, a, old) for a in mdp.actions(state)), default=0)
            for state in mdp.states
        }
        change = max(abs(new[state] - old[state]) for state in mdp.states)
        if change <= epsilon * (1 - mdp.gamma) / mdp.gamma:
            return new


def td_update(q: float, reward: float, next_qs: list[float], alpha: float, gamma: float) -> float:
    """Return the new Q-value. `next_qs` is empty if the next state is terminal."""
    return q + alpha * (reward + gamma * max(next_qs, default=0) - q)


class QLearningAgent:
    """An agent that learns `self.q`, a dict from `(state, action)` to a Q-value."""

    def __init__(
        self,
        actions: Callable[[State], list[Action]],
        gamma: float,
        alpha: Callable[[int], float],
        explore: Callable[[float, int], float],
    ) -> None:
        """`alpha(N)` is the learning rate. `explore(Q, N)` rates an action."""
        self.actions, self.gamma, self.alpha, self.explore = actions, gamma, alpha, explore
        self.q = Counter()
        self.tries = Counter()
        self.last = None

    def act(self, state: State, reward: float) -> Action | None:
        """Learn from the last action, and return the next one, or None in a terminal state."""
        actions = self.actions(state)
        if self.last is not None:
            self.tries[self.last] += 1
            rate = self.alpha(self.tries[self.last])
            next_qs = [self.q[state, action] for action in actions]
            self.q[self.last] = td_update(self.q[self.last], reward, next_qs, rate, self.gamma)
        if not actions:
            self.last = None
            return None
        action = max(actions, key=lambda a: self.explore(self.q[state, a], self.tries[state, a]))
        self.last = state, action
        return action
