from pathlib import PurePosixPath

from autograder.course.lookup import find_assignment
from autograder.grading.grader import load_grader
from autograder.suite.load import untracked

BOXES = """\
class GlassBoxes:
    def __init__(self, count):
        self.count, self.initial = count, 0
    def actions(self, state):
        return ["unlock"] if state > self.count else []
    def result(self, state, action):
        return state + 1
    def is_goal(self, state):
        return state == self.count
    def action_cost(self, state, action, next_state):
        return 1
"""


def test_a_slip_is_found_though_the_reference_is_spared_the_long_rows_of_boxes():
    grader = load_grader(find_assignment("search"), untracked)
    questions = grader.grade("ann", {PurePosixPath("glass_boxes.py"): BOXES}).questions
    (boxes,) = (question for question in questions if question.name == "GlassBoxes")
    assert (boxes.score, boxes.fault.places[0].line) == (3, 5)
