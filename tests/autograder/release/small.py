"""A small assignment of an instructor's own, and a student's machine that has only pytest."""

import functools
import importlib.util
import os
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

from autograder.course.assignment_file import read_assignment
from autograder.release.build import kit_files, write_kit

HIDDEN_EXAMPLE = list(range(7001, 7031))
SOLUTION = """
def total(numbers):
    running = 0
    for number in numbers:
        running = running + number
    return running


def largest(numbers):
    return max(numbers)
"""
FILES = {
    "assignment.toml": """
        given = ["tools.py"]
        [lines]
        right = { text = "Adds up → rightly", basic = true }
        empty = { text = "Copes with nothing" }
        unseen = { text = "Copes with long lists" }
        [questions.total]
        seconds = 0.3
        points = { right = 2.5, empty = 1, unseen = 1 }
        [questions.largest]
        points = { right = 2 }
        """,
    "handout.md": "# Sums\n\n{{ rubric('total') }}\n",
    "solution/answers.py": SOLUTION,
    "solution/tools.py": "NOTHING = 0\n",
    "public/test_total.py": """
        import pytest
        from autograder.portable.checks import Failure, check

        from ..solution.tools import NOTHING

        @pytest.fixture
        def slack():
            return 0

        @check("right", of="total", on="some")
        @pytest.mark.parametrize("kind", [int, float])
        def test_is_the_sum(run, slack, kind):
            assert abs(kind(run.answer or 0) - run.key) <= slack, "The sum is wrong."

        class TestEdges:
            @check("empty", on="none")
            def test_nothing(self, run):
                if run.answer != NOTHING:
                    raise Failure("The sum of nothing is 0.")
        """,
    "hidden/test_more.py": """
        from autograder.portable.checks import check

        @check("unseen", on="long")
        @check("right", of="largest")
        def test_privately(run):
            assert run.answer == run.key, "A HIDDEN REMARK"
        """,
    "hidden/questions.py": f"""
        from autograder.authoring import Cases, Mistake, Question

        def skips_first(numbers):
            running = 0
            for place in range(1, len(numbers)):
                running += numbers[place]
            return running

        SKIPS = Mistake("skips-first", "It skips the first", "Start at 0.", [skips_first])
        GROUPS = [
            Cases("some", examples=[([0],), ([4, 5],), ([1, 2, 4],), ([9, 9, 9, 9],)]),
            Cases("none", examples=[([],)]),
            Cases("long", hidden_examples=[({HIDDEN_EXAMPLE},)]),
        ]
        QUESTIONS = [Question("total", GROUPS, mistakes=[SKIPS]), Question("largest", GROUPS[::2])]
        """,
}


def write_assignment(parent, changes=None):
    for name, text in (FILES | (changes or {})).items():
        path = parent / "sums" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), "utf-8")
    return parent / "sums"


@functools.cache
def _scratch():
    return tempfile.TemporaryDirectory()


@functools.cache
def _files():
    return kit_files(read_assignment(write_assignment(Path(_scratch().name))))


def small_kit(folder, answers=None):
    changed = {"sums/answers.py": textwrap.dedent(answers).lstrip()} if answers else {}
    write_kit(_files() | changed, folder)
    return folder


@functools.cache
def only_pytest():
    """The environment of a Python, started with -S, that can import pytest and nothing of ours."""
    folder = Path(_scratch().name, "packages")
    folder.mkdir()
    for name in ("pytest", "_pytest", "pluggy", "iniconfig", "packaging", "pygments", "py"):
        origin = Path(importlib.util.find_spec(name).origin)
        target = origin.parent if origin.name == "__init__.py" else origin
        (folder / target.name).symlink_to(target)
    return {"PATH": os.environ["PATH"], "PYTHONPATH": str(folder)}


def python(folder, *arguments, typed="", **environment):
    return subprocess.run(
        [sys.executable, "-S", *arguments],
        cwd=folder,
        env=only_pytest() | environment,
        input=typed,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=120,
    )


def run_pytest(folder, *arguments, **options):
    return python(folder, "-m", "pytest", *arguments, **options)
