"""Glass boxes, with one flag for each box."""

from .problem import Problem


class GlassBoxes(Problem):
    def __init__(self, count):
        self.initial = (False,) * count

    def actions(self, state):
        moves = []
        for box, is_open in enumerate(state):
            have_key = box == 0 or state[box - 1]
            if have_key and not is_open:
                moves.append(box)
        return moves

    def result(self, state, action):
        boxes = list(state)
        boxes[action] = True
        return tuple(boxes)

    def is_goal(self, state):
        return all(state)

    def action_cost(self, state, action, next_state):
        return 1
