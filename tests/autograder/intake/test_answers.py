"""What is taken from a notebook, shown by running it."""

import marshal

import pytest

from autograder.intake.notebooks.answers import Notebook
from autograder.intake.notebooks.cells import Unreadable, read_cells
from autograder.intake.notebooks.modules import remarks, source_text
from autograder.portable.source import compile_tolerantly
from tests.autograder.intake.notebooks import code, text_of

STUB = 'def f():\n    """Return 1."""\n    # YOUR CODE HERE\n    raise NotImplementedError()'
RIGHT, WRONG = "def f(): return 1", "def f(): return 0"
BOOM = "raise SystemExit"
CHECK, FILL, T_AND_F = "check('f')", "T.append(1)", "T = [1]\ndef f(): return T[0]"


def counted(*texts_and_counts):
    return list(map(code, texts_and_counts[::2], texts_and_counts[1::2]))


def notebook(cells):
    return Notebook(read_cells("n.ipynb", text_of(cells)), ["f", "g"], "from math import floor")


def call(cells, question="f"):
    read, namespace = notebook(cells), {}
    for _, compiled in compile_tolerantly(source_text(read, read.answer(question)), "n")[0]:
        exec(marshal.loads(compiled), namespace)
    return namespace[question]()


CASES = {
    "stub before": [STUB, RIGHT],
    "stub after": [RIGHT, STUB],
    "stub after, in the same cell": [f"{RIGHT}\n{STUB}"],
    "stub run last": [code(RIGHT, 1), code(STUB, 2), code("check('f')", 3)],
    "an earlier try": [WRONG, RIGHT],
    "a stale copy below": [code(RIGHT, 5), code(WRONG, 2), code("check('f')", 6)],
    "a count from an earlier day": [code(WRONG, 40), code(RIGHT, 2), code("check('f')", 3)],
    "a broken copy below": [RIGHT, "def f(:\n    return 0"],
    "an alias over a stub": ["def mine(): return 1", "f = mine", STUB],
    "an import of the stub": [RIGHT, "from search import f"],
    "the opening cell deleted": ["def f(): return floor(1.5)"],
    "imports last": ["@functools.cache\ndef f(): return 1", "import functools"],
    "a star import last": ["def f(): return ceil(0.5)", "from math import *"],
    "a base class last": ["class B(A): pass", "def f(): return B.x", "class A: x = 1"],
    "a table before its maker": [
        "T = make()",
        "def f(): return T",
        "def make(): return N",
        "N = 1",
    ],
    "a table filled in a loop": ["T = {}", "for k in [1]:\n  T[k] = k", "def f(): return T[1]"],
    "a table filled by a call": [
        "T = []",
        "def add(): T.append(1)",
        "add()",
        "def f(): return T[0]",
    ],
    "a table passed to a call": [
        "T = []",
        "def add(t): t += [1]",
        "add(T)",
        "def f(): return T[0]",
    ],
    "a table of another answer": ["def g(): return 1", "T = []", "T.append(g())", "f = T.pop"],
    "a global set by a call": ["def up():\n  global N\n  N = 1", "up()", "def f(): return N"],
    "a variable set in steps": ["n = 0\nfor k in [1]:\n  n = k", "def f(): return n"],
    "an update, duplicated": ["n = 0", "n += 1", "n += 1", "def f(): return n"],
    "a method added later": ["class A: pass", "A.x = 1", "def f(): return A.x"],
    "a wrapped answer": [WRONG, "def up(h): return lambda: h() + 1", "f = up(f)"],
    "a registry": [
        "R = []",
        "def add(h): R.append(h)",
        "@add\ndef one(): return 1",
        "def f(): return R[0]()",
    ],
    "a name looked up": ["def one(): return 1", "def f(): return globals()['one']()"],
    "demonstrations": [f"{RIGHT}\nprint(f(), 1 / 0)", BOOM, "result = f(1, 2)", "await f()"],
    "a local named as a demo's": ["def f():\n  x = 1\n  return x", "x = 1 / 0"],
    "a demo over a helper": ["def h(): return 1", "def f(): return h()", "h = f()"],
    "a demo over an import": ["from math import e", "def f(): return int(e) - 1", "e = 'x'"],
    "a demo over a builtin": ["def f(): return sum([1])", "sum = 0"],
    "a main guard": ["N = 1", "def f(): return N", "if __name__ == '__main__':\n  N = 0"],
    "magics": [f"%load_ext x\n!pip install y\nfiles = !ls\nf?\npip install z\n{RIGHT}"],
    "a magic within": ["def f():\n  %debug\n  !ls\n  %time n = 1\n  return n"],
    "a remainder is no magic": ["n = 2\ndef f(): return (3\n%n)"],
    "a timed cell": [f"%%time\n{RIGHT}"],
    "a shell cell": [RIGHT, f"%%bash\n{WRONG}"],
    "an indented cell": [code("") | {"source": "  def f():\n    return 1"}],
    "retyped as markdown": [STUB, code(RIGHT) | {"cell_type": "markdown"}],
    "retyped as raw": [code("N = 1") | {"cell_type": "raw"}, "def f(): return N"],
    "a draft put aside as raw": [RIGHT, code(WRONG) | {"cell_type": "raw"}],
    "prose retyped as code": [RIGHT, f"Write it like this, or so:\n{WRONG}"],
    "a slip elsewhere in the cell": [f"{RIGHT}\nprint(f(", "x = '''"],
    "bare cells": [None, {}, {"source": [1, None]}, {"source": ["def f():\r\n", "  return 1"]}],
    "a change below the check": ["T = [1]\ndef f(): return T[-1]", CHECK, "T.append(0)"],
    "a change after the check, in its cell": ["T = [1]", "f = T.pop", f"{CHECK}\nT.append(0)"],
    "a change run after the check": counted(T_AND_F, 1, CHECK, 2, "T[0] = 0", 3),
    "a change that was undone": counted(T_AND_F, 4, CHECK, 5, "T[0] = 0", 3),
    "a change below that the check saw": counted("T = []\nf = T.pop", 1, CHECK, 3, FILL, 2),
    "a change made for a new answer": counted("T = []", 1, "f = T.pop", 4, CHECK, 2, FILL, 3),
    "a value set again below the check": [T_AND_F, CHECK, "T = [0]", "def T(): pass"],
    "the name reused for a result": [RIGHT, "f = f()"],
    "the name reused below the check": counted(RIGHT, 1, CHECK, 2, "f = 0", 3, WRONG, 4),
    "a wrapper below the check": [RIGHT, CHECK, "f = (lambda h: lambda: 0)(f)"],
    "a builtin replaced below the check": ["def f(): return abs(1)", CHECK, "def abs(x): return 0"],
    "an import patched below the check": ["def f(): return floor(1)", CHECK, "floor.x = 0"],
    "a better answer, checked again": [WRONG, CHECK, RIGHT, CHECK],
    "an answer below its check": [STUB, CHECK, "T = []", FILL, "f = T.pop"],
    "a table filled by a second name": ["T = {}", "t = T", "t[0] = 1", "def f(): return T[0]"],
    "a table with two names": ["T = t = {}", "t[0] = 1", "def f(): return T[0]"],
    "a row by a second name": ["T = [[]]", "for r in T:\n  r.append(1)", "f = T[0].pop"],
    "a local second name": ["T = [0]", "def up():\n  t = T\n  t[0] = 1", "up()", "f = T.pop"],
    "a table from a call": ["T = [0]", "def get(): return T", "t = get()\nt[0] = 1", "f = T.pop"],
    "one second name for two tables": [
        "A, B = [0], [0]",
        "t = A\nt[0] = 3",
        "t = B\nt[0] = 2",
        "def f(): return A[0] - B[0]",
    ],
    "null bytes": ["x = '\0'\0", RIGHT],
}


@pytest.mark.parametrize("cells", CASES.values(), ids=CASES)
def test_the_answer_is_found(cells):
    assert call(cells) == 1


def test_two_questions_keep_their_own_helpers_of_one_name():
    cells = ["def h(): return 1", "def f(): return h()", "check('f')"]
    cells += ["def h(): return 2", "def g(): return h()", "check('g')"]
    assert (call(cells, "f"), call(cells, "g")) == (1, 2)


def test_a_helper_mended_below_counts_once_the_check_has_seen_it():
    cells = [code("def h(): return 0", 1), code("def f(): return h()", 2), code("check('f')", 5)]
    assert call([*cells, code("def h(): return 1", 4)]) == 1


def test_the_student_is_told_which_of_two_answers_counts():
    assert remarks(notebook([WRONG, STUB, RIGHT, RIGHT]), ["f"]) == [
        "`f` was taken from n.ipynb, cell 3, and not from n.ipynb, cell 1."
    ]


@pytest.mark.parametrize("text", ["", "[]", '{"cells": 3}', "[" * 100_000], ids=len)
def test_what_is_no_notebook_is_refused(text):
    with pytest.raises(Unreadable):
        read_cells("n.ipynb", text)


# For each limit, cells that with `RIGHT` come to a given amount.
LIMITS = {
    "cells": (2000, "2,000 cells", lambda n: [""] * (n - 1)),
    "characters": (2**20, "1 MB", lambda n: ["#" * (n - len(RIGHT))]),
    "lines": (3000, "3,000 unindented", lambda n: ["x\n" * (n - 1)]),
    "timed lines": (3000, "3,000 unindented", lambda n: ["%%time\n" + " x\n" * (n - 1)]),
    "fed lines": (3000, "3,000 unindented", lambda n: ["x\n" + " \fx\n" * (n - 2)]),
    "names": (5000, "5,000 global", lambda n: [";".join(f"x{k}=1" for k in range(n - 2))]),
}


@pytest.mark.parametrize(("limit", "cause", "filling"), LIMITS.values(), ids=LIMITS)
def test_each_limit_from_both_sides(limit, cause, filling):
    assert call([*filling(limit), RIGHT]) == 1
    with pytest.raises(Unreadable, match=cause):
        notebook([*filling(limit + 1), RIGHT])


def test_too_much_prose_is_passed_over():
    prose = [code(text) | {"cell_type": "markdown"} for text in ("x\n" * 3001, "x" * 2**21, RIGHT)]
    assert call(prose) == 1


@pytest.mark.parametrize("lambdas", [999, 1000])
def test_a_cell_with_too_many_functions_to_read_closely_is_run_whole(lambdas):
    cells = [f"T = [{'lambda: 1,' * lambdas}]\ndef f(): return T[0]()\nT.pop()\nunused = 0"]
    read = notebook(cells)
    assert ("unused" in source_text(read, read.answer("f"))) == (lambdas == 1000)
    assert call(cells) == 1


def test_up_to_300_cells_are_put_in_the_order_that_they_need():
    def backwards(count):
        last = count - 2
        return ["def f(): return x0", *(f"x{n} = x{n + 1}" for n in range(last)), f"x{last} = 1"]

    assert call(backwards(300)) == 1
    assert call(backwards(301)[::-1]) == 1
    with pytest.raises(NameError):
        call(backwards(301))
