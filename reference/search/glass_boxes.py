"""A problem to formulate."""

from .problem import Action, Problem, State


class GlassBoxes(Problem):
    """`count` locked glass boxes in a row, where `count` is 1 or more.

    Each holds the key to the next, the last holds a banana, and you start with the first key.
    The one thing you can do is unlock a locked box whose key you hold. You want the banana.
    States and actions are yours to choose, so long as they are hashable.
    """

    def __init__(self, count: int) -> None:
        """Set `self.initial`."""
        self.initial = (False,) * count  # whether each box is open

    def actions(self, state: State) -> list[Action]:
        """Return the unlocks that are possible in `state`."""
        return [
            box for box, is_open in enumerate(state) if not is_open and (box == 0 or state[box - 1])
        ]

    def result(self, state: State, action: Action) -> State:
        """Return the state after that unlock."""
        return (*state[:action], True, *state[action + 1 :])

    def is_goal(self, state: State) -> bool:
        """Return whether the last box is open."""
        return bool(state[-1])

    def action_cost(self, state: State, action: Action, next_state: State) -> float:
        """Return 1 for every unlock, or 0 for every unlock if only the outcome matters to you."""
        return 1
