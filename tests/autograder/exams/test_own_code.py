"""A quiz on each student's own code: the keys are true, and it is marked like any exam."""

import csv
import re

import pytest
from pypdf import PdfReader

from autograder.exams.own_code import setting
from autograder.exams.stored import read_paper, read_record
from tests.autograder.gradebook.classroom import Classroom, write

RIGHT = """\
def peak(numbers):
    best = 0
    running = 0
    for number in numbers:
        running = running + number
        if running > 15:
            running = running - 15
        best = max(best, running)
    return best
"""
FILES = {
    "peaks/assignment.toml": "lines.right.basic = true\nquestions.peak.points.right = 5\n",
    "peaks/handout.md": "# Peaks\n",
    "peaks/solution/peaks.py": RIGHT,
    "peaks/hidden/questions.py": (
        "from autograder.authoring import Cases, Question, random_cases\n"
        "LISTS = random_cases(lambda rng: (rng.sample(range(1, 15), rng.randint(5, 7)),))\n"
        "QUESTIONS = [Question('peak', [Cases('lists', LISTS, 2, 4)])]\n"
    ),
    "peaks/public/test_peaks.py": (
        "from autograder.portable.checks import check\n"
        "@check('right')\ndef test_is_right(run):\n    assert run.answer == run.key\n"
    ),
    "class/ann/peaks.py": RIGHT,
    "class/bob/peaks.py": RIGHT.replace("running", "level").replace("- 15", "- 12"),
    "class/cy/peaks.py": "def peak(numbers):\n    raise NotImplementedError\n",
    "class/di/peaks.py": "import random\n" + RIGHT.replace("best = 0", "best = random.random()"),
}

pytestmark = pytest.mark.xdist_group("own code")


class Peaks(Classroom):
    def __init__(self, root):
        for name, text in FILES.items():
            write(root / name, text)
        self.out = root / "quiz"
        self.run("grade", root / "peaks", root / "class", "--out", root / "graded", "--jobs", 1)
        self.arguments = ["quiz", root / "graded", "--out", self.out, "--jobs", 1]
        self.arguments += ["--fallback", "minimax"]

    def problems(self):
        papers = (read_paper(self.out, issued) for issued in read_record(self.out).papers)
        return {paper.seat.student: paper.questions[0].problem for paper in papers}


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(setting, "INSTANCES", 30)
        room = Peaks(tmp_path_factory.mktemp("own_code"))
        room.run(*room.arguments)
        yield room


def noted(lines, call, line, name):
    """Run the printed code itself, and note a variable each time that a line has run."""
    seen, lines = [], list(lines)
    is_test = lines[line - 1].endswith(":")  # which changes no variable
    indent = re.match(" *", lines[line - 1])[0]
    lines.insert(line - is_test, f"{indent}seen.append(repr({name}))")
    exec("\n".join([*lines, call]), {"seen": seen})
    return seen


@pytest.mark.parametrize("student", ["ann", "bob"])
def test_the_keys_are_what_the_printed_code_does(room, student):
    problem = room.problems()[student]
    rows = [row.split("│") for row in problem.statement[1].split("\n")[1:-1]]
    lines, call = [left[4:].rstrip() for left, _ in rows], rows[0][1].strip()
    assert lines == FILES[f"class/{student}/peaks.py"].splitlines()
    order, value, edited = problem.fields
    line, name = re.search(r"line (\d+).*`(\w+)`", order.prompt).groups()
    assert noted(lines, call, int(line), name) == list(order.key)
    other, at, turn = re.search(r"`(\w+)`.*line (\d+).*the (\d+)", value.prompt).groups()
    assert f"`{noted(lines, call, int(at), other)[int(turn) - 1]}`" == value.texts[value.key]
    at, text = re.search(r"line (\d+) were `(.*)`", edited.prompt).groups()
    lines[int(at) - 1] = re.match(" *", lines[int(at) - 1])[0] + text
    assert noted(lines, call, int(line), name) == list(edited.key) != list(order.key)


def test_each_paper_is_one_page_and_code_that_cannot_be_followed_gets_a_bank_problem(room):
    assert [len(PdfReader(pdf).pages) for pdf in (room.out / "papers").iterdir()] == [1] * 4
    ann, bob, cy, di = room.sheet("hardness.csv")
    assert [row["kind"] for row in (ann, bob, cy, di)] == [*["own-code"] * 2, *["minimax"] * 2]
    assert 1 / 1.5 <= int(ann["steps"]) / int(bob["steps"]) <= 1.5
    assert "does not run" in cy["why it is from the bank"]
    assert "chance" in di["why it is from the bank"]


def test_it_is_marked_like_any_exam(room, tmp_path):
    rows = [["Student", "Q1a", "Q1b", "Q1c"]]
    for student in ("ann", "bob"):
        order, value, edited = (cell.show(cell.key) for cell in room.problems()[student].fields)
        rows.append([student, order, value, edited if student == "ann" else order])
    with (tmp_path / "answers.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    room.run("mark", room.out, tmp_path / "answers.csv")
    scores = {row["student"]: row["score"] for row in room.sheet("marks/grades.csv")}
    assert (scores["ann"], scores["bob"]) == ("10", "6")


def test_a_second_run_keeps_the_papers_and_other_options_are_refused(room):
    before = read_record(room.out).papers
    room.run(*room.arguments)
    assert read_record(room.out).papers == before
    assert "Choose from peak" in room.run(*room.arguments, "--question", "pek", status=2)
