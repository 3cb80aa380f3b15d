from .problem import Problem


class GlassBoxes(Problem):
    def __init__(self, count):
        self.count = count
        self.initial = 0
    def actions(self, state):
        return ["unlock"] if state < self.count else []
    def result(self, state, action):
        return state + 1
    def is_goal(self, state):
        return state == self.count
    def action_cost(self, state, action, next_state):
        return 1
