"""A student's own code is recorded line by line, and opens where it first goes wrong."""

import json
from collections import deque, namedtuple
from dataclasses import dataclass

import pytest

from autograder.portable.attempt import reply
from autograder.portable.job import Transcript
from autograder.portable.marking import mark
from autograder.portable.question import Case, PreparedQuestion, RubricLine
from autograder.portable.question import Test as Check
from autograder.portable.repair.edits import changes
from autograder.portable.results import Fault
from autograder.portable.source import compile_given
from autograder.portable.student_code import StudentCode, package_sources
from autograder.portable.tracing.job import TraceJob
from autograder.portable.tracing.showing import opened_at_fault
from autograder.portable.tracing.values import shown
from autograder.release.kit.notebook_display import output
from autograder.release.kit.run_player import run_player
from autograder.sandbox.launcher import Sandbox

RIGHT = """\
def total(numbers):
    '''Add up the positive ones.'''
    running = 0
    for number in numbers:
        if number > 0:
            running = add(
                running, number
            )
    return running

def add(a, b):
    return a + b
"""


@pytest.fixture(scope="module")
def sandbox():
    return Sandbox(())


def is_right(run):
    assert run.answer == run.key


def marked(run_job, text, numbers=(-1, 1, 5)):
    key = sum(number for number in numbers if number > 0)
    case = Case((list(numbers),), key, "lists", 1, True)
    lines, tests = [RubricLine("right", "It is right.", 1)], [Check("t", "right", (), is_right)]
    question = PreparedQuestion("total", "Total", "sums.sums", None, 0.2, lines, tests, [case], [])
    question.right_replies[case] = reply("returned", key)
    given = compile_given({"sums/__init__.py": ""})
    code = StudentCode("sums", given, package_sources("sums", {"sums.py": text}), run_job)
    return question, code, mark(question, code, with_runs=True)


def run_of(result):
    return result.lines[0].counterexample.run


def test_each_step_has_the_line_that_has_run_and_the_variables_after_it(sandbox):
    run = run_of(marked(sandbox.run, RIGHT.replace("a + b", "a - b"), [2])[2])
    assert [(step.event, step.line, step.depth) for step in run.steps] == [
        *[("call", 1, 1), ("line", 3, 1), ("line", 4, 1), ("line", 5, 1)],
        *[("call", 11, 2), ("return", 12, 2), ("line", 6, 1), ("line", 4, 1), ("return", 9, 1)],
    ]
    assert run.steps[6].variables == {"numbers": "[2]", "running": "-2", "number": "2"}
    assert [line.number for line in run.listing] == [1, *range(3, 10), 11, 12]


@pytest.mark.parametrize(
    ("old", "new", "numbers", "line", "number"),
    [
        ("running = 0", "running = 1", [3], 3, None),
        ("number > 0", "number > 1", [-1, 5, 1], 5, "1"),
        ("number > 0", "number > 1", [*[2] * 100, 1, *[2] * 100], 5, "1"),
        ("a + b", "a - b", [-1, 1], 12, None),
        ("    return running", "        running //= 2\n    return running", [0, 4], 9, "4"),
        ("    running = 0\n", "", [-1], 8, "-1"),
    ],
)
def test_it_opens_where_it_departs_from_the_repaired_run(sandbox, old, new, numbers, line, number):
    text = RIGHT.replace(old, new)
    question, code, result = marked(sandbox.run, text, numbers)
    fault = Fault([], repair=changes({"sums.sums": text}, {"sums.sums": RIGHT}))
    run = run_of(opened_at_fault(question, code, result, fault))
    (step,) = [step for step in run.steps if step.number == run.departure]
    assert (step.line, step.variables.get("number")) == (line, number)
    assert f'data-step="{run.steps.index(step)}"' in run_player(run)


@pytest.mark.parametrize(
    ("body", "event", "line"),
    [
        ("    for _ in range(5000):\n        x = 1\n    return numbers[9]", "raise", 4),
        ("    for _ in range(5000):\n        x = 1\n    return 0", "return", 4),
        (
            "    while True:\n        try: numbers = 1\n        except BaseException: pass",
            "stop",
            3,
        ),
        ("    return total(numbers)", "stop", 1),
    ],
)
def test_a_long_run_is_sampled_and_ends_where_it_ended(sandbox, body, event, line):
    run = run_of(marked(sandbox.run, f"def total(numbers):\n{body}\n")[2])
    assert len(run.steps) < 220 and run.steps[-1].event == event
    assert run.steps[-1].line in (line, line - (event == "stop"))


def test_a_decorated_function_is_listed_with_its_whole_heading(sandbox):
    text = "@(lambda f: f)\ndef total(\n    numbers,\n):\n    'Nothing.'\n    return 0\n"
    run = run_of(marked(sandbox.run, text)[2])
    assert [line.number for line in run.listing] == [1, 2, 3, 4, 6]


def test_a_right_answer_is_never_recorded(sandbox):
    jobs = []
    marked(lambda job, seconds: jobs.append(type(job)) or sandbox.run(job, seconds), RIGHT)
    assert jobs and TraceJob not in jobs


def test_a_run_that_ends_otherwise_when_recorded_is_not_shown(sandbox):
    text = "import sys\ndef total(numbers):\n    return sys.gettrace() is None\n"
    assert run_of(marked(sandbox.run, text)[2]) is None


def test_large_values_keep_the_page_small_and_markup_stays_text(sandbox):
    text = (
        "def total(numbers):\n    tag = '</script><img src=x>\\ud800'  # <b>\n"
        "    for n in range(900):\n        a = b = c = d = e = list(range(n, 9000))\n"
    )
    result = marked(sandbox.run, text)[2]
    html = output([result], [], "")["text/html"]
    assert "step by step" in html and len(html.encode()) < 150_000
    assert "<img" not in html and "<b>" not in html


@pytest.mark.parametrize(
    "line", [b"", b"[1]", b"[[[1]], []]", b"[" * 9999, b'[[], [["a", 1e999]]]']
)
def test_an_unreadable_recording_costs_only_the_run(sandbox, line):
    def run_job(job, seconds):
        return Transcript([line]) if isinstance(job, TraceJob) else sandbox.run(job, seconds)

    failed = marked(run_job, "def total(numbers):\n    return 0")[2].lines[0].counterexample
    assert failed.drawing and failed.run is None


@dataclass
class Node:
    parent: object
    state: str


class Loud:
    def __init__(self):
        self.me, self.cost = self, 1

    def __repr__(self):
        raise AssertionError("the student's code was run")


def test_values_are_short_and_the_same_on_every_run():
    assert shown(Node(Node(None, "S"), "A"), ()) == (
        "Node(state='A', parent=Node(parent=None, state='S'))"
    )
    assert shown(Loud(), {__file__}).startswith("Loud(cost=1, me=Loud(")
    value = [{"b", "a"}, deque([(1,)]), namedtuple("P", "x")(1), {1: set()}, iter([])]
    assert shown(value, ()) == "[{'a', 'b'}, deque([(1,)]), P(x=1), {1: set()}, <list_iterator>]"
    assert len(json.dumps(shown([list(range(10**5))] * 1000, ()))) < 200
