"""What every game provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

MAX, MIN = "MAX", "MIN"

State = Any  # hashable; need be neither orderable nor truthy
Action = Any  # likewise
Decision = tuple[float, Action]  # a value, and an action that achieves it
Evaluation = Callable[[State], float]  # an estimate of a state's utility, from MAX's side
Playout = Callable[[State], float]  # plays a state out, and gives the utility at the end
Clock = Callable[[], float]  # the time in seconds, like time.monotonic


class Game(ABC):
    """Two players, MAX and MIN, take turns. What one wins the other loses."""

    initial: State

    @abstractmethod
    def to_move(self, state: State) -> str:
        """Whose turn it is, "MAX" or "MIN"; in a finished game, whose turn it would be."""

    @abstractmethod
    def actions(self, state: State) -> list[Action]:
        """The legal moves in a state that is not terminal: at least one."""

    @abstractmethod
    def result(self, state: State, action: Action) -> State:
        """The state that `action` leads to."""

    @abstractmethod
    def is_terminal(self, state: State) -> bool:
        """Whether the game is over."""

    @abstractmethod
    def utility(self, state: State) -> float:
        """The score of a terminal state, always from MAX's side."""

    def show(self, state: State) -> str:
        """The state as text for a terminal."""
        return str(state)
