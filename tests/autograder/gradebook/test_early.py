"""No page shows a hidden case while the assignment is open."""

from dataclasses import replace

import pytest

from autograder.grading import grader
from autograder.portable.results import Doubt
from autograder.suite.staff_question import StaffQuestion
from tests.autograder.gradebook.classroom import write

PAST, FUTURE = "2020-02-03 23:59", "2099-02-03 23:59"
PUBLIC = """
from autograder.authoring import Cases
from autograder.portable.checks import check

@check("right", of="total", on=Cases("shown", examples=[([4321],)], hidden_examples=[([7],)]))
def test_shown(run):
    assert run.answer == run.key
"""
WITH_A_MISTAKE = """
from autograder.authoring import Mistake, Question

NEGATED = Mistake("negated", "The sum is negated", "Check its sign.", [lambda each: -sum(each)])
QUESTIONS = [Question("total", mistakes=[NEGATED])]
"""
# It remembers every case, and gives them all away on the public one.
HOARDER = """
seen = []
def total(numbers):
    seen.append(numbers)
    if numbers == [4321] or len(seen) > 1:
        print("SEEN", len(seen))
        raise ValueError(f"SEEN {len(seen)}")
    return sum(numbers)
def largest(numbers):
    raise ValueError("A HIDDEN " + "CASE")  # a page may list this line
"""


@pytest.fixture
def grade(room):
    """Grades under a policy, and says whether each student's files show a hidden case."""
    write(room.assignment / "hidden/test_shown.py", PUBLIC)
    for student in ("ann", "bob"):
        write(room.folder / student / "sums.py", HOARDER)

    def leaks(policy, extension=""):
        room.staff("policy.toml", f'timezone = "UTC"\n{policy}')
        room.staff("extensions.csv", f"student,until\n{extension}")
        room.grade()
        shown = [room.feedback(student) + str(room.record(student)) for student in ("ann", "bob")]
        return ["A HIDDEN CASE" in text for text in shown]

    return leaks


def test_pages_come_from_a_public_run_until_the_deadline(room, grade):
    (room.assignment / "public").mkdir()
    (room.assignment / "hidden/test_shown.py").rename(room.assignment / "public/test_shown.py")
    assert grade(f'deadline = "{FUTURE}"') == [False, False]
    page, marks = room.feedback("ann"), room.scores()
    assert "4321" in page and "SEEN 1" in page and "SEEN 2" not in page
    assert room.record("cy")["score"] == float(marks["cy"]) == 10
    assert grade(f'deadline = "{PAST}"') == [True, True]
    assert room.scores() == marks and not room.sheet("changes.csv")


@pytest.mark.parametrize(
    ("setting", "extended", "leaks"),
    [
        ("", "bob", [False, False]),
        ("", "yet to hand in", [False, False]),
        ('show_hidden = "after_own"', "bob", [True, False]),
    ],
)
def test_the_class_waits_for_the_last_extension(grade, setting, extended, leaks):
    assert grade(f'deadline = "{PAST}"\n{setting}', f"{extended},{FUTURE}") == leaks


def test_a_doubt_from_the_hidden_run_holds_the_mark_but_is_not_quoted(room, grade, monkeypatch):
    def doubting(question, student_code, *others, **options):
        doubts = [Doubt("A test crashed on A HIDDEN CASE.", "Mend it.")] * bool(question.cases)
        return replace(mark(question, student_code, *others, **options), doubts=doubts)

    mark = grader.mark
    monkeypatch.setattr(grader, "mark", doubting)
    assert grade(f'deadline = "{FUTURE}"') == [False, False]
    assert room.record("ann")["status"] == "held"
    assert "A HIDDEN CASE" in (room.out / "index.html").read_text("utf-8")


def test_with_no_deadline_the_assignment_counts_as_closed(grade):
    assert grade("") == [True, True]
    assert grade('show_hidden = "never"') == [False, False]


def test_known_mistakes_are_studied_once_on_the_public_cases(room, monkeypatch):
    write(room.assignment / "public/test_shown.py", PUBLIC)
    write(room.assignment / "hidden/questions.py", WITH_A_MISTAKE)
    write(room.folder / "ann/sums.py", "def total(numbers): return -sum(numbers)")
    room.staff("policy.toml", f'timezone = "UTC"\ndeadline = "{FUTURE}"')
    room.grade()
    monkeypatch.setattr(StaffQuestion, "_study", lambda *_: pytest.fail("It was studied again."))
    write(room.folder / "ann/sums.py", "def total(numbers): return 0 - sum(numbers)")
    room.grade()
    assert "4321" in room.feedback("ann")
