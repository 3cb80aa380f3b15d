"""An answer that uses a forbidden name earns nothing, and one that only seems to loses nothing."""

import json
import textwrap

import pytest

from autograder.common.errors import UsageError
from autograder.course.assignment_file import read_assignment
from autograder.portable.forbidden import ForbiddenJob
from autograder.portable.source import compile_tolerantly
from autograder.portable.stopwatch import Stopwatch
from autograder.release.build import kit_files, write_kit
from tests.autograder.release.small import FILES, run_pytest, write_assignment

HELPERS = "def order(xs):\n    return sorted(xs)\ndef sort(xs):\n    return xs\n"


def use_in(source):
    """The name and line of the first use by `f`."""
    texts = {"work.answer": source, "work.tools": HELPERS}
    units = {m: (m, compile_tolerantly(text, m)[0], False, True) for m, text in texts.items()}
    sent = []
    job = ForbiddenJob(units, ("work.answer", "f"), ("sort", "sorted", "heapq"))
    job.perform(sent.append, Stopwatch(10, 1, sent.append))
    return json.loads(sent[0])[:3:2]


@pytest.mark.parametrize(
    ("source", "name", "line"),
    [
        ("def f(xs):\n xs.sort()", "sort", 2),
        ("def f(xs):\n return [sorted(x) for x in xs]", "sorted", 2),
        ("f = lambda xs: list.sort(xs)", "sort", 1),
        ("def f(xs, order=sorted):\n return order(xs)", "sorted", 1),
        ("def f(xs): return g(xs)\ndef g(xs): return h(xs)\nh = sorted", "sorted", 3),
        ("sorted = sorted\ndef f(xs): return sorted(xs)", "sorted", 1),
        ("s = sorted\ndef sorted(xs): return s(xs)\nf = sorted", "sorted", 1),
        ("def sort(xs): xs.sort()\ndef f(xs): sort(xs)", "sort", 1),
        ("box = {}\nbox['s'] = sorted\ndef f(xs): return box['s'](xs)", "sorted", 2),
        ("def f(xs): return sorted(xs)\ng = f\ndef f(xs): return g(xs)", "sorted", 1),
        ("class A:\n def go(self, xs): xs.sort()\ndef f(xs): A().go(xs)", "sort", 2),
        ("class A:\n def sort(self): ...\ndef f(xs): xs.sort()", "sort", 3),
        ("from builtins import sorted as s\ndef f(xs): return s(xs)", "sorted", 1),
        ("import builtins as b\ndef f(xs): return b.sorted(xs)", "sorted", 2),
        ("import heapq as q\ndef f(xs): q.heapify(xs)", "heapq", 1),
        ("from heapq import *\ndef f(xs): heapify(xs)", "heapq", 1),
        ("def f(xs): getattr(xs, 'so' + 'rt')()", "sort", 1),
        ("def f(xs): getattr(xs, 'tros'[::-1])()", "getattr", 1),
        ("def f(xs): vars(list)['sort'](xs)", "sort", 1),
        ("def f(xs): return eval('sorted(xs)')", "eval", 1),
        ("def f(xs): return __builtins__['SORTED'.lower()](xs)", "__builtins__", 1),
        ("import tools as t\ndef f(xs): return t.order(xs)", "sorted", 2),
        ("from .tools import *\ndef f(xs): return order(xs)", "sorted", 2),
        ("def f(xs):\n from tools import order\n\n return order(xs)", "sorted", 2),
        ("def broken(:\ndef f(xs): xs.sort()", "sort", 2),
    ],
)
def test_a_use_is_found_with_its_line(source, name, line):
    assert use_in(source) == [name, line]


@pytest.mark.parametrize(
    "source",
    [
        "def f(sort):\n sorted = [sort]\n return [sorted for _ in sort]",
        "def f(xs):\n 'sorted'\n print('sort')  # sorted(xs)",
        "def sort(xs): return xs\ndef sorted(xs): return xs\ndef f(xs): return sort(sorted(xs))",
        "sorted = []\ndef f(xs): return sorted",
        "class A:\n def sort(self): self.sorted = []\ndef f(xs): return A().sort().sorted",
        "def f(xs): return xs\ndef other(xs): return sorted(xs)",
        "def f(xs): return xs\nassert f([1]) == sorted([1])\nresult = sorted(f([2]))",
        "N = 1\ndef f(xs): return N\nif __name__ == '__main__':\n N = sorted([2])",
        "def f(xs): return sorted(xs)\nprint(f([]))\ndef f(xs): return xs",
        "def f(node): return getattr(node[0], 'parent', None), getattr(node, 'cost')",
        "import heapq\ndef f(xs): return xs",
        "import tools\ndef f(xs): return tools.sort(xs)",
        "from tools import sort\ndef f(xs): return sort(xs)",
        "from tools import *\ndef f(xs): return sort(xs)",
    ],
)
def test_a_name_of_the_students_own_or_out_of_reach_is_no_use(source):
    assert use_in(source) == []


def forbidding(folder, names):
    settings = textwrap.dedent(FILES["assignment.toml"]).replace(
        "seconds = 0.3", f"forbid = {names}"
    )
    return write_assignment(folder, {"assignment.toml": settings})


def test_the_kit_and_grading_both_give_nothing_and_show_the_line(tmp_path, grader):
    folder = forbidding(tmp_path, ["sum"])
    answers = "def total(numbers):\n    return sum(numbers)\ndef largest(n): return sum([max(n)])"
    files = kit_files(read_assignment(folder))
    assert any("| `total` | `sum` |" in str(text) for text in files.values())
    write_kit(files | {"sums/answers.py": answers}, tmp_path / "kit")

    total, largest = grader(folder).grade("someone", tmp_path / "kit").questions
    assert (total.score, total.mistake.slug, largest.score) == (0, "forbidden-name", 2)
    assert total.lines[0].counterexample.traceback[0].line == 2
    said = run_pytest(tmp_path / "kit").stdout
    assert "It uses `sum`." in said
    assert "answers.py, line 2" in said


def test_a_name_that_could_never_match_is_refused(tmp_path):
    with pytest.raises(UsageError, match="no dot or brackets"):
        read_assignment(forbidding(tmp_path, ["list.sort"]))
