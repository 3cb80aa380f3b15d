"""What `arad new` writes, from its files to a student's feedback."""

import pytest

from tests.autograder.course.helpers import edit, line_count, run, run_kits_tests


def test_a_new_assignment_is_short_and_has_a_kit_that_marks_itself(course, week):
    assert line_count(week) < 30
    run("release", "week", "--out", "kit")
    stub = course / "kit/week/exercises.py"
    assert "max(" not in stub.read_text()
    edit(
        stub, "raise NotImplementedError", "return max(range(len(values)), key=values.__getitem__)"
    )
    assert b"Total: 10 / 10" in run_kits_tests("kit")
    edit(stub, "range(len(values))", "range(min(4, len(values)))")
    assert "best_move([0, 0, 0, 0, 1])" in run("check", "week", "kit")


def test_it_works_without_a_course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new", "lone")
    assert "Total: 10 / 10" in run("check", "lone", "lone/solution")


@pytest.mark.parametrize(
    "arguments",
    [
        *(["week"], ["Week"], ["search"], ["json"], ["class"], ["typer"], ["a-b"], ["../up"], [""]),
        *(["--kind", name] for name in ["game-tree", "Tree Size", "../up"]),
    ],
)
def test_a_name_that_is_taken_or_unusable_changes_nothing(course, week, arguments):
    before = sorted(course.parent.rglob("*"))
    run("new", *arguments, status=2)
    assert sorted(course.parent.rglob("*")) == before


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("hidden/questions.py", "st.lists", "st.list", "questions.py, line 5: AttributeError"),
        ("hidden/questions.py", "QUESTIONS =", "QUESTIONS = =", "questions.py, line 6: Syntax"),
        ("hidden/questions.py", "20)]", "20)], key=lambda case: 1 / 0", "line 6: ZeroDivision"),
        ("hidden/questions.py", "st.tuples(", "(", "tuple of the function's arguments"),
        ("hidden/questions.py", "st.integers(-9, 9)", "st.dates()", "must be plain data"),
        ("hidden/questions.py", '"best_move"', '"best"', "No test with any case"),
        ("solution/exercises.py", "return", "retrun", "exercises.py, line 3: SyntaxError"),
    ],
)
def test_an_authors_slip_is_pointed_to(week, file, old, new, said):
    edit(week / file, old, new)
    assert said in run("check", "week", week / "solution", status=2)
