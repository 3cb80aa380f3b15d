from pathlib import PurePosixPath

import pytest

BOXES = """\
class GlassBoxes:
    def __init__(self, count):
        self.count, self.initial = count, 0
    def actions(self, state):
        return ["unlock"] if state < self.count else []
    def result(self, state, action):
        return state + 1
    def is_goal(self, state):
        return state == self.count
    def action_cost(self, state, action, next_state):
        return 1
"""


@pytest.mark.xdist_group("search")
@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("state <", "state >", 5),  # though the reference is spared the long rows of boxes
        ("(self, count)", "(count)", 2),
        ("self.initial", "initial", 3),
        ("def actions", "def actoins", 4),
    ],
)
def test_a_slip_in_a_class_is_found(grader, old, new, line):
    files = {PurePosixPath("glass_boxes.py"): BOXES.replace(old, new)}
    questions = grader("search").grade("ann", files).questions
    (boxes,) = (question for question in questions if question.name == "GlassBoxes")
    assert (boxes.score, boxes.fault.places[0].line) == (3, line)
