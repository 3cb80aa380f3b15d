"""What every search problem provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any

State = Any  # hashable; need be neither orderable nor truthy
Action = Any  # likewise
Heuristic = Callable[[State], float]


class Problem(ABC):
    """A start, the moves from each state, what they cost, and a goal test."""

    initial: State

    @abstractmethod
    def actions(self, state: State) -> list[Action]:
        """The actions that can be taken in `state`."""

    @abstractmethod
    def result(self, state: State, action: Action) -> State:
        """The state that `action` leads to."""

    @abstractmethod
    def is_goal(self, state: State) -> bool:
        """Whether `state` is a goal. There may be several, or none."""

    def action_cost(self, state: State, action: Action, next_state: State) -> float:
        """The cost of one step: zero or more."""
        return 1


def states_along(problem: Problem, actions: Iterable[Action]) -> list[State]:
    """The states that `actions` pass through, the initial one included."""
    states = [problem.initial]
    for action in actions:
        states.append(problem.result(states[-1], action))
    return states


def path_cost(problem: Problem, actions: list[Action]) -> float:
    """What it costs to take `actions` from the initial state."""
    states = states_along(problem, actions)
    return sum(map(problem.action_cost, states, actions, states[1:]))
