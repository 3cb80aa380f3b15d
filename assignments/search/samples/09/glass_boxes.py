from .problem import Problem


class GlassBoxes(Problem):
    def __init__(self, count):
        self.count = count
        self.initial = 0
    def actions(self, current):
        return ["unlock"] if current < self.count else []
    def result(self, current, act):
        return current + 1
    def is_goal(self, current):
        return current == self.count
    def action_cost(self, current, act, next_state):
        return 1
