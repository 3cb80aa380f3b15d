"""The faulty line is found, and a slip is charged fairly and only once."""

import json
import os
import textwrap

import pytest

from autograder.course.assignment_file import read_assignment
from autograder.portable.repair import search
from autograder.portable.student_code import OutOfTime
from autograder.release.build import kit_files, write_kit
from tests.autograder.gradebook.classroom import Classroom, write
from tests.autograder.release.small import python, run_pytest

RIGHT = """\
def total(numbers):
    running = 0
    for number in numbers:
        running = running + number
    return running


def gap(numbers):
    ordered = sorted(numbers)
    middle = len(ordered) // 2
    return total(ordered[middle:]) - total(ordered[:middle])
"""
FILES = {
    "assignment.toml": """
        [lines]
        right = { basic = true }
        [questions.gap]
        points = { right = 5 }
        [questions.total]
        points = { right = 10 }
        """,
    "handout.md": "# Sums\n",
    "solution/sums.py": RIGHT,
    "hidden/questions.py": """
        from hypothesis import strategies as st
        from autograder.authoring import Cases, Question

        LISTS = st.tuples(st.lists(st.integers(1, 99), min_size=2))
        GROUPS = [Cases("lists", LISTS, 6, 12)]
        QUESTIONS = [Question(name, GROUPS) for name in ("total", "gap")]
        """,
    "public/test_sums.py": """
        from autograder.portable.checks import check

        @check("right")
        def test_is_right(run):
            assert run.answer == run.key
        """,
}
SLIP = RIGHT.replace("running + number", "running - number")
NOTEBOOK = {
    "cells": [{"cell_type": "code", "source": text} for text in ["x = 1", *SLIP.split("\n\n\n")]]
}
CLASS = {
    "right/sums.py": RIGHT,
    "slip/sums.py": SLIP,
    "renamed/sums.py": SLIP.replace("running", "so_far"),
    "endless/sums.py": RIGHT.replace(
        "    for number in numbers:\n        running = running + number\n",
        "    at = 0\n    while at < len(numbers):\n        running = running + numbers[at]\n",
    ),
    "twice/sums.py": RIGHT.replace("    running = 0\n", "").replace("]) - total", "]) + total"),
    "syntax/sums.py": RIGHT.replace("in numbers:", "in numbers"),
    "helper/sums.py": "from tools import add\n"
    + RIGHT.replace("running + number", "add(running, number)"),
    "helper/tools.py": "def add(a, b):\n    return a * b\n",
    "notebook/sums.ipynb": json.dumps(NOTEBOOK),
    "constant/sums.py": "def total(numbers):\n    return 0\ndef gap(numbers):\n    return numbers",
    "stub/sums.py": "def total(numbers):\n    raise NotImplementedError\n"
    + RIGHT.split("\n\n\n")[1],
    "borrows/sums.py": RIGHT.replace("total(ordered[:middle])", "max(numbers) * 7"),
    "two/sums.py": SLIP.replace("running = 0", "running = 7"),
}


class Sums(Classroom):
    def __init__(self, root, only=("",)):
        self.assignment, self.folder, self.out = root / "sums", root / "class", root / "out"
        for name, text in FILES.items():
            write(self.assignment / name, textwrap.dedent(text))
        for name, text in CLASS.items():
            if name.startswith(only):
                write(self.folder / name, text)
        self.arguments = ["grade", self.assignment, self.folder, "--out", self.out, "--jobs", 2]

    def question(self, student, name):
        return self.record(student)["questions"][name]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    room = Sums(tmp_path_factory.mktemp("locating"))
    room.grade()
    return room


pytestmark = pytest.mark.xdist_group("locating")


@pytest.mark.parametrize(
    ("student", "place"),
    [
        ("slip", {"file": "sums.py", "line": 4}),
        ("endless", {"file": "sums.py", "line": 5}),
        ("syntax", {"file": "sums.py", "line": 3}),
        ("helper", {"file": "tools.py", "line": 2}),
        ("notebook", {"file": "sums.ipynb", "cell": 2, "line": 4}),
    ],
)
def test_a_slip_is_located_and_earns_most_of_its_question(graded, student, place):
    total = graded.question(student, "total")
    assert place in total["places"] and len(total["places"]) <= 3
    assert total["score"] == 6


@pytest.mark.parametrize("student", ["slip", "helper", "notebook", "syntax"])
def test_a_caller_is_not_charged_again_though_it_is_asked_first(graded, student):
    gap = graded.question(student, "gap")
    assert (gap["score"], gap["charged_in"]) == (5, "total")


def test_a_slip_that_only_a_caller_reveals_is_charged_where_it_is(graded, monkeypatch):
    find_repair = search.find_repair

    def misses_in_total(sources, *arguments, leads, **settings):
        if leads or "def gap" in "".join(sources.values()):
            return find_repair(sources, *arguments, leads=leads, **settings)
        return None

    monkeypatch.setattr(search, "find_repair", misses_in_total)
    said = graded.run("check", graded.assignment, graded.folder / "helper")
    assert "because of the fault in `total`" in said and "Total: 11 / 15" in said


def test_a_second_slip_is_charged_and_keeps_its_own_line_number(graded):
    gap = graded.question("twice", "gap")
    assert (gap["score"], gap["places"][0]["line"]) == (3, 10)


@pytest.mark.parametrize("student", ["constant", "stub"])
def test_a_stub_or_a_constant_earns_nothing_and_excuses_nothing(graded, student):
    assert graded.record(student)["score"] == 0


def test_several_edits_are_located_but_earn_nothing(graded):
    total = graded.question("two", "total")
    assert (total["score"], {place["line"] for place in total["places"]}) == (0, {2, 4})


def test_a_right_answer_has_no_places(graded):
    assert graded.question("right", "total")["places"] == []


def test_the_page_marks_the_line_and_the_report_groups_like_edits(graded):
    page = graded.feedback("slip")
    assert 'class="row marked" data-line="4"' in page
    assert "+         running = running + number" in page.partition("<details>")[2]
    edits = (graded.out / "index.html").read_text("utf-8").partition('id="edit"')[2]
    assert all(
        student in edits.partition("<pre>")[2].partition("<pre>")[0]
        for student in ["renamed", "slip"]
    )


def test_a_rerun_locates_nothing_again_and_no_mark_depends_on_classmates(
    graded, tmp_path, monkeypatch
):
    alone = Sums(tmp_path)
    (alone.folder / "right/sums.py").write_text("")
    alone.staff("policy.toml", 'timezone = "UTC"\ndeadline = "2099-01-01"\n')
    alone.grade()
    assert alone.scores() | {"right": "15"} == graded.scores()
    assert 'data-line="4"' in alone.feedback("slip")
    assert "running = running + number" not in alone.feedback("slip")  # before the deadline
    assert "first goes wrong" in opening_step(alone.feedback("slip"))
    monkeypatch.setattr("autograder.grading.grader.Grader.locate", None)
    assert "Questions run: 0" in alone.grade()


def test_a_borrowed_line_gives_a_place_but_no_marks_and_is_never_shown(graded):
    gap = graded.question("borrows", "gap")
    assert (gap["places"], gap["score"]) == ([{"file": "sums.py", "line": 11}], 0)
    for path in (graded.out / "students/borrows").iterdir():
        assert "ordered[:middle]" not in path.read_text("utf-8")


def test_a_search_that_dies_holds_the_marks_and_is_made_again(tmp_path, monkeypatch):
    room = Sums(tmp_path, only=("right", "slip"))
    with monkeypatch.context() as patch:
        patch.setattr("autograder.grading.grader.Grader.locate", lambda *_: os._exit(1))
        assert "search for the faulty line was stopped" in room.grade()
    assert (room.record("slip")["status"], room.record("slip")["score"]) == ("held", 0)
    room.grade()
    assert (room.record("slip")["status"], room.record("slip")["score"]) == ("graded", 11)


def test_a_search_that_runs_out_of_time_holds_the_mark(tmp_path, monkeypatch):
    def out_of_time(*_, **__):
        raise OutOfTime

    monkeypatch.setattr(search, "find_repair", out_of_time)
    room = Sums(tmp_path, only=("right", "slip"))
    assert "search for the faulty line ran out of time" in room.grade()
    assert [room.record(each)["status"] for each in ("right", "slip")] == ["graded", "held"]


def test_a_huge_right_answer_costs_a_classmate_nothing(tmp_path):
    room = Sums(tmp_path, only=("right", "slip"))
    write(room.folder / "right/sums.py", RIGHT + "\n" * 300_000 + "#")
    room.grade()
    assert [room.record(student)["score"] for student in ("right", "slip")] == [15, 11]


@pytest.mark.parametrize(
    "variant", ["partial(scaled, by={})", "(lambda by: lambda n: scaled(n, by))({})"]
)
def test_a_question_is_run_again_when_a_setting_of_its_faulty_variant_changes(tmp_path, variant):
    room = Sums(tmp_path, only=("slip",))
    write(
        room.assignment / "hidden/faulty.py",
        "from functools import partial\ndef scaled(numbers, by):\n    return sum(numbers) * by\n",
    )
    questions = room.assignment / "hidden/questions.py"
    start = questions.read_text("utf-8") + "from .faulty import partial, scaled\n"
    start += "from autograder.authoring import Mistake\n"
    names = []
    for by in [2, -1]:
        mistakes = f"[Mistake('scaled', 'It is scaled', '', [{variant.format(by)}])]"
        write(questions, f"{start}QUESTIONS[0] = Question('total', GROUPS, mistakes={mistakes})")
        room.grade()
        names.append(room.question("slip", "total")["mistake"])
    assert names == [None, "scaled"]


def test_a_course_sets_the_share_and_can_stop_the_kit_from_locating(tmp_path, monkeypatch):
    room = Sums(tmp_path / "course/assignments", only=("right", "slip"))
    room.run("init", tmp_path / "course")
    settings = tmp_path / "course/course.toml"
    settings.write_text("[assignments.sums]\nslip_percent = 75\nlocate = 'grading'\n")
    monkeypatch.setenv("ARAD_COURSE", str(tmp_path / "course"))
    assert "Total: 12.5 / 15" in room.run("check", "sums", room.folder / "slip")
    room.run("release", "sums", "--out", tmp_path / "kit")
    assert "at least 75%" in (tmp_path / "kit/README.md").read_text("utf-8")
    write(tmp_path / "kit/sums/sums.py", SLIP)
    assert "Look at" not in run_pytest(tmp_path / "kit").stdout
    settings.write_text("[assignments.sums]\nslip_percent = 100\n")
    assert "slip_percent" in room.run("check", "sums", room.folder / "slip", status=2)


def test_switching_locating_off_leaves_the_marks_of_the_rubric_lines(tmp_path, monkeypatch):
    room = Sums(tmp_path / "course/assignments", only=("right", "slip"))
    room.run("init", tmp_path / "course")
    monkeypatch.setenv("ARAD_COURSE", str(tmp_path / "course"))
    grade = "grade", "sums", room.folder, "--out", tmp_path / "marks"
    marks = []
    for locate in ["everywhere", "nowhere", "everywhere"]:
        write(tmp_path / "course/course.toml", f"[assignments.sums]\nlocate = '{locate}'\n")
        room.run(*grade)
        result = json.loads((tmp_path / "marks/students/slip/result.json").read_text("utf-8"))
        marks.append((result["score"], bool(result["questions"]["total"]["places"])))
    assert marks == [(11, True), (0, False), (11, True)]


def test_the_kit_and_its_annotations_point_to_the_line_and_never_show_the_edit(graded, tmp_path):
    write_kit(kit_files(read_assignment(graded.assignment)), tmp_path)
    write(tmp_path / "sums/sums.py", SLIP)
    said = run_pytest(tmp_path).stdout + python(tmp_path, "-m", "_arad.kit.ci", "github").stdout
    assert "Look at sums/sums.py, line 4" in said and "file=sums/sums.py,line=4" in said
    assert "running + number" not in said


@pytest.mark.parametrize(("student", "line"), [("slip", 4), ("syntax", 3)])
def test_the_kit_charges_a_slip_as_grading_does(graded, tmp_path, student, line):
    write_kit(kit_files(read_assignment(graded.assignment)), tmp_path)
    write(tmp_path / "sums/sums.py", CLASS[f"{student}/sums.py"])
    said = run_pytest(tmp_path).stdout
    assert f"Look at sums/sums.py, line {line}" in said
    assert "because of the fault in `total`" in said and "11 / 15" in said


def opening_step(page):
    """Return what the page's first run of the student's code says when it opens."""
    run = page.partition("step by step")[2]
    return run.partition('<p class="ap-why">')[2].partition("</p>")[0]


@pytest.mark.parametrize(
    ("student", "said", "listed"),
    [
        ("slip", "Line 4 has run, and has changed running.", "sums/sums.py"),
        ("helper", "returns 0 at line 2.", "tools.py"),
        ("notebook", "Line 4 has run, and has changed running.", "sums.ipynb, cell 2"),
    ],
)
def test_the_page_steps_through_the_code_from_where_it_goes_wrong(graded, student, said, listed):
    page = graded.feedback(student)
    assert f"{said} The run first goes wrong here" in opening_step(page)
    assert f"{listed}</p>" in page.partition('class="ap-code"')[2]
    assert page.count("window.aradPlayer ??=") == 1
    assert "aradPlayer" not in graded.feedback("right")
