"""A problem to formulate."""

from .problem import Problem


class GlassBoxes(Problem):
    # a state is the number of boxes opened so far

    def __init__(self, count):
        self.count = count
        self.initial = 0

    def actions(self, state):
        if state < self.count:
            return ["unlock"]
        return []

    def result(self, state, action):
        return state + 1

    def is_goal(self, state):
        return state == self.count

    def action_cost(self, state, action, next_state):
        return 1
