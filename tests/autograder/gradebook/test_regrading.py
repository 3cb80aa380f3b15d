"""Only what changed is rerun, and whoever's mark moves is listed with the reason."""

import os
import shutil

import pytest

from tests.autograder.gradebook.classroom import NEW_TEST, RIGHT, write

TESTS = "hidden/test_sums.py"


def moves(room):
    return [(r["student"], r["before"], r["after"], r["why"]) for r in room.sheet("changes.csv")]


def outputs(room):
    return {path: path.read_bytes() for path in room.out.glob("students/*/*")}


def test_a_second_run_reruns_and_changes_nothing(room):
    assert "Questions run: 6." in room.grade()
    assert room.scores() == {"ann": "10", "bob": "8", "cy": "10"}
    first = outputs(room)
    assert "Questions run: 0. Marks moved: 0." in room.grade()
    assert "Questions run: 6. Marks moved: 0." in room.grade("--fresh")
    assert outputs(room) == first
    assert moves(room) == []


def test_a_new_test_reruns_its_own_question_alone(room):
    room.grade()
    room.edit(TESTS, "", NEW_TEST)
    assert "Questions run: 3." in room.grade()
    why = "largest 6 to 4: its tests or cases changed."
    assert moves(room) == [("cy", "10 of 10", "8 of 10", why)]
    kept = outputs(room)
    room.grade("--fresh")
    assert outputs(room) == kept


@pytest.mark.parametrize(
    ("file", "old", "new", "run", "ann"),
    [
        ("hidden/helpers.py", "a == b", "a == b or a is None", 3, "10"),
        (TESTS, "run.answer is None", "run.answer in [None]", 3, "10"),
        (TESTS, "assert run.answer == run.key", "assert run.key == run.answer", 6, "10"),
        (TESTS, "def test_is_right(run):", "def test_is_right(run):  # a comment", 0, "10"),
        ("assignment.toml", "right = 4", "right = 4.5", 0, "10.5"),
        ("assignment.toml", "[questions.total]", "[questions.total]\nseconds = 2", 3, "10"),
    ],
)
def test_an_edit_reruns_what_it_can_affect(room, file, old, new, run, ann):
    room.grade()
    room.edit(file, old, new)
    assert f"Questions run: {run}." in room.grade()
    assert room.scores()["ann"] == ann


def test_a_fixture_or_a_module_outside_the_assignment_counts(room, tmp_path, monkeypatch):
    write(tmp_path / "library/course_tools.py", "LIMIT = 1")
    monkeypatch.syspath_prepend(tmp_path / "library")
    room.edit("hidden/helpers.py", "", "import course_tools\n")
    room.grade()
    write(tmp_path / "library/course_tools.py", "LIMIT = 2")
    assert "Questions run: 6." in room.grade()
    write(room.assignment / "hidden/conftest.py", "LIMIT = 3")
    assert "Questions run: 6." in room.grade()


def test_new_points_are_listed_and_shown(room):
    room.grade()
    room.edit("assignment.toml", "edge = 2", "edge = 5")
    room.grade()
    assert moves(room)[:2] == [
        ("ann", "10 of 10", "13 of 13", "largest 6 to 9: its points changed."),
        ("bob", "8 of 10", "8 of 13", "largest 4 to 4: its points changed."),
    ]
    assert "9 / 9" in room.feedback("ann")


def test_students_come_go_and_hand_in_again(room):
    room.grade()
    write(room.out / "students/cy/notes.txt", "spoke to them on Monday")
    room.hand_in("bob", RIGHT)
    shutil.copytree(room.folder / "bob", room.folder / "dee")  # a team's files are graded once
    shutil.rmtree(room.folder / "ann")
    shutil.rmtree(room.folder / "cy")
    assert "Questions run: 2." in room.grade("--drop-students")
    assert room.scores() == {"bob": "10", "dee": "10"}
    assert room.record("dee")["student"] == "dee"
    assert sorted(path.name for path in (room.out / "students").iterdir()) == ["bob", "dee"]
    assert not list(room.out.rglob("ann"))
    assert "students/ann" not in (room.out / "index.html").read_text("utf-8")
    assert (room.out / "staff/kept/cy/notes.txt").read_text() == "spoke to them on Monday"
    assert [(student, why) for student, _, _, why in moves(room)] == [
        ("bob", "The submission changed. largest 4 to 6."),
        ("dee", "New in the class."),
        ("ann", "No longer in the class."),
        ("cy", "No longer in the class."),
    ]


def test_written_answers_are_marked_again_without_running_code(room):
    room.grade()
    room.edit("assignment.toml", "", '[written.tree]\nkind = "game-tree"\nseed = 1\npoints = 5')
    room.staff("marks.csv", "student,item,points\nann,tree,4")
    assert "Questions run: 0." in room.grade()
    assert [room.record("ann")[key] for key in ("score", "max_score")] == [14, 15]
    room.edit("assignment.toml", "points = 5", "points = 7")
    assert "Questions run: 0." in room.grade()
    assert room.record("bob")["questions"]["tree"]["max_score"] == 7


def test_a_folder_serves_one_assignment_and_is_not_the_class(room):
    room.grade()
    room.edit("assignment.toml", "[lines]", 'name = "other"\n[lines]')
    assert "holds the marks for sums" in room.grade(status=2)
    assert "among the submissions" in room.grade("--out", room.folder, status=2)


SMALLEST = "[questions.smallest]\npoints = { right = 5 }\n"


def test_adding_or_dropping_a_question_reruns_no_other(room):
    room.edit("solution/sums.py", "", "def smallest(numbers):\n    return min(numbers)\n")
    write(room.assignment / "solution/__init__.py", "from .sums import largest, smallest, total")
    room.hand_in("bob", "max(numbers)", before="def smallest(numbers): return min(numbers)")
    room.grade()
    room.edit("assignment.toml", "", SMALLEST)
    assert "Questions run: 3." in room.grade()
    assert room.scores() == {"ann": "10", "bob": "13", "cy": "10"}
    room.edit("assignment.toml", SMALLEST, "")
    assert "Questions run: 0." in room.grade()
    kept = outputs(room)
    room.grade("--fresh")
    assert outputs(room) == kept


def test_code_that_uses_the_packages_exports_is_rerun_when_they_change(room):
    room.edit("solution/sums.py", "", "def smallest(numbers):\n    return min(numbers)\n")
    write(room.assignment / "solution/__init__.py", "from .sums import largest, smallest, total")
    room.edit("assignment.toml", "", SMALLEST)
    room.hand_in("ann", before="def unused():\n    from sums import smallest")
    room.grade()
    room.edit("assignment.toml", SMALLEST, "")
    assert "Questions run: 2." in room.grade()


def test_outputs_that_were_touched_are_written_again(room):
    room.grade()
    first, code = outputs(room), room.out / "similarity/submissions/bob/sums.py"
    (room.out / "students/ann/result.json").unlink()
    write(room.out / "students/bob/feedback.html", "")
    code.unlink()
    room.grade()
    assert outputs(room) == first
    assert "max(numbers)" in code.read_text()
    room.hand_in("bob", RIGHT)
    room.grade()
    assert RIGHT in code.read_text()


def test_notes_on_written_answers_go_when_their_question_does(room):
    question = '[written.tree]\nkind = "game-tree"\nseed = 1\npoints = 5'
    room.edit("assignment.toml", "", question)
    room.hand_in("ann", before="1 / 0")
    room.grade()
    on_code, on_sheet = room.record("ann")["notes"]
    assert on_sheet == "answers.txt was not handed in."
    room.edit("assignment.toml", question, "")
    assert "Questions run: 0." in room.grade()
    assert room.record("ann")["notes"] == [on_code]


def test_accented_ids_are_the_same_in_the_c_locale(room):
    room.hand_in("josé")
    write(roster := room.folder.with_name("roster.csv"), "ID\njosé\nzoë\n")
    process = room.start("--roster", roster, env=os.environ | {"LC_ALL": "C"})
    output = process.communicate()[0]
    assert process.returncode == 0, output
    assert (room.record("josé")["score"], room.record("zoë")["status"]) == (10, "missing")
