from .problem import Problem


class GlassBoxes(Problem):
    def __init__(self, count):
        self.count = count
        self.initial = frozenset()
    def actions(self, current):
        return ["unlock"] if len(current) < self.count else []
    def result(self, current, act):
        return current | {len(current)}
    def is_goal(self, current):
        return len(current) == self.count
    def action_cost(self, current, act, next_state):
        return 1
