"""What every Markov decision process provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

State = Any  # hashable; need be neither orderable nor truthy
Action = Any  # likewise
Outcome = tuple[float, State, float]  # probability, next state, cost
Values = dict[State, float]  # the expected cost from each state to a goal
Policy = dict[State, Action]


class MDP(ABC):
    """States, the actions in each, where they may lead and at what cost. There is no discount.

    A reward is a negative cost. A goal can be reached from every state, and a policy that may
    never reach one has an infinite cost. A goal ends the process, whatever actions it lists.
    """

    states: Sequence[State]
    initial: State

    @abstractmethod
    def is_goal(self, state: State) -> bool:
        """Whether the process ends in `state`."""

    @abstractmethod
    def actions(self, state: State) -> list[Action]:
        """The actions that can be taken in `state`: at least one, unless it is a goal."""

    @abstractmethod
    def transitions(self, state: State, action: Action) -> list[Outcome]:
        """Each `(probability, next_state, cost)`. Two outcomes may reach the same state."""


class TableMDP(MDP):
    """An MDP written out in full: `table[state][action]` lists the outcomes.

    The first state is the initial one.

    >>> TableMDP({"here": {"try": [(0.5, "there", 1), (0.5, "here", 1)]}}, ["there"]).states
    ['here', 'there']
    """

    def __init__(
        self, table: Mapping[State, Mapping[Action, Sequence[Outcome]]], goals: Iterable[State]
    ) -> None:
        self.table = table
        self.goals = list(goals)
        self.states = list(dict.fromkeys([*table, *self.goals]))
        self.initial = self.states[0]

    def is_goal(self, state: State) -> bool:
        return state in self.goals

    def actions(self, state: State) -> list[Action]:
        return list(self.table.get(state, ()))

    def transitions(self, state: State, action: Action) -> list[Outcome]:
        return list(self.table[state][action])
