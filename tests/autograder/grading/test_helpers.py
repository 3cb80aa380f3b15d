"""Whatever plain Python imports is found, by the kit and the grader alike."""

import subprocess
import sys
from pathlib import PurePosixPath

import pytest

from autograder.course.lookup import find_assignment
from autograder.intake.files import read_files
from autograder.release.build import kit_files, write_kit

pytestmark = pytest.mark.xdist_group("search")

COUNT = "def count(state, goal):\n    return sum(0 != a != b for a, b in zip(state, goal))\n"
ANSWER = "\ndef misplaced_tiles(state, goal):\n    return count(state, goal)\n"
WRONG = "def count(state, goal):\n    return 0\n"

# The start of heuristics.py, and the other files, by their paths in the kit.
LAYOUTS = {
    "brackets": ("from . import (  # (mine)\n  a,\n)\ncount = a.count", {"search/a.py": COUNT}),
    "backslash": ("from \\\n  .a import count", {"search/a.py": COUNT}),
    "within a line": ("if True: from a import count", {"a.py": COUNT}),
    "subpackage": (
        "from .a import count",
        {"search/a/__init__.py": "from .b.c import *", "search/a/b/c.py": COUNT},
    ),
    "lone __init__": (
        "from search.a import count",
        {"search/a/__init__.py": "from ..b import count", "search/b.py": COUNT},
    ),
    "folder at the top": ("import lib.a\ncount = lib.a.count", {"lib/a.py": COUNT}),
    "from a folder at the top": ("from lib import a\ncount = a.count", {"lib/a.py": COUNT}),
    "by name": (
        "import importlib\ncount = importlib.import_module('.to' + 'ols', __package__).count",
        {"search/tools.py": COUNT},
    ),
    "namesake at the top": ("from a import count", {"a.py": COUNT, "search/a.py": WRONG}),
    "namesake in the package": ("from .a import count", {"a.py": WRONG, "search/a.py": COUNT}),
    "sys.path": ("import sys\nsys.path.append('lib')\nfrom a import count", {"lib/a.py": COUNT}),
}

IN_THE_KIT = """\
from pathlib import Path
import _arad
from autograder.release.kit.work import session_in
from search.heuristics import misplaced_tiles
assert misplaced_tiles((0, 1, 2, 3), (0, 1, 3, 2)) == 2
print(sorted(session_in(Path.cwd()).student_code.sources.items()))
"""


@pytest.fixture(scope="module")
def kit():
    return kit_files(find_assignment("search"))


def graded(grader, files):
    warm = grader("search")
    others = {question.name for question in warm.suite.questions} - {"misplaced_tiles"}
    return warm.grade("x", files, others)


@pytest.mark.parametrize(("start", "helpers"), LAYOUTS.values(), ids=LAYOUTS)
def test_python_the_kit_and_the_grader_agree(grader, kit, tmp_path, start, helpers):
    stub = kit["search/heuristics.py"]
    write_kit(kit | helpers | {"search/heuristics.py": f"{stub}\n{start}{ANSWER}"}, tmp_path)
    files = read_files(tmp_path)
    result = graded(grader, files)
    assert (result.score, result.notes) == (4, [])
    command = [sys.executable, "-c", IN_THE_KIT]
    in_kit = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert in_kit.strip() == str(sorted(grader("search").matcher.match(files).sources.items()))


def test_no_helper_replaces_given_code_and_unused_files_are_left_alone(grader):
    files = {
        "search/heuristics.py": f"import _harness, problem\n{COUNT}{ANSWER}",
        "search/_harness.py": "",
        "_harness/harness.py": "1 / 0",
        "search/problem/__init__.py": "1 / 0",
        "scratch.py": "def (",
    }
    result = graded(grader, {PurePosixPath(name): text for name, text in files.items()})
    assert result.score == 4
    assert all(note.endswith("was not handed in.") for note in result.notes)
