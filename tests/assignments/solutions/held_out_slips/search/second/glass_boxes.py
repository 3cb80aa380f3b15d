"""A problem to formulate."""

from .problem import Action, Problem, State


class GlassBoxes(Problem):
    # one True/False per box, True = open

    def __init__(self, count):
        self.n = count
        self.initial = tuple([False] * count)

    def actions(self, state):
        moves = []
        for i in range(self.n):
            have_key = i == 0 or state[i - 1]
            if have_key and not state[i]:
                moves.append(i)
        return moves

    def result(self, state, action):
        boxes = list(state)
        boxes[action] = True
        return tuple(boxes)

    def is_goal(self, state):
        return state[-1]

    def action_cost(self, state, action, next_state):
        return 1
