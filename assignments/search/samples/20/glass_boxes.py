from .problem import Problem


class GlassBoxes(Problem):
    def __init__(self, count):
        self.initial = (False,) * count
    def actions(self, state):
        return [i for i, opened in enumerate(state) if not opened and all(state[:i])]
    def result(self, state, action):
        return state[:action] + (True,) + state[action + 1:]
    def is_goal(self, state):
        return state[-1]
    def action_cost(self, state, action, next_state):
        return 0
