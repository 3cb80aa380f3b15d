from .problem import Problem


class GlassBoxes(Problem):
    def __init__(self, count):
        self.count = count
        self.initial = frozenset()
    def actions(self, state):
        return ["unlock"] if len(state) < self.count else []
    def result(self, state, action):
        return state | {len(state)}
    def is_goal(self, state):
        return len(state) == self.count
    def action_cost(self, state, action, next_state):
        return 1
