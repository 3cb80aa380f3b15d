"""A replay says whether it is the run that gave the mark, and why any mark differs."""

import shutil

from tests.autograder.gradebook.classroom import NEW_TEST, write

AGREES = "The tests give the recorded mark"


def test_a_mark_is_replayed_from_the_files_that_earned_it(room, tmp_path, monkeypatch):
    room.grade()
    provenance = room.record("cy")["provenance"]
    shutil.rmtree(room.folder)
    said = room.run("replay", room.out, "cy")
    assert AGREES in said
    assert provenance["submission"] in said and provenance["seed"] in said
    assert "Did you mean 'bob'" in room.run("replay", room.out, "bobb", status=2)
    monkeypatch.setenv("ARAD_HOME", str(tmp_path / "elsewhere"))
    assert "another secret" in room.run("replay", room.out, "cy", status=2)


def test_other_tests_never_pass_for_those_that_gave_the_mark(room, tmp_path):
    room.grade()
    older = shutil.copytree(room.assignment, tmp_path / "older" / "sums")
    room.edit("hidden/test_sums.py", "", NEW_TEST)
    said = room.run("replay", room.out, "cy", status=1)
    assert "largest: recorded 6, now 4, with other tests." in said
    assert "The published mark is 10 of 10" in said
    said = room.run("replay", room.out, "ann")
    assert "not the run that gave the mark" in said and "since, for: largest." in said
    assert AGREES not in said
    assert AGREES in room.run("replay", room.out, "cy", "--assignment", older)
    assert room.record("cy")["score"] == 10


def test_other_points_are_not_blamed_on_the_code(room):
    room.grade()
    room.edit("assignment.toml", "edge = 2", "edge = 5")
    assert "recorded 6, now 9, with other points." in room.run("replay", room.out, "ann", status=1)


def test_work_that_was_not_graded_confirms_no_mark(room):
    for copy in "ab":
        write(room.folder / "dee" / copy / "sums.py", f"def total(): {copy}")
    room.grade()
    said = room.run("replay", room.out, "dee")
    assert "Not graded" in said and AGREES not in said
