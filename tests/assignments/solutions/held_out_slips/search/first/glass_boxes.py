"""A problem to formulate."""

from .problem import Action, Problem, State


class GlassBoxes(Problem):
    """A state is the number of boxes that are open."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.initial = 0

    def actions(self, state: State) -> list[Action]:
        if state < self.count:
            return ["unlock"]
        return []

    def result(self, state: State, action: Action) -> State:
        return state + 1

    def is_goal(self, state: State) -> bool:
        return state == self.count

    def action_cost(self, state: State, action: Action, next_state: State) -> float:
        return 1
