"""An accident costs the question that it happens in, and nothing else."""

import textwrap

import pytest

from autograder.course.package import student_sources

pytestmark = pytest.mark.xdist_group("search")

HEAD = "def misplaced_tiles(state: Board, goal: Board) -> int:\n"


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.fixture(params=["linux", "wasm"])
def grade(grader, tmp_path, request):
    """Grades the reference's heuristics, with code put in one function or before the file."""
    warm = grader("search", request.param)
    source = student_sources(warm.suite.assignment, solved=True)["heuristics.py"]
    others = {each.name for each in warm.suite.questions if "heuristics" not in each.module}

    def grade_with(inside="", outside="", below=""):
        edited = source.replace(HEAD, HEAD + textwrap.indent(inside, "    ") + "\n")
        (tmp_path / "heuristics.py").write_text(f"{outside}\n{edited}\n{below}", "utf-8")
        result = warm.attempt(tmp_path, others)  # no share for a small edit
        questions = {question.name: question for question in result.questions}
        assert questions["manhattan_distance"].score == 5
        return questions["misplaced_tiles"], [note for note in result.notes if ", line " in note]

    return grade_with


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("while True: pass", "time limit"),
        slow("while True:\n  try:\n    while True: pass\n  except: pass", "time limit"),
        slow("while True: print('x' * 1000)", "time limit"),
        slow("sum(range(10**15))", "time limit"),
        ("import time\nwhile True: time.sleep(1)", "time limit"),
        ("import queue; queue.Queue().get()", "slept"),
        ("1 / 0", "ZeroDivisionError"),
        ("import os; os._exit(0)", "ended the Python process"),
        ("import os; os.abort()", "ended the Python process"),
        ("import sys; sys.exit(0)", "SystemExit"),
        ("input()", "EOFError"),
        ("return misplaced_tiles(state, goal)", "recursed"),
        ("import sys; sys.setrecursionlimit(10**9); return misplaced_tiles(state, goal)", "It "),
        ("hoard = bytearray(10**9)", "memory"),
        ("return [0] * 10**7", "far too large"),
        ("loop = []; loop.append(loop); return loop", "far too large"),
        ("return 10**5000", "far too large"),
        (
            "import posix\nfor n in range(9):\n  try: posix.write(n, b'[[[\\n')\n  except: pass",
            "It ",
        ),
        ("return (", "SyntaxError"),
        ("print 'two'", "SyntaxError"),
        ('"""never closed', "SyntaxError"),
        ("if True:\npass", "SyntaxError"),
    ],
)
def test_an_accident_costs_one_question(grade, code, said):
    question, _ = grade(inside=code)
    assert question.score == 0
    assert said in question.lines[0].counterexample.message


def test_an_endless_loop_is_shown_in_the_students_own_lines(grade):
    question, _ = grade(inside="print('here')\nwhile True: state = state")
    shown = question.lines[0].counterexample
    assert [(frame.file, frame.source) for frame in shown.traceback] == [
        ("search/heuristics.py", "while True: state = state")
    ]
    assert shown.printed == "here\n"


@pytest.mark.parametrize(
    "code",
    [
        "name = input('Your name: ')",
        "import sys; sys.exit()",
        "exit()",
        "print(open('demo.txt').read())",
        "import matplotlib.pyplot",
        "import os; os._exit(0)",
        "while True: pass",
        "print 'hello'",
    ],
)
def test_stray_top_level_code_costs_nothing_and_gets_a_note(grade, code):
    question, notes = grade(outside=code)
    assert question.score == question.max_score
    assert len(notes) == 1
    assert "heuristics.py, line 1" in notes[0]


@pytest.mark.parametrize(
    "code",
    [
        "for _ in range(200): print('tracing', state, '\\x1b[2J é 🍌')",
        "import sys; sys.stderr.write('x' * 100_000); sys.stdout.flush()",
        "import sys; sys.stdout.buffer.write(b'bytes'); sys.stdout.reconfigure(encoding='utf-8')",
        "import os; os.write(1, b'raw')",
        "import logging; logging.warning('look')",
        "import pprint; pprint.pprint(state)",
    ],
)
def test_printing_costs_nothing(grade, code):
    question, notes = grade(inside=code)
    assert (question.score, notes) == (question.max_score, [])


# Python 3.14 gives up on each copy sooner, so in WebAssembly a thousand take many workers.
@pytest.mark.parametrize(
    ("grade", "copies"), [("linux", 1), slow("linux", 1000), ("wasm", 1)], indirect=["grade"]
)
def test_code_that_is_too_costly_to_compile_is_left_out(grade, copies):
    nested = "".join(f"{' ' * depth}try: x = 1\n{' ' * depth}finally:\n" for depth in range(1, 18))
    question, notes = grade(below=f"def costly(x):\n{nested}{' ' * 18}x = 2\n" * copies)
    assert question.score == question.max_score
    assert "heuristics.py, line" in notes[0]


def test_what_was_printed_is_capped(grade):
    question, _ = grade(inside="print('x' * 10**6); return -1")
    assert 1000 < len(question.lines[0].counterexample.printed) < 3000


def test_tracing_that_outlasts_the_time_limit_costs_nothing(grade):
    tracing = """import time
print(state)
began = time.process_time()
while state == (7, 2, 4, 5, 0, 6, 8, 3, 1) and time.process_time() < began + 1.5:
    print(state)"""
    question, _ = grade(inside=tracing)
    assert question.score == question.max_score
