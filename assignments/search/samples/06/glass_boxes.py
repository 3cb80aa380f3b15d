from .problem import Problem


class GlassBoxes(Problem):
    def __init__(self, count):
        self.count = count
        self.initial = count
    def actions(self, state):
        return ["unlock"] if state else []
    def result(self, state, action):
        return state - 1
    def is_goal(self, state):
        return state == 0
    def action_cost(self, state, action, next_state):
        return 1
