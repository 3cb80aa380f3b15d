"""A two-question assignment and a class, to grade again and again."""

import csv
import json
import sqlite3
import subprocess
import sys
import textwrap
import time
from contextlib import closing
from pathlib import Path
from unittest import mock

from autograder.common.disk import files_digest, files_in
from autograder.suite import load
from autograder.suite.collect import collect_tests
from tests.autograder.course.helpers import run

FILES = {
    "assignment.toml": """
        [lines]
        right = { basic = true }
        edge = {}
        [questions.total]
        points = { right = 3, edge = 1 }
        [questions.largest]
        points = { right = 4, edge = 2 }
        """,
    "solution/sums.py": """
        def total(numbers):
            return sum(numbers)

        def largest(numbers):
            return max(numbers, default=None)
        """,
    "hidden/helpers.py": "def same(a, b):\n    return a == b\n",
    "hidden/test_sums.py": """
        from hypothesis import strategies as st
        from autograder.authoring import Cases
        from autograder.portable.checks import check
        from .helpers import same

        @check("right", on=Cases("some", st.tuples(st.lists(st.integers(1, 99), min_size=1)), 0, 8))
        def test_is_right(run):
            assert run.answer == run.key

        @check("edge", of="total", on=Cases("none", hidden_examples=[([],)]))
        def test_total_of_nothing(run):
            assert same(run.answer, 0)

        @check("edge", of="largest", on=Cases("none", hidden_examples=[([],)]))
        def test_largest_of_nothing(run):
            assert run.answer is None
        """,
}
NEW_TEST = """
@check("edge", of="largest", on=Cases("negative", hidden_examples=[([-3, -1],)]))
def test_negatives(run):
    assert run.answer == run.key
"""
RIGHT = "max(numbers, default=None)"
SPIN = "import time\nwhile time.process_time() < 0.25: pass"  # a sleep would take no time
CLASS = {"ann": RIGHT, "bob": "max(numbers)", "cy": "max([0, *numbers]) if numbers else None"}


class Classroom:
    def __init__(self, root):
        self.assignment, self.folder, self.out = root / "sums", root / "class", root / "out"
        for name, text in FILES.items():
            write(self.assignment / name, textwrap.dedent(text))
        for student, largest in CLASS.items():
            self.hand_in(student, largest)
        self.arguments = ["grade", self.assignment, self.folder, "--out", self.out, "--jobs", 2]

    def hand_in(self, student, largest=RIGHT, before=""):
        source = f"def total(numbers): return sum(numbers)\ndef largest(numbers): return {largest}"
        write(self.folder / student / "sums.py", f"# {student!r}\n{before}\n{source}\n")

    def enrol(self, count, *, slow=False):
        """Only right answers are `slow`, since a wrong one is run again for each edit."""
        for number in range(count):
            before = SPIN if slow and number % 3 == 0 else ""
            self.hand_in(f"s{number:02}", list(CLASS.values())[number % 3], before)

    def edit(self, name, old, new):
        text = (self.assignment / name).read_text()
        assert old in text
        write(self.assignment / name, text.replace(old, new) if old else text + new)

    def staff(self, name, text):
        write(self.out / "staff" / name, textwrap.dedent(text))

    def run(self, *arguments, status=0):
        """The command, in this process, which saves starting Python each time."""
        with mock.patch.object(load, "collect_tests", collect_if_edited):
            return run(*arguments, status=status)

    def grade(self, *options, status=0):
        return self.run(*self.arguments, *options, status=status)

    def start(self, *options, **popen):
        command = [Path(sys.executable).with_name("arad"), *self.arguments, *options]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(list(map(str, command)), **pipes, **popen)

    def sheet(self, name):
        with (self.out / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def scores(self):
        return {row["student"]: row["score"] for row in self.sheet("grades.csv")}

    def record(self, student):
        return json.loads((self.out / "students" / student / "result.json").read_text())

    def feedback(self, student):
        return (self.out / "students" / student / "feedback.html").read_text("utf-8")

    def stored(self):
        """How many submissions a run that is under way has finished."""
        try:
            with closing(sqlite3.connect(self.out / ".arad" / "ledger.sqlite")) as result_store:
                return result_store.execute("SELECT count(*) FROM work").fetchone()[0]
        except sqlite3.OperationalError:
            return 0


_collected = {}  # the tests of one assignment, by its folder and the digest of its files


def collect_if_edited(assignment):
    """Import an edited assignment afresh, as a new process would. Otherwise reuse its tests."""
    version = assignment.folder, files_digest(files_in([assignment.folder]))
    if version not in _collected:
        for name in [name for name in sys.modules if name.startswith("arad_sums_")]:
            del sys.modules[name]
        _collected.clear()
        _collected[version] = collect_tests(assignment)
    return _collected[version]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
