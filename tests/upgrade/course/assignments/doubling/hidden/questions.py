from hypothesis import strategies as st

import autograder.portable.attempt
from autograder.authoring import Cases, Mistake, Named, Question
from autograder.portable.paper import Drawing

LISTS = st.tuples(st.lists(st.integers(0, 9), max_size=3))
SQUARES = Mistake("squares", "It squares", "Add.", [lambda numbers: [n * n for n in numbers]])


def draw(run, right):
    return Drawing(repr(run.case), [("returns", run.outcome(), right.outcome())])


CASES = Cases("lists", LISTS, hidden=8, examples=[Named("two numbers", ([1, 3],))])
QUESTIONS = [Question("double", [CASES], draw=draw, mistakes=[SQUARES])]
