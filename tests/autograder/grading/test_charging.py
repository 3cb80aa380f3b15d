"""A slip is charged to the function that has it, however the functions call each other."""

import re
import textwrap

import pytest

from autograder.course.assignment_file import read_assignment
from autograder.release.build import kit_files, write_kit
from tests.autograder.gradebook.classroom import Classroom, write
from tests.autograder.release.small import run_pytest

NAMES = ["max_value", "min_value", "width", "nearest", "farthest"]
RIGHT = """\
def max_value(tree):
    if isinstance(tree, int):
        return tree
    return max(min_value(child) for child in tree)

def min_value(tree):
    if isinstance(tree, int):
        return tree
    return min(max_value(child) for child in tree)

def distances(numbers):
    return [abs(number - 50) for number in numbers]

def nearest(numbers):
    return min(distances(numbers))

def farthest(numbers):
    return max(distances(numbers))

def width(numbers):
    if not numbers:
        return 0
    return farthest(numbers) - nearest(numbers)
"""
FILES = {
    "assignment.toml": "[lines]\nright = { basic = true }\n"
    + "".join(f"[questions.{name}]\npoints = {{ right = 10 }}\n" for name in NAMES),
    "handout.md": "# Values\n",
    "solution/values.py": RIGHT,
    "hidden/questions.py": f"""
        from hypothesis import strategies as st
        from autograder.authoring import Cases, Question

        TREES = [(7,), ([1, 9],), ([[3, 8], [5, 6]],), ([[[1, 4], [9, 2]], [[7, 3], 5]],)]
        LISTS = [([48],), ([10, 55, 70],), ([90, 49, 3, 60],), ([20, 30],), ([51, 99, 58],)]
        QUESTIONS = [
            Question(name, [Cases("all", examples=TREES if "value" in name else LISTS)])
            for name in {NAMES}
        ]
        """,
    "public/test_values.py": """
        from autograder.portable.checks import check

        @check("right")
        def test_is_right(run):
            assert run.answer == run.key
        """,
}
DEMO = "\ndef main():\n    print(width([1]), nearest([1]), farthest([1]))\n"
IN_MAX, IN_MIN = ("max(min_value", "min(min_value"), ("min(max_value", "max(max_value")
NEAREST = "def nearest(numbers):\n    return min(distances(numbers))\n"
FARTHEST = "def farthest(numbers):\n    return max(distances(numbers))\n"
STUB = "def nearest(numbers):\n    raise NotImplementedError\n"

# Each student's changes to the right answer, and the questions that then lose points.
STUDENTS = {
    "mutual": ([IN_MIN], {"min_value": 6}),
    "both": ([IN_MAX, IN_MIN], {"max_value": 6, "min_value": 6}),
    "colon": ([("not numbers:", "not numbers")], {"width": 6}),
    "colons": (
        [("not numbers:", "not numbers"), ("def nearest(numbers):", "def nearest(numbers)")],
        {"width": 6, "nearest": 6},
    ),
    "space": ([("def width", " def width")], {"width": 6}),
    "demo": ([(NEAREST, NEAREST.replace("min", "max") + DEMO)], {"nearest": 6}),
    "typo": ([("- nearest(", "- neerest(")], {"width": 6}),
    "shared": ([("- 50", "+ 50")], {"nearest": 6}),
    "import": ([("abs(", "math.fabs(")], {"nearest": 6}),
    "lambda": (
        [(FARTHEST, "farthest = lambda numbers: max(abs(each + 50) for each in numbers)\n")],
        {"farthest": 6},
    ),
    "guard": (
        [
            ("    if not numbers:\n        return 0", "    if numbers:\n        refuse()"),
            (NEAREST, NEAREST + "def refuse():\n    raise ValueError\n"),
        ],
        {"width": 6},
    ),
    "unimported": (
        [
            (each, each.replace("return ", "return math.fabs(")[:-1] + ")\n")
            for each in (NEAREST, FARTHEST)
        ],
        {"nearest": 6},
    ),
    "misnamed": ([("def nearest", "def neerest")], {"nearest": 6}),
    "helper": ([("def distances", "def distnaces")], {"nearest": 6}),
    "below": ([(NEAREST, STUB + NEAREST.replace("):", ")"))], {"nearest": 6}),
    "two": ([(NEAREST, NEAREST.replace("):", ")").replace("min", "max"))], {"nearest": 0}),
    "forwards": ([("max(distances(numbers))", "nearest(numbers)")], {"farthest": 0, "width": 0}),
    "elsewhere": ([(NEAREST, "from .tools import nearest\n")], {"nearest": 6}),
    "together": (
        [(NEAREST, "from .tools import farthest, nearest\n"), (FARTHEST, "")],
        {"nearest": 6},
    ),
    "undone": (
        [("min(distances", "sum(distances"), ("max(distances(numbers))", "nearest(numbers)")],
        {"nearest": 6, "farthest": 0, "width": 0},
    ),
    "docstring": ([(NEAREST, NEAREST.replace(":\n", ':\n    """Near.\n    ""\n'))], {"nearest": 6}),
    "default": ([("def width(numbers)", "def width(numbers, most=math.inf)")], {"width": 6}),
    "shadowed": (
        [
            ("abs(number - 50)", "sqrt((number - 50) ** 2)"),
            (NEAREST, NEAREST + "def f(sqrt): ...\n"),
        ],
        {"nearest": 6},
    ),
    "one_line": ([("if not numbers:", "if numbers")], {"width": 6}),
}
TOOL = "def nearest(numbers):\n    return min(abs(number - 50) for number in numbers)\n"
TOOLS = {
    "elsewhere": TOOL.replace("):", ")"),
    "together": TOOL.replace("- 50", "+ 50") + TOOL.replace("near", "farth").replace("min", "max"),
}


def hand_in(folder, student):
    text = RIGHT
    for old, new in STUDENTS[student][0]:
        assert text.count(old) == 1
        text = text.replace(old, new)
    write(folder / "values.py", text)
    if student in TOOLS:
        write(folder / "tools.py", TOOLS[student])


class Values(Classroom):
    def __init__(self, root, students=STUDENTS):
        self.assignment, self.folder, self.out = root / "values", root / "class", root / "out"
        for name, text in FILES.items():
            write(self.assignment / name, textwrap.dedent(text))
        for student in students:
            hand_in(self.folder / student, student)
        self.arguments = ["grade", self.assignment, self.folder, "--out", self.out, "--jobs", 2]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    room = Values(tmp_path_factory.mktemp("charging"))
    room.grade()
    return room


pytestmark = pytest.mark.xdist_group("charging")


@pytest.mark.parametrize("student", STUDENTS)
def test_only_the_faulty_function_loses_points(graded, student):
    record = graded.record(student)
    scores = {name: question["score"] for name, question in record["questions"].items()}
    assert scores == dict.fromkeys(NAMES, 10) | STUDENTS[student][1]
    assert record["status"] == "graded"


@pytest.mark.parametrize(
    ("student", "asked"),
    [("mutual", "max_value"), ("mutual", "min_value"), ("demo", "width"), ("shared", "farthest")],
)
def test_one_question_of_the_kit_is_marked_as_in_grading(graded, tmp_path, student, asked):
    write_kit(kit_files(read_assignment(graded.assignment)), tmp_path)
    hand_in(tmp_path / "values", student)
    said = run_pytest(tmp_path, "-k", asked).stdout
    assert re.search(rf"FAIL {asked} +{STUDENTS[student][1].get(asked, 10)} / 10", said)


def test_a_caller_with_a_fault_of_its_own_keeps_the_lines_that_the_other_fault_costs(tmp_path):
    room = Values(tmp_path, students=())
    settings, tests = room.assignment / "assignment.toml", room.assignment / "public/test_values.py"
    points = "[questions.width]\npoints = { right = 8, whole = 2 }"
    text = settings.read_text("utf-8").replace("[questions.width]\npoints = { right = 10 }", points)
    write(settings, text.replace("[lines]", "[lines]\nwhole = {}"))
    check = '@check("whole")\ndef test_is_whole(run):\n    assert type(run.answer) is int\n'
    write(tests, tests.read_text("utf-8") + check)
    own = RIGHT.replace("- nearest(numbers)", "- float(nearest(numbers))")
    write(room.folder / "ann/values.py", own.replace("min(distances", "max(distances"))
    room.grade()
    assert room.record("ann")["questions"]["width"]["score"] == 8
    assert "is not charged again" in room.feedback("ann")


def test_no_edit_and_no_excuse_gets_round_a_forbidden_name(tmp_path):
    room = Values(tmp_path, students=())
    settings = room.assignment / "assignment.toml"
    heading = "[questions.farthest]\n"
    write(settings, settings.read_text("utf-8").replace(heading, heading + 'forbid = ["sorted"]\n'))
    in_own = RIGHT.replace("max(distances(numbers))", "sorted(distances(numbers))[-1]")
    in_helper = RIGHT.replace("[abs(number - 50) for", "sorted(abs(number - 50) for")
    answers = {
        "misnamed": in_own.replace("def farthest", "def farthset"),
        "helper": in_helper.replace("numbers]", "numbers)").replace(
            "def distances", "def distnaces"
        ),
        "comment": RIGHT.replace("def farthest(numbers):", "def farthest(numbers)  # not sorted"),
    }
    for student, text in answers.items():
        write(room.folder / student / "values.py", text)
    room.grade()
    scores = {name: room.record(name)["questions"]["farthest"]["score"] for name in answers}
    assert scores == {"misnamed": 0, "helper": 0, "comment": 6}
