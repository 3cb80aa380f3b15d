from .problem import Problem


class GlassBoxes(Problem):
    def __init__(self, count):
        self.initial = (False,) * count
    def actions(self, current):
        return [i for i, opened in enumerate(current) if not opened and all(current[:i])]
    def result(self, current, act):
        return current[:act] + (True,) + current[act + 1:]
    def is_goal(self, current):
        return current[-1]
    def action_cost(self, current, act, next_state):
        return 0
