"""Everything in `course/` was written by Arad 0.1.0, and must still open whole.

Its output folder was graded three times. Pages and PDFs, which no command reads, are left out.
"""

import csv
import json
import pkgutil
import shutil
from pathlib import Path

import pytest

from problem_bank.generate import generate
from problem_bank.marking import mark
from problem_bank.registry import Bank
from problem_bank.storage import from_data

STORED = Path(__file__).with_name("course")
SEEDED = 'kind = "alpha-beta", points = 6, seed = "autumn", difficulty = "easy"'
NAMES_IN_THE_MANUAL = {
    "autograder.authoring": "Cases Mistake Named Question",
    "autograder.portable.checks": "Failure brief check once_per_run require_unchanged_arguments",
    "autograder.portable.paper": "Drawing",
    "problem_bank.follow": "Formula",
    "problem_bank.generate": "generate named typed variants",
    "problem_bank.kind": "Kind Measure",
    "problem_bank.marking": "mark",
    "problem_bank.paper": "write_pdf",
    "problem_bank.parts": "Choice Number",
    "problem_bank.problem": "Problem",
    "problem_bank.proof": "faults",
    "problem_bank.registry": "Bank",
    "problem_bank.scanner": "Scanner",
    "problem_bank.storage": "from_data to_data",
}


@pytest.fixture
def course(tmp_path):
    return shutil.copytree(STORED, tmp_path / "course")


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def grade(arad, course, out):
    arad("--course", course, "grade", "doubling", "class", "--out", out, "--jobs", 1, cwd=course)
    return rows(course / out / "grades.csv")


def assert_same_cells(found, stored):
    assert [{key: row[key] for key in stored[0]} for row in found] == stored


def test_a_regrade_keeps_every_mark_comment_and_row_of_history(arad, course):
    # Staff marked bob and cy, who each handed in a file that 0.1.0 did not read.
    with (course / "course.toml").open("a") as settings:
        settings.write('locate = "nowhere"\n')
    for _ in range(2):
        assert_same_cells(grade(arad, course, "marks"), rows(STORED / "marks/grades.csv"))
        assert rows(course / "marks/changes.csv") == rows(STORED / "marks/changes.csv")
    for row in rows(STORED / "marks/staff/marks.csv"):
        page = course / "marks/students" / row["student"] / "feedback.html"
        assert row["comment"] in page.read_text("utf-8")
    for sheet in (STORED / "marks/staff").iterdir():
        assert (course / "marks/staff" / sheet.name).read_bytes() == sheet.read_bytes()


def test_a_regrade_gives_a_slip_its_share_and_adds_that_to_the_history(arad, course):
    assert [row["double"] for row in grade(arad, course, "marks")][:2] == ["4", "2.4"]
    history, stored = rows(course / "marks/changes.csv"), rows(STORED / "marks/changes.csv")
    assert history[-len(stored) :] == stored
    assert "bob" in [row["student"] for row in history[: -len(stored)]]


def test_staff_can_still_mark_a_line_that_only_the_earlier_problem_has(arad, course):
    assert "n3_beta" not in generate(Bank()["alpha-beta"], "autumn", "easy").answers()
    with (course / "marks/staff/marks.csv").open("a") as sheet:
        sheet.write("bob,tree.n3_beta,0.75,\n")
    bob = grade(arad, course, "marks")[1]
    assert (bob["status"], bob["tree"]) == ("graded", "1.5")


def test_work_that_really_changed_since_staff_marked_it_is_held(arad, course):
    (course / "class/cy/exercises.py").write_text("def double(numbers):\n    return numbers\n")
    assert [row["status"] for row in grade(arad, course, "marks")] == ["graded", "graded", "held"]


def test_sheets_for_an_earlier_problem_are_held_until_that_problem_is_given(arad, course):
    assert {row["status"] for row in grade(arad, course, "new")} == {"held"}
    (course / "class/bob/notes.txt").unlink()  # it could hold his missing answers
    settings = course / "course.toml"
    stored = f"kind = '{course / 'tree.json'}', points = 6"
    settings.write_text(settings.read_text().replace(SEEDED, stored))
    marks = [(row["status"], row["tree"]) for row in grade(arad, course, "new")]
    assert marks == [("graded", row["tree"]) for row in rows(STORED / "marks/grades.csv")]


def test_an_exam_is_marked_as_before(arad, course):
    shutil.rmtree(course / "quiz/marks")
    arad("--course", course, "mark", "quiz", cwd=course)
    grades = "quiz/marks/grades.csv"
    assert_same_cells(rows(course / grades), rows(STORED / grades))


def test_a_stored_problem_marks_its_own_key():
    (data,) = json.loads((STORED / "tree.json").read_text("utf-8"))
    problem = from_data(data)
    marks = mark(problem, {cell.id: cell.show(cell.key) for cell in problem.fields})
    assert marks.score == problem.points
    # The tests above prove something only while this seed gives another problem.
    assert problem.answers() != generate(Bank()["alpha-beta"], "autumn", "easy").answers()


@pytest.mark.parametrize("module", NAMES_IN_THE_MANUAL)
def test_each_name_in_its_manual_can_be_imported(module):
    for name in NAMES_IN_THE_MANUAL[module].split():
        assert callable(pkgutil.resolve_name(f"{module}:{name}"))
